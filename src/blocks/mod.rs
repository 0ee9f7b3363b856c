//! The table of blocks: what each block is called, takes, gives and may do, and which name of the
//! runtime stands for it. Lowering, both type checks, the effects of libraries and the reserved
//! names all read it, and it knows none of them.
//!
//! To add a block, add a row to its category in `table/` and its method to `runtime-js/blocks/`.
//! A member or an export of the runtime that is no block gets a row in `table/runtime.rs`.

#![deny(clippy::wildcard_enum_match_arm)]

mod meaning;
#[cfg(test)]
mod reference;
mod row;
mod table;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;

use fnv::FnvHashMap;

pub use meaning::{Arithmetic, Comparison, Event, Expression, Math, Meaning, Owner, Statement};
use row::Choice;
pub use row::{Form, Gives, Row, Slot, Timing, Trait};

/// The keys that TurboWarp knows and Scratch does not.
pub const TURBOWARP_KEYS: [&str; 12] = [
    "backspace",
    "caps lock",
    "control",
    "delete",
    "end",
    "escape",
    "home",
    "insert",
    "page down",
    "page up",
    "scroll lock",
    "shift",
];

/// The names that every JavaScript object has, and `then`, which would make a sprite a promise.
const OBJECT_MEMBERS: [&str; 12] = [
    "__defineGetter__",
    "__defineSetter__",
    "__lookupGetter__",
    "__lookupSetter__",
    "__proto__",
    "constructor",
    "hasOwnProperty",
    "isPrototypeOf",
    "propertyIsEnumerable",
    "then",
    "toLocaleString",
    "valueOf",
];

#[derive(Default)]
struct Index {
    by_opcode: FnvHashMap<&'static str, Vec<&'static Row>>,
    members: FnvHashMap<&'static str, &'static Row>,
    setters: FnvHashMap<&'static str, &'static Row>,
    exports: FnvHashMap<&'static str, &'static Row>,
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    for row in rows() {
        if !row.opcode.is_empty() {
            index.by_opcode.entry(row.opcode).or_default().push(row);
        }
        let names = match row.form {
            Form::Method | Form::Getter => &mut index.members,
            Form::Setter => &mut index.setters,
            Form::Function => &mut index.exports,
            Form::Syntax => continue,
        };
        names.entry(row.name).or_insert(row);
    }
    index
});

/// Every row, in the order of the editor's palette.
pub fn rows() -> impl Iterator<Item = &'static Row> {
    table::CATEGORIES.into_iter().flatten()
}

fn with_opcode(opcode: &str) -> impl Iterator<Item = &'static Row> + use<> {
    INDEX.by_opcode.get(opcode).into_iter().flatten().copied()
}

/// Whether the table has a block with this opcode, for any choice in its fields.
pub fn has(opcode: &str) -> bool {
    INDEX.by_opcode.contains_key(opcode)
}

/// The row of a saved block. `field` gives the text of one of its fields.
pub fn find(opcode: &str, field: impl Fn(&str) -> String) -> Option<&'static Row> {
    with_opcode(opcode).find(|row| match row.choice {
        Choice::Any => true,
        Choice::Field { name, value } => field(name) == value,
        Choice::LowerField { name, value } => field(name).to_lowercase() == value,
        Choice::Menu(_) => false,
    })
}

/// The row that reads better when a block's last input is this choice from its menu, such as
/// `goToMouse()`. It has no slot for that input.
pub fn for_menu_choice(row: &Row, choice: &str) -> Option<&'static Row> {
    with_opcode(row.opcode).find(|row| matches!(row.choice, Choice::Menu(own) if own == choice))
}

/// The property that the `of` block finds under this name, before it looks for a variable.
pub fn attribute(name: &str, owner: Owner) -> Option<&'static Row> {
    let is_wanted = |row: &&Row| row.meaning == Meaning::Attribute(owner) && row.wording == name;
    table::ATTRIBUTES.iter().find(is_wanted)
}

/// The label of a reporter's monitor, by which runtime-js/engine/monitors.js knows it. `choice` is
/// the value of the reporter's field.
pub fn monitor_label(opcode: &str, choice: &str) -> Option<String> {
    let row = find(opcode, |_| choice.to_owned()).filter(|row| row.is(Trait::Monitored))?;
    Some(row.label(|_| choice.to_lowercase().replace("dayofweek", "day of week")))
}

/// The method or property that `this.name` calls or reads.
pub fn member(name: &str) -> Option<&'static Row> {
    INDEX.members.get(name).copied()
}

/// The property that `this.name = value` sets.
pub fn setter(name: &str) -> Option<&'static Row> {
    INDEX.setters.get(name).copied()
}

/// What runtime/index.js exports under this name.
pub fn export(name: &str) -> Option<&'static Row> {
    INDEX.exports.get(name).copied()
}

/// The names of a sprite's methods and properties. A name may come more than once.
pub fn members<'a>() -> impl Iterator<Item = &'a str> {
    let is_member = |row: &&Row| matches!(row.form, Form::Method | Form::Getter | Form::Setter);
    rows().filter(is_member).map(|row| row.name)
}

/// The names that runtime/index.js exports. A name may come more than once.
pub fn exports<'a>() -> impl Iterator<Item = &'a str> {
    rows().filter(|row| row.form == Form::Function).map(|row| row.name)
}

/// The names that a custom block's method may not have.
pub fn reserved_members<'a>() -> impl Iterator<Item = &'a str> {
    members().chain(OBJECT_MEMBERS)
}

/// The members of a sprite that hold its variables, or its lists.
#[derive(Clone, Copy)]
pub struct Table {
    pub own: &'static str,
    /// The one that holds the stage's.
    pub global: &'static str,
}

pub const VARIABLES: Table = Table { own: "vars", global: "globals" };
pub const LISTS: Table = Table { own: "lists", global: "globalLists" };

impl Table {
    pub fn is_named(self, member: &str) -> bool {
        member == self.own || member == self.global
    }
}
