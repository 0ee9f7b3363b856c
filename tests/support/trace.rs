//! Reads traces and finds the first place where two of them differ.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};

/// Positions and sizes come from geometry, which Scratch does partly in single precision.
const MEASURES: [&str; 4] = ["x", "y", "direction", "size"];
const MEASURE_TOLERANCE: f64 = 1e-6;
const VALUE_TOLERANCE: f64 = 1e-12;

/// The lines of a trace, by frame.
#[derive(Debug, PartialEq)]
pub struct Trace(pub BTreeMap<u64, Value>);

/// The project at one frame. A target is `Cat` or `Cat (clone 2)`; a field is `x`,
/// `variable "score"` or `list "log"`.
#[derive(Debug, Default)]
pub struct State(pub BTreeMap<String, BTreeMap<String, Value>>);

impl Trace {
    pub fn parse(text: &str) -> Self {
        let lines = text.lines().map(|line| serde_json::from_str::<Value>(line).expect(line));
        Self(lines.map(|line| (line["frame"].as_u64().expect("a frame number"), line)).collect())
    }

    /// Reads a `.jsonl` or a `.jsonl.gz` file.
    pub fn read(path: &Path) -> Self {
        let text = if path.extension().is_some_and(|extension| extension == "gz") {
            File::open(path).and_then(|file| io::read_to_string(GzDecoder::new(file)))
        } else {
            fs::read_to_string(path)
        };
        Self::parse(&text.unwrap_or_else(|error| panic!("{}: {error}", path.display())))
    }

    pub fn at(&self, frame: u64) -> State {
        let mut state = State::default();
        for (_, line) in self.0.range(..=frame) {
            state.apply(line);
        }
        state
    }

    pub fn end(&self) -> State {
        self.at(u64::MAX)
    }

    /// The text of each bubble, in order.
    pub fn said(&self) -> Vec<&str> {
        let bubbles = self.0.values().flat_map(|line| items(&line["said"]));
        bubbles.map(|bubble| bubble[1].as_str().unwrap()).collect()
    }

    /// How `actual` first departs from this trace. Computed fractions may differ in the last digits.
    pub fn first_difference(&self, actual: &Self) -> Option<String> {
        let (mut want, mut got) = (State::default(), State::default());
        let frames: BTreeSet<_> = self.0.keys().chain(actual.0.keys()).collect();
        frames.into_iter().find_map(|frame| {
            let lines = [self, actual].map(|trace| trace.0.get(frame).unwrap_or(&Value::Null));
            let changed = [want.apply(lines[0]), got.apply(lines[1])].concat();
            let [said, other] = lines.map(|line| json!(items(&line["said"])));
            let in_state = changed.iter().find_map(|target| want.difference(&got, target));
            let found = in_state.or_else(|| difference("said", &said, &other, VALUE_TOLERANCE));
            Some(format!("frame {frame}: {}", found?))
        })
    }
}

impl State {
    pub fn field(&self, target: &str, field: &str) -> &Value {
        let fields = self.0.get(target).unwrap_or_else(|| panic!("no target {target}"));
        fields.get(field).unwrap_or_else(|| panic!("{target} has no {field}"))
    }

    pub fn variable(&self, target: &str, name: &str) -> &str {
        self.field(target, &format!("variable {name:?}")).as_str().unwrap()
    }

    pub fn list(&self, target: &str, name: &str) -> Vec<&str> {
        let list = self.field(target, &format!("list {name:?}"));
        items(list).iter().map(|item| item.as_str().unwrap()).collect()
    }

    /// Applies one line, and gives the targets that it names.
    fn apply(&mut self, line: &Value) -> Vec<String> {
        items(&line["targets"]).iter().map(|change| self.change(change)).collect()
    }

    fn change(&mut self, change: &Value) -> String {
        let name = change["name"].as_str().expect("a target's name");
        let target = change.get("clone").map_or(name.into(), |n| format!("{name} (clone {n})"));
        if change["deleted"] == true {
            self.0.remove(&target);
            return target;
        }
        let fields = self.0.entry(target.clone()).or_default();
        for (key, value) in change.as_object().unwrap() {
            let named = |kind: &'static str| {
                let entries = value.as_object().unwrap().iter();
                entries.map(move |(name, value)| (format!("{kind} {name:?}"), value.clone()))
            };
            match key.as_str() {
                "name" | "clone" => {}
                "vars" => fields.extend(named("variable")),
                "lists" => fields.extend(named("list")),
                "effects" => {
                    let sorted: BTreeMap<_, _> = value.as_object().unwrap().iter().collect();
                    fields.insert(key.clone(), json!(Vec::from_iter(sorted)));
                }
                _ => _ = fields.insert(key.clone(), value.clone()),
            }
        }
        target
    }

    fn difference(&self, actual: &Self, target: &str) -> Option<String> {
        match (self.0.get(target), actual.0.get(target)) {
            (None, None) => None,
            (Some(_), None) => Some(format!("{target} should exist")),
            (None, Some(_)) => Some(format!("{target} should not exist")),
            (Some(want), Some(got)) => want.iter().find_map(|(field, value)| {
                let is_measure = MEASURES.contains(&field.as_str());
                let tolerance = if is_measure { MEASURE_TOLERANCE } else { VALUE_TOLERANCE };
                let other = got.get(field).unwrap_or(&Value::Null);
                difference(&format!("{target}: {field}"), value, other, tolerance)
            }),
        }
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn difference(what: &str, want: &Value, got: &Value, tolerance: f64) -> Option<String> {
    if want == got {
        return None;
    }
    if let (Some(wanted), Some(found)) = (want.as_array(), got.as_array()) {
        return (0..wanted.len().max(found.len())).find_map(|index| {
            difference(&format!("{what}, item {}", index + 1), &want[index], &got[index], tolerance)
        });
    }
    let close = computed(want).zip(computed(got)).is_some_and(|(a, b)| {
        (a.fract() != 0.0 || b.fract() != 0.0) && (a - b).abs() <= tolerance * a.abs().max(1.0)
    });
    (!close).then(|| format!("{what}: expected {want}, got {got}"))
}

/// The number that a text holds, if it is spelt as JavaScript prints that number.
fn computed(value: &Value) -> Option<f64> {
    let text = value.as_str()?;
    let number: f64 = text.parse().ok()?;
    (number.is_finite() && ryu_js::Buffer::new().format(number) == text).then_some(number)
}
