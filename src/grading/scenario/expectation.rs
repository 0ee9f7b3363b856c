//! What a test expects. It is checked for sense here, and against the project by
//! runtime-js/headless/expect.js.

use std::fmt;

use indexmap::IndexMap;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::values::Count;
use crate::grading::outcome::Criterion;

/// Declares a struct of fields that may each be left out, and are then not serialized.
macro_rules! optional_fields {
    ($(#[$meta:meta])* $visibility:vis struct $name:ident { $($field:ident: $type:ty,)* }) => {
        #[derive(Debug, Deserialize, Serialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        $visibility struct $name {
            $(#[serde(skip_serializing_if = "Option::is_none")] $field: Option<$type>,)*
        }
    };
}

optional_fields! {
    #[serde(expecting = r#"an expectation, such as {"said": "Hello!"}"#)]
    pub struct Expectation {
        name: String,
        points: f64,
        hint: String,
        frame: Count<0>,
        by: Count<1>,
        sprite: String,
        said: Wanted,
        vars: IndexMap<String, Wanted>,
        lists: IndexMap<String, Wanted>,
        x: Wanted,
        y: Wanted,
        direction: Wanted,
        size: Wanted,
        visible: bool,
        costume: Wanted,
        bubble: Wanted,
        layer: Wanted,
        volume: Wanted,
        clones: Wanted,
        effects: IndexMap<Effect, Wanted>,
        touching: IndexMap<String, bool>,
    }
}

optional_fields! {
    struct Rule {
        contains: Box<Wanted>,
        matches: Pattern,
        min: f64,
        max: f64,
        length: Box<Wanted>,
        not: Box<Wanted>,
    }
}

#[derive(Debug, PartialEq, Eq, Hash, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Effect {
    Color,
    Fisheye,
    Whirl,
    Pixelate,
    Mosaic,
    Brightness,
    Ghost,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Wanted {
    Plain(Value),
    Items(Vec<Wanted>),
    Rule(Rule),
}

/// A regular expression of JavaScript.
#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "String")]
struct Pattern(String);

impl Expectation {
    /// `number` counts from 1, and stands in for a missing name.
    pub fn criterion(&self, number: usize) -> Criterion {
        let name = self.name.clone().unwrap_or_else(|| format!("expectation {number}"));
        Criterion { name, points: self.points, hint: self.hint.clone() }
    }

    /// Refuses one that could never fail, or never be met. The reason follows "expectation 1".
    pub fn check(&self, frames: u32) -> Result<(), String> {
        let frame = self.frame.map(|count| count.0);
        match (frame, self.by.map(|count| count.0)) {
            (Some(_), Some(_)) => return Err(r#"has both "frame" and "by""#.to_owned()),
            (Some(frame), _) | (_, Some(frame)) if frame > frames => {
                return Err(format!("is for frame {frame}, and the scenario ends at {frames}"));
            }
            _ => {}
        }
        if self.points.is_some_and(|points| points < 0.0) {
            return Err(r#"has "points" below 0"#.to_owned());
        }
        let is_claim = |(field, value): (&String, &Value)| {
            !["name", "points", "hint", "frame", "by", "sprite"].contains(&&**field)
                && value.as_object().is_none_or(|table| !table.is_empty())
        };
        if !serde_json::json!(self).as_object().is_some_and(|all| all.iter().any(is_claim)) {
            return Err(
                r#"expects nothing: give it a field such as "said", "vars" or "x""#.to_owned()
            );
        }
        if matches!(&self.said, Some(Wanted::Items(items)) if items.is_empty()) {
            return Err(
                r#"has an empty "said": for silence, write {"not": {"contains": ""}}"#.to_owned()
            );
        }
        match self.lists.iter().flatten().find(|(_, wanted)| !wanted.suits_a_list()) {
            Some((name, _)) => Err(format!(
                r#"needs items in [ ], "contains", "length" or "not" for the list {name:?}"#
            )),
            None => Ok(()),
        }
    }
}

impl Wanted {
    fn suits_a_list(&self) -> bool {
        match self {
            Self::Items(_) => true,
            Self::Rule(Rule { matches: None, min: None, max: None, not, .. }) => {
                not.as_deref().is_none_or(Self::suits_a_list)
            }
            Self::Rule(_) | Self::Plain(_) => false,
        }
    }
}

impl Rule {
    fn check(self) -> Result<Self, &'static str> {
        match &self {
            Self {
                contains: None,
                matches: None,
                min: None,
                max: None,
                length: None,
                not: None,
            } => Err("these braces are empty, and anything would pass"),
            Self { min: Some(min), max: Some(max), .. } if min > max => {
                Err(r#""min" is more than "max", and nothing would pass"#)
            }
            Self { contains: Some(part), .. } if !matches!(**part, Wanted::Plain(_)) => {
                Err(r#""contains" takes one text or number"#)
            }
            _ => Ok(self),
        }
    }
}

/// By hand, because `untagged` would hide which field of a rule is misspelt.
impl<'de> Deserialize<'de> for Wanted {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WantedVisitor)
    }
}

struct WantedVisitor;

macro_rules! visit_plain {
    ($($method:ident: $type:ty),*) => {$(
        fn $method<E>(self, value: $type) -> Result<Wanted, E> {
            Ok(Wanted::Plain(value.into()))
        }
    )*};
}

impl<'de> Visitor<'de> for WantedVisitor {
    type Value = Wanted;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(r#"a text, a number, a list or a rule such as {"min": 10}"#)
    }

    visit_plain!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str);

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Wanted, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Wanted::Items)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Wanted, A::Error> {
        let rule = Rule::deserialize(MapAccessDeserializer::new(fields))?;
        rule.check().map(Wanted::Rule).map_err(de::Error::custom)
    }
}

impl TryFrom<String> for Pattern {
    type Error = String;

    fn try_from(pattern: String) -> Result<Self, String> {
        if swc_ecma_regexp::LiteralParser::new(&pattern, None, Default::default()).parse().is_ok() {
            Ok(Self(pattern))
        } else {
            Err(format!("/{pattern}/ is not a regular expression"))
        }
    }
}
