//! What happens at the keyboard and the pointer.

use serde::{Deserialize, Serialize};

use super::mistakes::{nearest, suggest};
use super::values::{Count, Text};
use crate::blocks::TURBOWARP_KEYS;

const KEY_NAMES: [&str; 6] =
    ["space", "left arrow", "right arrow", "up arrow", "down arrow", "enter"];

#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "Fields")]
pub struct Event(Fields);

#[derive(Debug, Deserialize, Serialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"an event, such as {"frame": 3, "key": "a", "down": true}"#
)]
struct Fields {
    frame: Count<1>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<Key>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mouse: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    down: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    drag: Option<Grip>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Point>,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(untagged, expecting = "expected a sprite's name, or an x and a y such as [100, -20]")]
enum Grip {
    Sprite(String),
    /// Whatever a click there would reach, which may be a clone.
    At(Point),
}

impl Event {
    pub fn is_drag(&self) -> bool {
        self.0.drag.is_some()
    }
}

impl TryFrom<Fields> for Event {
    type Error = &'static str;

    fn try_from(fields: Fields) -> Result<Self, Self::Error> {
        match (&fields.key, &fields.mouse, fields.down) {
            (None, None, None) if fields.drag.is_some() && fields.to.is_some() => Ok(Self(fields)),
            _ if fields.drag.is_some() || fields.to.is_some() => {
                Err(r#"a drag has "frame", "drag" and "to", and nothing else"#)
            }
            (Some(_), Some(_), _) => Err(r#"an event has a "key" or a "mouse", and not both"#),
            (None, None, _) => Err(r#"an event needs a "key" or a "mouse", or else a "drag""#),
            (Some(_), None, None) => {
                Err(r#"a key needs "down": true to press it, or false to let go"#)
            }
            _ => Ok(Self(fields)),
        }
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "serde_json::Value")]
struct Point([f64; 2]);

impl TryFrom<serde_json::Value> for Point {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let point = <[f64; 2]>::deserialize(&value).map(Self);
        point.map_err(|_| format!("expected an x and a y, such as [100, -20], not {value}"))
    }
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(try_from = "Text")]
struct Key(String);

/// A key's name as the runtime spells it, or an error that suggests one.
pub fn touch_key(name: &str) -> Result<String, String> {
    Key::try_from(Text(name.trim().to_lowercase())).map(|Key(name)| name)
}

impl TryFrom<Text> for Key {
    type Error = String;

    fn try_from(Text(name): Text) -> Result<Self, String> {
        if name.encode_utf16().count() == 1 {
            return Ok(Self(name));
        }
        // A project that was made for Scratch ignores TurboWarp's keys.
        let mut known = KEY_NAMES.iter().chain(&TURBOWARP_KEYS);
        if let Some(key) = known.find(|key| key.eq_ignore_ascii_case(name.trim())) {
            return Ok(Self((*key).to_owned()));
        }
        // Browsers and people have other names: ArrowLeft, left, spacebar, Return, KeyA, Digit1.
        let lower = name.to_lowercase().replace("return", "enter");
        let shares_word =
            |key: &&str| key.split(' ').next().is_some_and(|word| lower.contains(word));
        let letter = ["key", "digit"].iter().find_map(|start| lower.strip_prefix(start));
        let meant = KEY_NAMES.into_iter().find(shares_word).or(letter.filter(|l| l.len() == 1));
        let meant = meant.or_else(|| nearest(&lower, KEY_NAMES));
        let all = KEY_NAMES.into_iter().chain(["a", "1"]);
        Err(format!("Scratch has no key called {name:?}{}", suggest(meant, all)))
    }
}
