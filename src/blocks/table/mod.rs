//! The rows, one file for each of the editor's categories.

mod control;
mod data;
mod events;
mod looks;
mod motion;
mod music;
mod operators;
mod pen;
mod runtime;
mod sensing;
mod sound;

pub use sensing::ATTRIBUTES;

/// The words in which the rows are written.
mod words {
    pub use crate::blocks::row::Slot::*;
    pub use crate::blocks::row::Timing::*;
    pub use crate::blocks::row::Trait::*;
    pub use crate::blocks::row::{
        attribute, call, command, expression, hat, obsolete, reporter, runtime, statement,
    };
    pub use crate::blocks::{Event, Expression, Gives, Owner, Row, Statement};
}

pub static CATEGORIES: [&[words::Row]; 13] = [
    motion::ROWS,
    looks::ROWS,
    sound::ROWS,
    events::ROWS,
    control::ROWS,
    sensing::ROWS,
    sensing::ATTRIBUTES,
    operators::ROWS,
    data::ROWS,
    pen::ROWS,
    music::ROWS,
    runtime::MEMBERS,
    runtime::EXPORTS,
];
