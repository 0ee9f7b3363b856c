//! Finds the first frame in which a trace departs from a stored one. It reads both a line at a time,
//! and compares only what that line changes.

use std::io::{BufRead, Lines};

use anyhow::{Context, Result, ensure};
use serde_json::value::RawValue;

use super::frames::{Line, State, Text, Touched, Value};
use crate::grading::outcome::Unmet;

/// Engines may differ in the last digits of a computed fraction, and geometry in more of them.
const TOLERANCE: f64 = 1e-12;
const GEOMETRY_TOLERANCE: f64 = 1e-6;
const GEOMETRY: [&str; 4] = ["x", "y", "direction", "size"];
const MOST_SHOWN: usize = 3;

pub struct Comparison {
    lines: Lines<Box<dyn BufRead>>,
    lines_read: usize,
    /// The stored line that has not been compared yet.
    ahead: Option<Line>,
    stored: State,
    actual: State,
    /// Frame 0 of the stored and of the actual trace, if that is to be left out of the comparison.
    left_out: Option<[State; 2]>,
    first: Option<Unmet>,
}

impl Comparison {
    pub fn new(stored: Box<dyn BufRead>, has_saved_state: bool) -> Result<Self> {
        let (lines, stored, actual) = (stored.lines(), State::default(), State::default());
        let left_out = (!has_saved_state).then(Default::default);
        let mut comparison =
            Self { lines, lines_read: 0, ahead: None, stored, actual, left_out, first: None };
        comparison.advance()?;
        ensure!(comparison.ahead.is_some(), "it is empty");
        Ok(comparison)
    }

