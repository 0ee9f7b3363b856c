//! The two things that a build can start from, and how a saved file is told to be one or the other.

use crate::diagnostic::Diagnostic;
use crate::edited::program::ENTRY;
use crate::output::File;
use crate::project::{self, Project, zipped};

pub enum Input {
    /// What Scratch saved.
    Project(Box<Project>),
    /// The files of a folder that `build` wrote, edited or not.
    Built(Vec<File>),
}

impl Input {
    /// Reads a project, or a zip of a built folder.
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        Ok(match zipped::folder_with(ENTRY, bytes)? {
            Some(files) => Self::Built(files),
            None => Self::Project(Box::new(project::read(bytes)?)),
        })
    }
}
