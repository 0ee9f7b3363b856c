//! The words that code may use, other than those in the table of blocks.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::blocks::{Row, Slot};

/// What declarations.mjs has written down.
#[derive(serde::Deserialize)]
pub struct Vocabulary {
    /// For each type of object in project.js, the type of each field as TypeScript spells it.
    pub fields: BTreeMap<String, BTreeMap<String, String>>,
    /// The global names of the language, of browsers and of Node, with spaces between them.
    pub globals: String,
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    serde_json::from_str(include_str!("../vocabulary.json")).expect("a script wrote the file")
});

/// Of any other name for a key, Scratch reads only the first letter.
pub const KEYS: [&str; 7] =
    ["any", "down arrow", "enter", "left arrow", "right arrow", "space", "up arrow"];

pub const PARTS_OF_A_DATE: [&str; 7] =
    ["year", "month", "date", "dayofweek", "hour", "minute", "second"];

/// What a slot's menu offers, where the block does nothing with any other word.
pub fn choices(row: &Row, slot: Slot) -> Option<&'static [&'static str]> {
    Some(match (slot, slot.name()) {
        (Slot::SoundEffect(_), _) => &["pitch", "pan"],
        (_, "EFFECT") => {
            &["color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost"]
        }
        (_, "COLOR_PARAM") => &["color", "saturation", "brightness", "transparency"],
        (_, "CURRENTMENU") => &PARTS_OF_A_DATE,
        _ if row.name == "rotationStyle" => &["all around", "left-right", "don't rotate"],
        _ => return None,
    })
}

/// How to write what someone has tried to say with `this.name`, going by Leopard or by the words
/// on a block.
pub fn instead_of(name: &str) -> Option<&'static str> {
    Some(match name {
        "setX" => "this.x = …",
        "setY" => "this.y = …",
        "setSize" => "this.size = …",
        "pointInDirection" => "this.direction = …",
        "turn" => "this.turnRight(…)",
        "ifOnEdgeBounce" => "this.bounceIfOnEdge()",
        "costume" | "costumeName" | "costumeNumber" => "this.switchCostume(…)",
        "backdrop" | "backdropName" | "backdropNumber" => "this.switchBackdrop(…)",
        "sayAndWait" => "yield* this.sayFor(…)",
        "thinkAndWait" => "yield* this.thinkFor(…)",
        "askAndWait" => "yield* this.ask(…)",
        "effects" => "this.setEffect(…)",
        "moveAhead" => "this.goToFront()",
        "moveBehind" => "this.goToBack()",
        "playSound" => "this.startSound(…)",
        "volume" => "yield* this.setVolume(…)",
        "timer" | "restartTimer" => "this.resetTimer()",
        "mouse" => "this.mouseX",
        "sprites" => "this.sprite(\"Name\")",
        "random" => "pickRandom(…)",
        "penColor" => "this.setPenColor(…)",
        "penSize" => "this.setPenSize(…)",
        "clearPen" => "this.eraseAll()",
        _ => return None,
    })
}
