//! Keeps the input that runtime-js/testing/improviser.js makes up, to save it as a scenario.

use serde::Deserialize;
use serde_json::{Value, json};

use super::scenario::Scenario;

/// One piece of generated input. Each is sent before it is delivered, so the input that makes a
/// project hang is kept too.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Generated {
    Event(Value),
    Answer(String),
}

#[derive(Default)]
pub struct Recording {
    events: Vec<Value>,
    answers: Vec<String>,
}

impl Recording {
    pub fn add(&mut self, input: Generated) {
        match input {
            Generated::Event(event) => self.events.push(event),
            Generated::Answer(answer) => self.answers.push(answer),
        }
    }

    /// The text of a scenario that replays the run. `played` is the one that the run was given.
    pub fn to_scenario(&self, played: &Scenario) -> String {
        let played = json!(played);
        let mut lines = vec![r#""description": "Generated input""#.to_owned()];
        lines.push(format!(r#""frames": {}"#, played["frames"]));
        // The job has the seed as text, because JavaScript's numbers do not hold 64 bits.
        lines.extend(played["seed"].as_str().map(|seed| format!(r#""seed": {seed}"#)));
        lines.push(format!(r#""answers": {}"#, json!(self.answers)));
        let events: Vec<_> = self.events.iter().map(|event| format!("\n    {event}")).collect();
        lines.push(format!("\"events\": [{}\n  ]", events.join(",")));
        format!("{{\n  {}\n}}\n", lines.join(",\n  "))
    }
}
