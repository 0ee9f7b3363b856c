//! Gives ids to variables, lists and messages, which Scratch 2 knows by name alone.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::project::json::Scalar;
use crate::project::references::Kind;
use crate::project::{Field, Message, Value};

/// The stage's place among the targets.
pub const STAGE: usize = 0;

#[derive(Default)]
pub struct Names {
    /// The ids that targets declare, and all that the stage's scripts use.
    known: HashSet<String>,
    /// In lower case, which is how Scratch 3 imports them.
    messages: IndexSet<String>,
}

fn id(owner: usize, kind: Kind, name: &str) -> String {
    format!("{owner}-{}-{name}", kind.field())
}

impl Names {
    pub fn declare(&mut self, owner: usize, kind: Kind, name: &str) -> String {
        let id = id(owner, kind, name);
        self.known.insert(id.clone());
        id
    }

    /// The id that `name` means to `owner`: its own, else the stage's, else one that nothing declares.
    pub fn find(&self, owner: usize, kind: Kind, name: &str) -> String {
        let (own, global) = (id(owner, kind, name), id(STAGE, kind, name));
        if !self.known.contains(&own) && self.known.contains(&global) { global } else { own }
    }

    pub fn reference(&mut self, owner: usize, kind: Kind, name: Scalar) -> Field {
        let name = name.into_string();
        let id = if kind == Kind::Message {
            let name = name.to_lowercase();
            let id = id(STAGE, kind, &name);
            self.messages.insert(name);
            id
        } else if owner == STAGE {
            self.declare(owner, kind, &name)
        } else {
            self.find(owner, kind, &name)
        };
        Field { value: Value::Text(name), id: Some(id) }
    }

    /// The message with no name takes the first free one of "message1", "message2" and so on.
    pub fn into_messages(self) -> Vec<Message> {
        let mut numbered = (1..).map(|number| format!("message{number}"));
        let free = numbered.find(|name| !self.messages.contains(name)).unwrap_or_default();
        let message = |name: String| Message {
            id: id(STAGE, Kind::Message, &name),
            name: if name.is_empty() { free.clone() } else { name },
        };
        self.messages.into_iter().map(message).collect()
    }
}
