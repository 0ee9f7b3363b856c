//! Where a build has put a project's costumes and sounds, for project.js to name.

use super::File;
use crate::diagnostic::Diagnostic;

pub struct Media {
    /// By sprite, in the project's order.
    pub costumes: Vec<Vec<CostumeFile>>,
    /// By sprite too.
    pub sounds: Vec<Vec<SoundFile>>,
    /// The family and the path of each font that the page has to load.
    pub fonts: Vec<(String, String)>,
    /// Whether the stage's colours are known.
    pub paint: bool,
    /// The assets, and shapes.bin.
    pub files: Vec<File>,
    pub warnings: Vec<Diagnostic>,
}

pub struct CostumeFile {
    pub path: String,
    pub center: [f64; 2],
    pub resolution: f64,
}

pub struct SoundFile {
    /// `None` for a sound that cannot be played.
    pub path: Option<String>,
    pub samples: f64,
    /// Samples a second.
    pub rate: f64,
}