    /// Takes the run's next line.
    pub fn add(&mut self, line: &str) -> Result<()> {
        if self.first.is_none() {
            let line: Line = serde_json::from_str(line)?;
            self.catch_up(line.frame.into())?;
            let is_due = self.ahead.as_ref().is_some_and(|ahead| ahead.frame == line.frame);
            let stored = if is_due { self.advance()? } else { None };
            self.compare(line.frame, stored, Some(line));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Option<Unmet>> {
        self.catch_up(u64::MAX)?;
        Ok(self.first)
    }

    /// Compares the frames before `frame`, in which the run changed nothing.
    fn catch_up(&mut self, frame: u64) -> Result<()> {
        while self.first.is_none()
            && let Some(due) = self.ahead.as_ref().map(|line| line.frame)
            && u64::from(due) < frame
        {
            let stored = self.advance()?;
            self.compare(due, stored, None);
        }
        Ok(())
    }

    /// Gives the line that was ahead, and reads the next.
    fn advance(&mut self) -> Result<Option<Line>> {
        for line in self.lines.by_ref() {
            self.lines_read += 1;
            let line = line?;
            let json = line.trim_start_matches('\u{feff}').trim();
            if !json.is_empty() {
                let next = serde_json::from_str(json).ok();
                let next = next.with_context(|| format!("line {} is no frame", self.lines_read))?;
                return Ok(self.ahead.replace(next));
            }
        }
        Ok(self.ahead.take())
    }

    /// Whether a clone's field is, in both traces, only the saved state that is left out.
    fn is_inherited(&self, clone: &str, field: &str) -> bool {
        let is_as_saved = |(saved, now): (&State, &State)| {
            let (saved, now) = (saved.of_original(clone, field), now.0[clone].get(field));
            saved.is_some() && differ(field, saved, now).is_none()
        };
        let now = [&self.stored, &self.actual];
        self.left_out.as_ref().is_some_and(|saved| saved.iter().zip(now).all(is_as_saved))
    }

    fn compare(&mut self, frame: u32, stored: Option<Line>, actual: Option<Line>) {
        let mut touched = Touched::new();
        let sides = [(&mut self.stored, stored), (&mut self.actual, actual)];
        let [stored_said, actual_said] = sides.map(|(state, line)| {
            let Some(Line { targets, said, .. }) = line else { return Vec::new() };
            targets.into_iter().for_each(|target| state.apply(target, &mut touched));
            said.into_iter()
                .map(|(name, text)| Text([&name.0[..], b": ", &text.0].concat()))
                .collect()
        });
        if let (0, Some(saved)) = (frame, &mut self.left_out) {
            *saved = [self.stored.clone(), self.actual.clone()];
            return;
        }
        let mut problems = Vec::new();
        for (id, fields) in &touched {
            match (self.stored.0.get(id), self.actual.0.get(id)) {
                (Some(stored), Some(actual)) => {
                    let fields = fields.iter().filter(|field| !self.is_inherited(id, field));
                    problems.extend(fields.filter_map(|field| {
                        Some(format!(
                            "{id}: {}",
                            differ(field, stored.get(field), actual.get(field))?
                        ))
                    }))
                }
                (Some(_), None) => problems.push(format!("{id} is missing")),
                (None, Some(_)) => problems.push(format!("{id} is not in the snapshot")),
                (None, None) => {}
            }
        }
        problems.extend(differ_in_items(
            "what was said",
            stored_said.into_iter(),
            actual_said.into_iter(),
        ));
        if problems.len() > MOST_SHOWN {
            let more = problems.split_off(MOST_SHOWN).len();
            problems.push(format!("and {more} more"));
        }
        if !problems.is_empty() {
            self.first.get_or_insert(Unmet {
                frame: Some(frame),
                problem: problems.join("; "),
                ..Unmet::default()
            });
        }
    }
}

fn differ(field: &str, stored: Option<&Value>, actual: Option<&Value>) -> Option<String> {
    match (stored, actual) {
        (Some(Value::One(stored)), Some(Value::One(actual))) => {
            let tolerance = if GEOMETRY.contains(&field) { GEOMETRY_TOLERANCE } else { TOLERANCE };
            let explain = || format!("{field} is {actual}, and the snapshot has {stored}");
            (!stored.is_like(actual, tolerance)).then(explain)
        }
        (Some(Value::Many(stored)), Some(Value::Many(actual))) => (stored.get() != actual.get())
            .then(|| differ_in_items(field, items(stored), items(actual)))?,
        (Some(_), _) => Some(format!("{field} is missing")),
        (None, _) => Some(format!("{field} is not in the snapshot")),
    }
}

/// The items of a JSON array, read one at a time.
fn items(list: &RawValue) -> impl Iterator<Item = Text> {
    let mut rest = list.get();
    std::iter::from_fn(move || {
        rest = rest.trim_start().strip_prefix(['[', ','])?;
        let mut stream = serde_json::Deserializer::from_str(rest).into_iter();
        let item = stream.next()?.ok()?;
        rest = &rest[stream.byte_offset()..];
        Some(item)
    })
}

fn differ_in_items(
    field: &str,
    mut stored: impl Iterator<Item = Text>,
    mut actual: impl Iterator<Item = Text>,
) -> Option<String> {
    let show = |item: Option<Text>| item.map_or("nothing".to_owned(), |text| text.to_string());
    let mut number = 0;
    loop {
        number += 1;
        match (stored.next(), actual.next()) {
            (None, None) => return None,
            (Some(stored), Some(actual)) if stored.is_like(&actual, TOLERANCE) => {}
            (stored, actual) => {
                let (stored, actual) = (show(stored), show(actual));
                return Some(format!(
                    "{field}, item {number}, is {actual}, and the snapshot has {stored}"
                ));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: &str = r#"{"frame":0,"targets":[{"name":"Cat","x":"0","effects":{},"vars":{"n":"0"},"lists":{"l":["a"]}}]}"#;

    /// Both traces start with `START`.
    fn first(stored: &[&str], actual: &[&str]) -> Option<String> {
        let text = [&[START], stored].concat().join("\r\n");
        let mut comparison = Comparison::new(Box::new(std::io::Cursor::new(text)), true).unwrap();
        [&[START], actual].concat().iter().for_each(|line| comparison.add(line).unwrap());
        let Unmet { frame, problem, .. } = comparison.finish().unwrap()?;
        Some(format!("{}: {problem}", frame.unwrap()))
    }

    fn cat(frame: u32, fields: &str) -> String {
        format!(r#"{{"frame":{frame},"targets":[{{"name":"Cat",{fields}}}]}}"#)
    }

    #[test]
    fn a_change_that_comes_late_or_never_differs_at_its_frame() {
        let (early, late) = (cat(3, r#""vars":{"n":"1"}"#), cat(4, r#""vars":{"n":"1"}"#));
        let missed = r#"3: Cat: variable "n" is 0, and the snapshot has 1"#;
        assert_eq!(first(&[&early], &[&late]).unwrap(), missed);
        assert_eq!(first(&[&early], &[]).unwrap(), missed);
        let unexpected = r#"3: Cat: variable "n" is 1, and the snapshot has 0"#;
        assert_eq!(first(&[&late], &[&early]).unwrap(), unexpected);
        assert_eq!(first(&[&early], &[&early]), None);
    }

    #[test]
    fn lists_effects_clones_and_bubbles_are_named() {
        let differences = [
            (
                cat(1, r#""lists":{"l":["a","b"]}"#),
                r#"Cat: list "l", item 2, is "b", and the snapshot has nothing"#,
            ),
            (
                cat(1, r#""effects":{"ghost":"5"}"#),
                "Cat: the ghost effect is 5, and the snapshot has 0",
            ),
            (cat(1, r#""clone":2"#), "Cat (clone 2) is not in the snapshot"),
            (cat(1, r#""vars":{"m":"1"}"#), r#"Cat: variable "m" is not in the snapshot"#),
            (
                r#"{"frame":1,"said":[["Cat","Hi"]]}"#.to_owned(),
                r#"what was said, item 1, is "Cat: Hi", and the snapshot has nothing"#,
            ),
        ];
        for (line, problem) in differences {
            assert_eq!(first(&[], &[&line]).unwrap(), format!("1: {problem}"));
        }
    }

    #[test]
    fn only_computed_fractions_may_differ_in_their_last_digits() {
        let alike = |a: &str, b: &str| {
            let [a, b] = [a, b].map(|n| cat(1, &format!(r#""vars":{{"n":"{n}"}}"#)));
            first(&[&a], &[&b]).is_none()
        };
        assert!(alike("0.30000000000000004", "0.3") && alike(r"\ud83d", r"\ud83d"));
        assert!(!alike("0.3", "0.30") && !alike("0.3", "0.3001") && !alike(r"\ud83d", r"\ud83e"));
        assert!(!alike("1000000000000001", "1000000000000002") && !alike("Infinity", "0.5"));
    }
}
