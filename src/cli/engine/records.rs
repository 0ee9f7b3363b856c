//! What a worker writes: lines of the form `RS kind SPACE json`. Because a project's text only ever
//! travels inside the JSON, it cannot pass for a record.

use super::Program;
use crate::grading::records::{self, Message, Record};

pub const SEPARATOR: char = '\x1e';

pub fn parse<'a>(line: &'a str, program: &Program) -> serde_json::Result<Message<'a>> {
    let record = line.strip_prefix(SEPARATOR).and_then(|rest| rest.split_once(' '));
    let (kind, json) = record.unwrap_or_default();
    let message = records::parse(kind, json, |error, stack| program.place(error, stack))?;
    // Hand-written code in Node can reach the stream itself.
    Ok(message.unwrap_or_else(|| Message::Record(Record::Out(line.to_owned()))))
}
