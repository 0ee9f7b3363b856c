//! The order of drawing. A bubble has a place in it, which `go forward 1 layers` has to pass.

use super::BACKDROP;

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Body(u32),
    Bubble(u32),
}

#[derive(Default)]
pub struct Layers {
    /// From the back, without the backdrop.
    entries: Vec<Entry>,
    /// The backdrop and the bodies of `entries`, or empty when that is out of date.
    bodies: Vec<usize>,
}

impl Layers {
    fn find(&self, entry: Entry) -> Option<usize> {
        // What has just been made or moved is mostly near the front.
        self.entries.iter().rposition(|&other| other == entry)
    }

    pub fn add(&mut self, body: usize) {
        if body != BACKDROP {
            self.entries.push(Entry::Body(body as u32));
            self.bodies.clear();
        }
    }

    pub fn add_behind(&mut self, body: usize, other: usize) {
        let index = self.find(Entry::Body(other as u32)).unwrap_or(0);
        self.entries.insert(index, Entry::Body(body as u32));
        self.bodies.clear();
    }

    pub fn remove(&mut self, body: usize) {
        let body = body as u32;
        self.entries.retain(|&entry| entry != Entry::Body(body) && entry != Entry::Bubble(body));
        self.bodies.clear();
    }

    pub fn set_bubble(&mut self, body: usize, open: bool) {
        let bubble = Entry::Bubble(body as u32);
        match (self.find(bubble), open) {
            (None, true) => self.entries.push(bubble),
            (Some(index), false) => drop(self.entries.remove(index)),
            (None, false) | (Some(_), true) => {}
        }
    }

    /// Moves a body towards the front. A place between two layers counts as the one behind.
    pub fn shift(&mut self, body: usize, count: f64) {
        let Some(from) = self.find(Entry::Body(body as u32)) else { return };
        let to = ((from as f64 + count) as usize).min(self.entries.len() - 1);
        if to != from {
            let entry = self.entries.remove(from);
            self.entries.insert(to, entry);
            self.bodies.clear();
        }
    }

    /// From the back, with the backdrop first.
    pub fn bodies(&mut self) -> &[usize] {
        if self.bodies.is_empty() {
            self.bodies.push(BACKDROP);
            for entry in &self.entries {
                if let Entry::Body(body) = *entry {
                    self.bodies.push(body as usize);
                }
            }
        }
        &self.bodies
    }
}
