//! What a run sends: records, each a kind and some JSON, from runtime-js/headless/job.js.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde::de::Error;
use serde_json::from_str;

use super::generated::Generated;
use super::outcome::{Scene, Unmet, Verdict};
use super::profile::Cost;
use super::test_file::{Mistake, Plan};
use crate::diagnostic::{Code, Diagnostic, count};
use crate::media::screenshot::{self, Bubble};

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
    Verdicts(Vec<Option<Failure>>),
    /// A test in JavaScript has been loaded.
    Plan(Plan),
    /// Its next check has ended.
    Check(Finding),
    /// What a run with generated input is about to do.
    Input(Generated),
    /// How often each block of a build for coverage was reached.
    Coverage(Vec<u64>),
    Profile(Vec<Cost>),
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
    #[serde(default)]
    message: String,
    sprite: Option<String>,
    script: Option<String>,
    /// The runtime of 0.1.0 gives only the innermost file and line, as `place`.
    #[serde(alias = "place")]
    stack: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Ending {
    failed_assertions: usize,
    unanswered: bool,
}

/// `place` gives an exception its place in the user's files, from its stack. Gives nothing for a
/// kind that is not known.
pub fn parse<'a>(
    kind: &str,
    json: &'a str,
    place: impl FnOnce(Diagnostic, &str) -> Diagnostic,
) -> serde_json::Result<Option<Message<'a>>> {
    Ok(Some(Message::Record(match kind {
        "started" => Record::Started,
        "out" => Record::Out(from_str(json)?),
        "err" => Record::Err(from_str(json)?),
        "trace" => Record::Trace(json),
        "verdicts" => Record::Verdicts(from_str(json)?),
        "plan" => Record::Plan(from_str(json)?),
        "check" => Record::Check(from_str(json)?),
        "input" => Record::Input(from_str(json)?),
        "coverage" => Record::Coverage(from_str(json)?),
        "profile" => Record::Profile(from_str(json)?),
        "picture" => Record::Picture(from_str::<Picture>(json)?.png().ok_or_else(|| {
            serde_json::Error::custom("the picture is from another version of the runtime")
        })?),
        "error" => {
            let Thrown { message, sprite, script, stack } = from_str(json)?;
            if TOO_LONG.iter().any(|words| message.eq_ignore_ascii_case(words)) {
                return Ok(Some(Message::Full));
            }
            let code = if sprite.is_some() { Code::ScriptError } else { Code::RunFailed };
            let error = Diagnostic { sprite, script, ..Diagnostic::error(code, message) };
            let error = place(error, &stack.unwrap_or_default());
            if code == Code::RunFailed {
                return Ok(Some(Message::End(Some(error))));
            }
            Record::Problem(error)
        }
        // Whoever set the deadline words this.
        "late" => {
            let Thrown { message, sprite, script, stack } = from_str(json)?;
            let late = Diagnostic { sprite, script, ..Diagnostic::error(Code::Timeout, message) };
            return Ok(Some(Message::End(Some(place(late, &stack.unwrap_or_default())))));
        }
        "end" => return Ok(Some(Message::End(ending(from_str(json)?)))),
        _ => return Ok(None),
    })))
}

fn ending(Ending { failed_assertions, unanswered }: Ending) -> Option<Diagnostic> {
    if failed_assertions > 0 {
        let message = format!("{} failed", count(failed_assertions, "assertion"));
        return Some(Diagnostic::error(Code::AssertionFailed, message));
    }
    let message = "the input ended while a question was waiting for an answer";
    unanswered.then(|| Diagnostic::warning(Code::NoAnswer, message))
}

/// What came of one check of a test in JavaScript.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Finding {
    Passed,
    Failure(Failure),
    Mistake(Mistake),
}

/// A check or an expectation that the project did not meet.
#[derive(Deserialize)]
pub struct Failure {
    frame: Option<u32>,
    problem: String,
    did: Option<String>,
    picture: Option<Picture>,
}

#[derive(Deserialize)]
struct Picture {
    /// What `stage_draw` gave, in base 64.
    frame: String,
    bubbles: Vec<Bubble>,
    #[serde(default)]
    variables: Vec<(String, String)>,
}

impl Picture {
    /// `None` if it is from another version of the runtime.
    fn png(&self) -> Option<Vec<u8>> {
        screenshot::png(&BASE64_STANDARD.decode(&self.frame).ok()?, &self.bubbles)
    }
}

impl From<Failure> for Verdict {
    fn from(Failure { frame, problem, did, picture }: Failure) -> Self {
        let scene = picture.and_then(|it| Some(Scene { png: it.png()?, variables: it.variables }));
        Self::Unmet(Unmet { frame, problem, did, scene })
    }
}
