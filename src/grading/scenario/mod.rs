//! A scenario: the input of a replay, and what a test expects of it. docs/testing.md describes it.

mod events;
mod expectation;
mod mistakes;
#[cfg(test)]
mod tests;
mod values;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Code, Diagnostic};
use crate::options::Options;
use events::Event;
pub use events::touch_key;
pub use expectation::Expectation;
pub use values::Seed;
use values::{Count, Text};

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
    /// Whether the run makes up its own input. No file can ask for this, because another version
    /// may make up other input.
    #[serde(skip_deserializing, skip_serializing_if = "std::ops::Not::not")]
    generate: bool,
}

/// Half a minute of the game's time.
const GENERATED_FRAMES: u32 = 900;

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
    saved: Option<bool>,
}

impl Snapshots {
    /// Whether the trace is to guard the state that the project was saved in, too.
    pub fn has_saved_state(&self) -> bool {
        self.saved != Some(false)
    }
}

impl Scenario {
    /// `file` is its name, for messages.
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        let refuse = |message| Diagnostic::error(Code::BadScenario, format!("{file}: {message}"));
        let text = str::from_utf8(bytes).map_err(|_| {
            refuse("this is not UTF-8 text".to_owned()).hint("Save it with the encoding UTF-8.")
        })?;
        let text = text.trim_start_matches('\u{feff}');
        let mut scenario: Self =
            serde_json::from_str(text).map_err(|error| mistakes::explain(file, text, &error))?;
        scenario.check().map_err(refuse)?;
        // The usual seed is a hash of the project, and so a part of its saved state.
        if !scenario.snapshot.has_saved_state() && scenario.seed.is_none() {
            scenario.seed = "1".parse().ok();
        }
        Ok(scenario)
    }

    /// What `run --frames` and `--seed` make of a scenario, or of none.
    pub fn adjusted(
        scenario: Option<Self>,
        frames: Option<u32>,
        seed: Option<&Seed>,
    ) -> Option<Self> {
        let blank = || serde_json::from_str(r#"{"frames": 0}"#).expect("this is a scenario");
        let scenario: Self = scenario.or_else(|| frames.map(|_| blank()))?;
        let frames = frames.map_or(scenario.frames, Count);
        Some(Self { frames, seed: seed.cloned().or(scenario.seed), ..scenario })
    }

    /// One whose input is made up during the run, which sends it as `Record::Input`.
    pub fn generated(frames: Option<u32>, seed: Option<&Seed>) -> Self {
        let (frames, one) = (frames.unwrap_or(GENERATED_FRAMES), "1".parse().ok());
        let blank = Self::adjusted(None, Some(frames), seed.or(one.as_ref()));
        Self { generate: true, ..blank.expect("it has frames") }
    }

    /// Adds to the options of a build what replaying this takes.
    pub fn prepare(&self, options: &mut Options) {
        options.screenshots |= self.drags() || self.generate;
        options.inspected |= self.generate;
    }

    /// Whether it checks more than that the project runs.
    pub fn has_checks(&self) -> bool {
        !self.expect.is_empty() || self.snapshot.trace.is_some() || self.snapshot.picture.is_some()
    }

    /// A drag needs the pixels of every sprite, as a picture does.
    pub fn drags(&self) -> bool {
        self.events.iter().any(Event::is_drag)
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
        let Snapshots { trace, picture, .. } = &self.snapshot;
        if trace.as_ref().is_some_and(|t| !t.ends_with(".jsonl") && !t.ends_with(".jsonl.gz")) {
            return Err("the name of a trace snapshot must end in .jsonl or .jsonl.gz".to_owned());
        }
        if picture.as_ref().is_some_and(|name| !name.ends_with(".png")) {
            return Err("the name of a picture snapshot must end in .png".to_owned());
        }
        Ok(())
    }
}
