//! JUnit XML: a suite for each project, with a case for each of its scenarios and for each check of
//! a test in JavaScript.

use std::io;
use std::time::Duration;

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::outcome::{self, Check, Mark, Outcome, Status, Verdict};
use crate::diagnostic::printable;

type Xml = Writer<Vec<u8>>;

struct Case {
    name: String,
    status: Status,
    problems: Vec<String>,
    mark: Option<Mark>,
    time: Duration,
}

pub fn report(outcomes: &[Outcome]) -> io::Result<Vec<u8>> {
    let suites: Vec<_> = outcome::by_project(outcomes)
        .map(|own| (own, own.iter().flat_map(cases).collect::<Vec<_>>()))
        .collect();
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = suites.iter().flat_map(|(_, cases)| cases);
    group(&mut xml, "testsuites", "transpile", all, |xml| {
        suites.iter().try_for_each(|(own, cases)| {
            let project = &own[0].project;
            group(xml, "testsuite", project, cases.iter(), |xml| {
                points(xml, mark_of(own))?;
                cases.iter().try_for_each(|case| write_case(xml, project, case))
            })
        })
    })?;
    Ok([xml.into_inner(), b"\n".to_vec()].concat())
}

fn mark_of(outcomes: &[Outcome]) -> Option<Mark> {
    outcome::has_points(outcomes).then(|| outcome::mark(outcomes))
}

fn cases(outcome: &Outcome) -> Vec<Case> {
    let status = outcome.status();
    if !outcome.has_separate_checks {
        let name = if status == Status::Skipped { "no scenario" } else { &outcome.scenario };
        let (problems, mark) = (outcome.problems(), mark_of(std::slice::from_ref(outcome)));
        return vec![Case { name: name.to_owned(), status, problems, mark, time: outcome.time }];
    }
    let case = |check: &Check| {
        // A check that was never reached has failed for whatever ended the run.
        let (status, problems) = match check.verdict {
            Verdict::Open => (status, outcome.troubles()),
            _ => (check.status(), Vec::from_iter(check.problem())),
        };
        let name = format!("{}: {}", outcome.scenario, check.criterion.name);
        let time = outcome.time / outcome.checks.len() as u32;
        Case { name, status, problems, mark: Some(check.mark()), time }
    };
    outcome.checks.iter().map(case).collect()
}

/// The element that JUnit has for a status.
fn element(status: Status) -> Option<&'static str> {
    match status {
        Status::Passed => None,
        Status::Skipped => Some("skipped"),
        Status::Failed => Some("failure"),
        Status::Unmarked | Status::TimedOut | Status::OutOfMemory | Status::Error => Some("error"),
    }
}

fn group<'a>(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    cases: impl Iterator<Item = &'a Case> + Clone,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    let tally = |tag| cases.clone().filter(|c| element(c.status) == Some(tag)).count().to_string();
    let attributes = [
        ("name", legal(name)),
        ("tests", cases.clone().count().to_string()),
        ("failures", tally("failure")),
        ("errors", tally("error")),
        ("skipped", tally("skipped")),
        ("time", seconds(cases.clone().map(|case| case.time).sum())),
    ];
    let attributes = attributes.iter().map(|(key, value)| (*key, value.as_str()));
    xml.create_element(tag).with_attributes(attributes).write_inner_content(content).map(drop)
}

fn write_case(xml: &mut Xml, project: &str, case: &Case) -> io::Result<()> {
    let start = xml.create_element("testcase").with_attributes([
        ("classname", &*legal(project)),
        ("name", &*legal(&case.name)),
        ("time", &*seconds(case.time)),
    ]);
    let tag = element(case.status);
    if tag.is_none() && case.mark.is_none() {
        return start.write_empty().map(drop);
    }
    let details = legal(&case.problems.join("\n"));
    let content = |xml: &mut Xml| {
        points(xml, case.mark)?;
        let Some(problem) = tag.map(|tag| xml.create_element(tag)) else { return Ok(()) };
        match details.lines().next() {
            Some(first) => problem
                .with_attributes([("type", case.status.word()), ("message", first)])
                .write_text_content(BytesText::new(&details)),
            None => problem.write_empty(),
        }
        .map(drop)
    };
    start.write_inner_content(content).map(drop)
}

/// JUnit has no place for points but its properties.
fn points(xml: &mut Xml, mark: Option<Mark>) -> io::Result<()> {
    let Some(Mark { earned, possible }) = mark else { return Ok(()) };
    let properties = |xml: &mut Xml| {
        [("points", earned), ("max_points", possible)].into_iter().try_for_each(|(name, value)| {
            let attributes = [("name", name), ("value", &*value.to_string())];
            xml.create_element("property").with_attributes(attributes).write_empty().map(drop)
        })
    };
    xml.create_element("properties").write_inner_content(properties).map(drop)
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

/// XML has no way to write these characters, even escaped.
fn legal(text: &str) -> String {
    printable(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
