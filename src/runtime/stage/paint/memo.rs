//! The answers to a body's last colour queries. Projects ask the same many times a frame.

use super::super::body::Look;
use super::super::rect::Area;

const MOST_ANSWERS: usize = 16;

/// All that an answer depends on, but the colours.
#[derive(PartialEq)]
pub struct Scene {
    pub searched: Area,
    pub overlaps: Area,
    /// The body that asks, then the layers from the back.
    pub parts: Vec<Part>,
}

#[derive(PartialEq)]
pub enum Part {
    Body(Look),
    /// With the number of changes that it has had.
    Pen(u64),
}

/// The body's own colour, if that counts, and the colour sought.
pub type Query = (Option<u32>, u32);

#[derive(Default)]
pub struct Memo {
    scene: Option<Scene>,
    answers: Vec<(Query, bool)>,
}

impl Memo {
    /// Forgets the answers of any other scene.
    pub fn recall(&mut self, scene: Scene, query: Query) -> Option<bool> {
        if self.scene.as_ref() != Some(&scene) {
            self.scene = Some(scene);
            self.answers.clear();
        }
        self.answers.iter().find(|(known, _)| *known == query).map(|&(_, answer)| answer)
    }

    /// For the scene last given to [`Self::recall`].
    pub fn keep(&mut self, query: Query, answer: bool) {
        if self.answers.len() < MOST_ANSWERS {
            self.answers.push((query, answer));
        }
    }
}
