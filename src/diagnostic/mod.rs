//! Problems as data, gathered in one run and worded for the project's author.

mod code;
mod decline;
mod nearest;
mod parsing;
mod wording;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use code::Code;
pub(crate) use decline::Decline;
pub(crate) use nearest::nearest;
pub(crate) use wording::{count, printable};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The project builds, and may not do what its author meant.
    Warning,
    /// Nothing is built.
    Error,
}

/// One problem: what is wrong, where, and what to do about it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    pub severity: Severity,
    /// Names the kind of problem, such as `UnsupportedBlock`. It stays the same between releases.
    pub code: &'static str,
    #[serde(skip)]
    pub(crate) kind: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<String>,
    /// The script's first block, as the editor shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub script: Option<String>,
    /// The id of the block in `project.json`, if the problem is that of one block.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub block: Option<String>,
    /// Places in JavaScript source, the main one first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub labels: Vec<Label>,
}

/// A place in a JavaScript file, with what a code frame needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Label {
    pub file: String,
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// In characters, within the line.
    pub length: usize,
    /// The text of the line.
    pub source: String,
    pub message: String,
}

impl Diagnostic {
    pub(crate) fn new(severity: Severity, kind: Code, message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            severity,
            code: kind.name(),
            kind,
            message,
            hint: None,
            sprite: None,
            script: None,
            block: None,
            labels: Vec::new(),
        }
    }

    pub(crate) fn error(kind: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, kind, message)
    }

    pub(crate) fn warning(kind: Code, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, kind, message)
    }

    pub(crate) fn hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn in_sprite(self, sprite: impl Into<String>) -> Self {
        Self { sprite: Some(sprite.into()), ..self }
    }

    pub(crate) fn in_script(self, script: impl Into<String>) -> Self {
        Self { script: Some(script.into()), ..self }
    }

    pub(crate) fn at_block(self, id: impl Into<String>) -> Self {
        Self { block: Some(id.into()), ..self }
    }

    pub(crate) fn label(mut self, label: Label) -> Self {
        self.labels.push(label);
        self
    }

    /// The message, after the sprite and the script that it is about.
    pub(crate) fn title(&self) -> String {
        let Self { message, .. } = self;
        match (&self.sprite, &self.script) {
            (Some(sprite), Some(script)) => {
                format!("Sprite {sprite:?}, script {script:?}: {message}")
            }
            (Some(sprite), None) => format!("Sprite {sprite:?}: {message}"),
            (None, _) => message.clone(),
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_error() { "error: " } else { "warning: " })?;
        if let Some(Label { file, line, column, .. }) = self.labels.first() {
            write!(f, "{file}:{line}:{column}: ")?;
        }
        f.write_str(&self.title())?;
        self.hint.iter().try_for_each(|hint| write!(f, "\nhint: {hint}"))
    }
}

impl std::error::Error for Diagnostic {}
