//! JUnit XML: a suite for each project, and a case for each of its scenarios.

use std::io;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::outcome::{self, Outcome, Status};
use crate::cli::report::printable;

type Xml = Writer<Vec<u8>>;

pub fn report(outcomes: &[Outcome]) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    group(&mut xml, "testsuites", "transpile", outcomes, |xml| {
        outcome::by_project(outcomes).try_for_each(|own| {
            group(xml, "testsuite", &own[0].project, own, |xml| {
                own.iter().try_for_each(|outcome| case(xml, outcome))
            })
        })
    })?;
    Ok([xml.into_inner(), b"\n".to_vec()].concat())
}

/// The element that JUnit has for a status.
fn element(status: Status) -> Option<&'static str> {
    match status {
        Status::Passed => None,
        Status::Skipped => Some("skipped"),
        Status::Failed => Some("failure"),
        Status::TimedOut | Status::OutOfMemory | Status::Error => Some("error"),
    }
}

fn group(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    outcomes: &[Outcome],
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let tally =
        |tag| outcomes.iter().filter(|o| element(o.status()) == Some(tag)).count().to_string();
    let attributes = [
        ("name", legal(name)),
        ("tests", outcomes.len().to_string()),
        ("failures", tally("failure")),
        ("errors", tally("error")),
        ("skipped", tally("skipped")),
        ("time", seconds(outcomes)),
    ];
    let attributes = attributes.iter().map(|(key, value)| (*key, value.as_str()));
    xml.create_element(tag).with_attributes(attributes).write_inner_content(content).map(drop)
}

fn case(xml: &mut Xml, outcome: &Outcome) -> io::Result<()> {
    let status = outcome.status();
    let name = if status == Status::Skipped { "no scenario" } else { &outcome.scenario };
    let case = xml.create_element("testcase").with_attributes([
        ("classname", &*legal(&outcome.project)),
        ("name", &*legal(name)),
        ("time", &*seconds(std::slice::from_ref(outcome))),
    ]);
    let Some(tag) = element(status) else { return case.write_empty().map(drop) };
    let details = legal(&outcome.problems().join("\n"));
    let problem = |xml: &mut Xml| {
        let problem = xml.create_element(tag);
        match details.lines().next() {
            Some(first) => problem
                .with_attributes([("type", status.word()), ("message", first)])
                .write_text_content(BytesText::new(&details)),
            None => problem.write_empty(),
        }
        .map(drop)
    };
    case.write_inner_content(problem).map(drop)
}

fn seconds(outcomes: &[Outcome]) -> String {
    let time: std::time::Duration = outcomes.iter().map(|outcome| outcome.time).sum();
    format!("{:.3}", time.as_secs_f64())
}

/// XML has no way to write these characters, even escaped.
fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
