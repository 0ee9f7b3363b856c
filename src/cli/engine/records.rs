//! What a worker writes: lines of the form `RS kind SPACE json`. Because a project's text only ever
//! travels inside the JSON, it cannot pass for a record.

use anyhow::{Context, Result};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;

use crate::cli::report::count;
use crate::diagnostic::Diagnostic;

pub const SEPARATOR: char = '\x1e';
/// What V8 and QuickJS throw for a text of 2^29 or 2^30 letters.
const TOO_LONG: [&str; 2] = ["invalid string length", "string too long"];

/// Something that a run has to tell its command.
pub enum Record<'a> {
    /// The project has been loaded.
    Started,
    Out(String),
    Err(String),
    Problem(Diagnostic),
    /// A line of the trace.
    Trace(&'a str),
    /// A PNG.
    Picture(Vec<u8>),
    /// For each expectation, why it was not met.
    Verdicts(Vec<Option<Unmet>>),
}

#[derive(Deserialize)]
pub struct Unmet {
    pub frame: Option<u32>,
    pub problem: String,
}

pub enum Message<'a> {
    Record(Record<'a>),
    /// A text has outgrown the engine.
    Full,
    /// Nothing follows.
    End(Option<Diagnostic>),
}

#[derive(Deserialize)]
struct Thrown {
    message: String,
    sprite: Option<String>,
    script: Option<String>,
    /// A file and a line.
    place: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ending {
    failed_assertions: usize,
    unanswered: bool,
}

#[derive(Deserialize)]
struct Picture {
    frame: String,
    bubbles: Vec<crate::screenshot::Bubble>,
}

pub fn parse(line: &str) -> Result<Message<'_>> {
    let record = line.strip_prefix(SEPARATOR).and_then(|rest| rest.split_once(' '));
    Ok(Message::Record(match record {
        Some(("started", _)) => Record::Started,
        Some(("out", json)) => Record::Out(serde_json::from_str(json)?),
        Some(("err", json)) => Record::Err(serde_json::from_str(json)?),
        Some(("trace", json)) => Record::Trace(json),
        Some(("verdicts", json)) => Record::Verdicts(serde_json::from_str(json)?),
        Some(("picture", json)) => {
            let Picture { frame, bubbles } = serde_json::from_str(json)?;
            let png = crate::screenshot::png(&BASE64_STANDARD.decode(frame)?, &bubbles);
            Record::Picture(png.context("the picture is from another version of the runtime")?)
        }
        Some(("error", json)) => {
            let Thrown { message, sprite, script, place } = serde_json::from_str(json)?;
            if TOO_LONG.iter().any(|words| message.eq_ignore_ascii_case(words)) {
                return Ok(Message::Full);
            }
            if sprite.is_none() {
                return Ok(Message::End(Some(Diagnostic::error("RunFailed", message))));
            }
            let hint = place.map(|place| format!("It was thrown at {place}."));
            Record::Problem(Diagnostic {
                sprite,
                script,
                hint,
                ..Diagnostic::error("ScriptError", message)
            })
        }
        Some(("end", json)) => return Ok(Message::End(ending(serde_json::from_str(json)?))),
        // Hand-written code in Node can reach the stream itself.
        _ => Record::Out(line.to_owned()),
    }))
}

fn ending(Ending { failed_assertions, unanswered }: Ending) -> Option<Diagnostic> {
    if failed_assertions > 0 {
        let message = format!("{} failed", count(failed_assertions, "assertion"));
        return Some(Diagnostic::error("AssertionFailed", message));
    }
    let message = "the input ended while a question was waiting for an answer";
    unanswered.then(|| Diagnostic::warning("NoAnswer", message))
}
