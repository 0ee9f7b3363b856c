//! A scenario: the input of a replay, and what a test expects of it. docs/testing.md describes it.

mod events;
mod expectation;
mod mistakes;
#[cfg(test)]
mod tests;
mod values;

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::input;
use crate::diagnostic::Diagnostic;
use events::Event;
pub use expectation::Expectation;
use values::{Count, Seed, Text};

/// It is serialized as runtime-js/headless/replay.js reads it.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields, expecting = "a scenario, such as {\"frames\": 150}")]
pub struct Scenario {
    #[serde(default, skip_serializing)]
    format: Format,
    #[serde(rename = "description", skip_serializing)]
    _description: Option<String>,
    frames: Count<0>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<Seed>,
    #[serde(skip_serializing_if = "Option::is_none")]
    passes: Option<Count<1>>,
    #[serde(default)]
    events: Vec<Event>,
    #[serde(default)]
    answers: Vec<Text>,
    #[serde(default)]
    settings: Settings,
    #[serde(default, skip_serializing)]
    pub expect: Vec<Expectation>,
    #[serde(default, skip_serializing)]
    pub snapshot: Snapshots,
}

#[derive(Debug, Default, Deserialize)]
struct Format(Option<Count<1>>);

#[derive(Debug, Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Settings {
    #[default]
    Scratch,
    Project,
}

/// Paths from the scenario's folder, in which `{project}` stands for the project's name.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "file names, such as {\"trace\": \"game.jsonl\"}")]
pub struct Snapshots {
    pub trace: Option<String>,
    pub picture: Option<String>,
}

impl Scenario {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self::parse(&path.to_string_lossy(), &input::read(path)?)?)
    }

    fn parse(file: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let refuse = |message| Diagnostic::error("BadScenario", format!("{file}: {message}"));
        let text = str::from_utf8(bytes).map_err(|_| {
            refuse("this is not UTF-8 text".to_owned()).hint("Save it with the encoding UTF-8.")
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let scenario: Self =
            serde_json::from_str(text).map_err(|error| mistakes::explain(file, text, &error))?;
        scenario.check().map_err(refuse)?;
        Ok(scenario)
    }

    /// What only the whole scenario can tell.
    fn check(&self) -> Result<(), String> {
        if let Format(Some(Count(format @ 2..))) = self.format {
            return Err(format!("it has format {format}, and this version reads format 1"));
        }
        for (index, expectation) in self.expect.iter().enumerate() {
            let number = index + 1;
            expectation
                .check(self.frames.0)
                .map_err(|why| format!("expectation {number} {why}"))?;
        }
        // `--update` writes these, so a slip must not be able to name the project itself.
        let Snapshots { trace, picture } = &self.snapshot;
        if trace.as_ref().is_some_and(|t| !t.ends_with(".jsonl") && !t.ends_with(".jsonl.gz")) {
            return Err("the name of a trace snapshot must end in .jsonl or .jsonl.gz".to_owned());
        }
        if picture.as_ref().is_some_and(|name| !name.ends_with(".png")) {
            return Err("the name of a picture snapshot must end in .png".to_owned());
        }
        Ok(())
    }
}
