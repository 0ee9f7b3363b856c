//! blocks.map.json, which leads from each line of a sprite's module back to its block, and says why
//! each conversion and each `recurse` is there. docs/output.md describes the format.

use std::collections::HashMap;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::Serialize;
use swc_common::Span;

use super::ast::{self, Js};
use super::{Emitter, SpriteFiles};
use crate::analysis::types::{BOOLEAN, EMPTY, NAN, NUMBER, POSITION_WORD, TEXT, Type};
use crate::call_graph::WINDOW;
use crate::ir::Origin;
use crate::output::File;
use crate::select::Cast;
use crate::syntax::print::Places;

const PATH: &str = "blocks.map.json";

#[derive(Serialize)]
pub struct ModuleMap {
    sprite: String,
    /// The id of each line's block.
    lines: Vec<Option<Arc<str>>>,
    notes: Vec<Remark>,
}

#[derive(Serialize)]
struct Remark {
    line: usize,
    column: usize,
    length: usize,
    text: String,
}

/// What the emitter has marked in one module, by the span of each mark.
#[derive(Default)]
pub struct Marks {
    blocks: HashMap<Span, Arc<str>>,
    remarks: HashMap<Span, String>,
}

impl Marks {
    pub fn placed(mut self, sprite: &str, places: Places) -> ModuleMap {
        let lines = places.lines.iter().map(|&span| self.blocks.get(&span?).cloned()).collect();
        let notes = places.words.into_iter().filter_map(|word| {
            let (line, column, length) = (word.line, word.column, word.length);
            Some(Remark { line, column, length, text: self.remarks.remove(&word.span)? })
        });
        ModuleMap { sprite: sprite.to_owned(), lines, notes: notes.collect() }
    }
}

/// Gives `None` unless the options ask for a map.
pub fn block_map(sprites: &[SpriteFiles]) -> Option<File> {
    let modules = sprites.iter().map(|files| Some((&files.module.path, files.map.as_ref()?)));
    let modules: IndexMap<_, _> = modules.collect::<Option<_>>()?;
    Some(File::new(PATH, format!("{}\n", serde_json::json!({ "format": 1, "modules": modules }))))
}

impl Emitter<'_> {
    /// Records that the node with this note's span was written for a block.
    pub(super) fn mark(&mut self, span: Span, block: &Origin) -> Span {
        if let Some(marks) = &mut self.marks {
            marks.blocks.insert(span, Arc::clone(&block.id));
        }
        span
    }

    /// Attaches a remark to a name, or to the last name of `this.name`.
    pub(super) fn remark(&mut self, mut name: Js, text: impl FnOnce() -> String) -> Js {
        let Some(marks) = &mut self.marks else { return name };
        let span = self.notes.add_word();
        marks.remarks.insert(span, text());
        if let Js::Member(member) = &mut name
            && let Some(property) = member.prop.as_mut_ident()
        {
            property.span = span;
        } else if let Js::Ident(identifier) = &mut name {
            identifier.span = span;
        }
        name
    }

    /// The name of one of the runtime's functions, which is then imported.
    pub(super) fn function(&mut self, name: &'static str) -> Js {
        self.import(name);
        let why = match name {
            "equals" | "lessThan" | "greaterThan" => {
                "Scratch compares two numbers as numbers, and anything else as text in any letter \
                 case. It is not known here which of the two it will be."
            }
            "itemOf" => {
                "The position may be a fraction, or text such as \"last\", so it cannot simply be \
                 used as an index."
            }
            _ => return ast::name(name),
        };
        self.remark(ast::name(name), || why.to_owned())
    }
}

pub fn why_cast(to: Cast, from: Type) -> String {
    let kinds = [
        (NUMBER, "a number"),
        (TEXT | POSITION_WORD, "text"),
        (EMPTY, "empty"),
        (BOOLEAN, "true or false"),
        (NAN, "NaN"),
    ];
    let (kept, conversion) = match to {
        Cast::Number | Cast::NumberOrEmpty => {
            (NUMBER, "Scratch makes a number of it here, and takes what is no number as 0")
        }
        Cast::Text => (TEXT | POSITION_WORD | EMPTY, "Scratch makes text of it here"),
        Cast::Boolean => (BOOLEAN, "Scratch takes 0, \"false\" and empty text as false"),
        Cast::Value => return "A library's reporter may give any JavaScript value.".to_owned(),
    };
    let others = kinds.into_iter().filter(|&(kind, _)| from.may_be(kind & !kept));
    let others: Vec<_> = others.map(|(_, name)| name).collect();
    format!("This value may be {}. {conversion}.", others.join(", or "))
}

pub fn why_recurse(depth: usize) -> String {
    format!(
        "This call is part of a recursion. Scratch lets other scripts run first if it finds the \
         same block within {WINDOW} levels, counting calls, loops and conditions. The {depth} is \
         how many loops and conditions are around this call."
    )
}
