//! What a library says about one of its blocks.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Declaration {
    /// A custom block's proccode, such as `print %s`, or an extension block's opcode.
    pub key: String,
    /// The name under which the library's module exports the function.
    pub export: String,
    pub shape: Shape,
    pub form: Form,
    /// In the order in which they are evaluated and passed.
    pub inputs: Vec<Input>,
    /// Whether the function's first argument is the sprite that runs the block.
    pub takes_sprite: bool,
    pub effects: Effects,
    /// Shown once to a project that uses the block.
    pub warning: Option<String>,
    /// What keeps the function from taking its inputs one by one. If there is anything, it is given
    /// an object that has them under their names.
    pub declined: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Shape {
    /// A stack block, or a C block when it has an input of kind [`InputKind::Stack`].
    Command,
    Reporter(Type),
    /// Polled in each frame; its scripts start when the function turns from false to true.
    EdgeHat,
    /// Started by the library; a script goes on only if the function gives true.
    EventHat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Form {
    Plain,
    Generator,
    /// The thread waits for the promise, and goes on in a later frame.
    Async,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Type {
    /// A number, a text or a boolean, as it is.
    Any,
    Number,
    Text,
    Boolean,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub name: String,
    pub kind: InputKind,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum InputKind {
    Value(Type),
    /// The body of a C block.
    Stack,
    /// The calling sprite's custom block with this proccode, given as a function.
    Callback(String),
}

/// What the analyses must assume of a call, beside what its stacks and callbacks do.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Effects {
    /// It may do whatever a block can, and put in a variable any value of its proven type.
    pub opaque: bool,
    /// Variables and lists, by their names in Scratch, in which it may put any value.
    pub writes: Vec<String>,
    /// It may put any value in any variable or list.
    pub writes_any: bool,
    pub senses_touching: bool,
    pub senses_color: bool,
    /// If it draws text, the fonts of Scratch's that it uses unasked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub fonts: Vec<String>,
}

impl Effects {
    /// Whether a call neither sees nor changes anything of the project.
    pub fn is_quiet(&self) -> bool {
        !self.opaque && !self.writes_any && self.writes.is_empty()
    }

    pub fn absorb<'a>(&mut self, others: impl Iterator<Item = &'a Self>) {
        for other in others {
            self.opaque |= other.opaque;
            self.writes.extend(other.writes.iter().cloned());
            self.writes_any |= other.writes_any;
            self.senses_touching |= other.senses_touching;
            self.senses_color |= other.senses_color;
        }
        self.writes.sort();
        self.writes.dedup();
    }
}

impl Declaration {
    /// Whether code that was compiled to call `other` can call this.
    pub fn is_called_like(&self, other: &Self) -> bool {
        let manner = |it: &Self| (it.shape, it.form, it.takes_sprite, it.declined.is_some());
        manner(self) == manner(other) && self.inputs == other.inputs
    }

    /// A custom block's label without its slots.
    pub fn words(&self) -> String {
        words(&self.key)
    }

    pub fn value_inputs(&self) -> impl Iterator<Item = &Input> {
        self.inputs.iter().filter(|input| matches!(input.kind, InputKind::Value(_)))
    }
}

/// Whether a key has the form of an extension's opcode, `extension_block`.
pub fn is_opcode(key: &str) -> bool {
    key.contains('_') && !key.contains([' ', '%'])
}

/// The types of the slots in a proccode.
pub fn slots(proccode: &str) -> impl Iterator<Item = Type> {
    proccode.split('%').skip(1).filter_map(|rest| match rest.as_bytes().first()? {
        b's' | b'n' => Some(Type::Any),
        b'b' => Some(Type::Boolean),
        _ => None,
    })
}

/// Scratch 2 had number slots, which are text slots in all but their look.
pub fn canonical(key: &str) -> String {
    key.replace("%n", "%s").split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A proccode's words, by which a call with the wrong slots is told from one of another block.
pub fn words(key: &str) -> String {
    canonical(&key.replace("%s", " ").replace("%n", " ").replace("%b", " "))
}
