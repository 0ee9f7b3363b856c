//! What a build gives back.

pub mod manifest;
pub mod media;
pub mod paths;
pub mod plan;

use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct File {
    /// Relative, with `/` between its parts.
    pub path: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn new(path: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: bytes.into() }
    }
}

#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    /// Empty when there is an error among the diagnostics.
    pub files: Vec<File>,
    pub diagnostics: Vec<Diagnostic>,
}

impl Output {
    pub(crate) fn failed(diagnostics: Vec<Diagnostic>) -> Self {
        Self { files: Vec::new(), diagnostics }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
