//! A trace's lines, and the state of the project that they add up to.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use indexmap::{IndexMap, IndexSet};
use serde::Deserialize;
use serde::de::{Deserializer, Visitor};
use serde_json::value::RawValue;

const LONGEST_SHOWN: usize = 80;

#[derive(Deserialize)]
pub struct Line {
    pub frame: u32,
    #[serde(default)]
    pub targets: Vec<Target>,
    #[serde(default)]
    pub said: Vec<(Text, Text)>,
}

#[derive(Deserialize)]
pub struct Target {
    name: Text,
    clone: Option<u32>,
    #[serde(default)]
    deleted: bool,
    x: Option<Text>,
    y: Option<Text>,
    direction: Option<Text>,
    size: Option<Text>,
    visible: Option<bool>,
    layer: Option<u32>,
    bubble: Option<Text>,
    costume: Option<Text>,
    volume: Option<Text>,
    effects: Option<BTreeMap<String, Text>>,
    #[serde(default)]
    vars: IndexMap<String, Text>,
    #[serde(default)]
    lists: IndexMap<String, Box<RawValue>>,
}

/// Bytes, because `letter of` can give half a surrogate pair, which is not UTF-8.
#[derive(Clone, PartialEq)]
pub struct Text(pub Vec<u8>);

#[derive(Clone)]
pub enum Value {
    One(Text),
    /// A list stays JSON until it differs: item by item, it would take many times the memory.
    Many(Box<RawValue>),
}

/// A project at one frame, by target and field as a message names them.
#[derive(Clone, Default)]
pub struct State(pub HashMap<String, HashMap<String, Value>>);

/// The targets that a frame names, each with the fields that it names.
pub type Touched = IndexMap<String, IndexSet<String>>;

impl State {
    pub fn apply(&mut self, target: Target, touched: &mut Touched) {
        let name = String::from_utf8_lossy(&target.name.0);
        let id = target.clone.map_or_else(|| name.to_string(), |n| format!("{name} (clone {n})"));
        let named = touched.entry(id.clone()).or_default();
        if target.deleted {
            self.0.remove(&id);
            return;
        }
        let fields = self.0.entry(id).or_default();
        for (field, value) in target.into_fields() {
            named.insert(field.clone());
            fields.insert(field, value);
        }
    }

    /// The field of the sprite that a clone, as `apply` names it, was made from.
    pub fn of_original(&self, clone: &str, field: &str) -> Option<&Value> {
        self.0.get(clone.rsplit_once(" (clone ")?.0)?.get(field)
    }
}

impl Target {
    fn into_fields(self) -> impl Iterator<Item = (String, Value)> {
        let text = |text: String| Text(text.into_bytes());
        let effects = self.effects.map(|mut all| {
            let amount = |name: &str| (format!("the {name} effect"), all.remove(name));
            ["color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost"].map(amount)
        });
        let effects = effects.into_iter().flatten().map(move |(name, amount)| {
            (name, Value::One(amount.unwrap_or_else(|| text("0".into()))))
        });
        let plain = [
            ("x", self.x),
            ("y", self.y),
            ("direction", self.direction),
            ("size", self.size),
            ("visible", self.visible.map(|visible| text(visible.to_string()))),
            ("layer", self.layer.map(|layer| text(layer.to_string()))),
            ("bubble", self.bubble),
            ("costume", self.costume),
            ("volume", self.volume),
        ];
        let plain =
            plain.into_iter().filter_map(|(name, text)| Some((name.into(), Value::One(text?))));
        let vars =
            self.vars.into_iter().map(|(n, text)| (format!("variable {n:?}"), Value::One(text)));
        let lists =
            self.lists.into_iter().map(|(n, items)| (format!("list {n:?}"), Value::Many(items)));
        plain.chain(effects).chain(vars).chain(lists)
    }
}

impl Text {
    /// The number that this is, if it is spelt as a computation would spell it.
    fn number(&self) -> Option<f64> {
        let text = str::from_utf8(&self.0).ok()?;
        text.parse().ok().filter(|number| ryu_js::Buffer::new().format(*number) == text)
    }

    pub fn is_like(&self, other: &Self, tolerance: f64) -> bool {
        let is_close = |(a, b): (f64, f64)| {
            (a.fract() != 0.0 || b.fract() != 0.0)
                && a.is_finite()
                && (a - b).abs() <= tolerance * a.abs().max(1.0)
        };
        self == other || self.number().zip(other.number()).is_some_and(is_close)
    }
}

impl fmt::Display for Text {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let text = String::from_utf8_lossy(&self.0);
        let start = &text[..text.floor_char_boundary(LONGEST_SHOWN)];
        match self.number() {
            Some(_) => f.write_str(&text),
            None => write!(f, "{start:?}{}", if start.len() < text.len() { "…" } else { "" }),
        }
    }
}

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Bytes;
        impl Visitor<'_> for Bytes {
            type Value = Text;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("text")
            }

            fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Text, E> {
                Ok(Text(bytes.to_vec()))
            }
        }
        deserializer.deserialize_bytes(Bytes)
    }
}
