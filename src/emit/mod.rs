//! Writes the forms that `select` chose as swc trees, spells the names, and has the modules
//! printed. No code is made from text.

#![deny(clippy::wildcard_enum_match_arm)]

pub mod ast;
mod expressions;
mod functions;
mod library;
mod loops;
mod manifest;
mod map;
mod names;
mod parked;
mod routines;
mod sprites;
mod statements;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

pub use functions::{Functions, functions};
pub use manifest::manifest;
pub use map::block_map;
pub use names::Names;
pub use parked::{Parked, parked};

use crate::analysis::Subject;
use crate::blocks;
use crate::declarations::LibraryBlock;
use crate::ir::{ParameterId, Program, RoutineId, SpriteId, VariableId};
use crate::output::File;
use crate::select::Selection;
use crate::syntax::mentions::Mentions;
use crate::syntax::print::{Note, Notes};
use crate::threads;
use ast::{Js, Postfix};

/// What the emitter is given.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub subject: Subject<'a>,
    pub selection: &'a Selection<'a>,
    pub names: &'a Names,
}

/// One sprite's files.
pub struct SpriteFiles {
    pub module: File,
    /// Its long lists.
    pub data: Vec<File>,
    /// Its modules in `deep/`.
    pub twins: Vec<File>,
    /// Of its module and its twins.
    pub mentions: Mentions,
    /// The files of the runtime that its twins import.
    pub runtime_modules: Vec<&'static str>,
    map: Option<map::ModuleMap>,
}

pub fn sprites(context: Context, parked: &[Parked]) -> Vec<SpriteFiles> {
    let sprites = context.subject.program.sprites.indices();
    threads::map(sprites, |id| Emitter::new(context, id).sprite(parked))
}

struct Emitter<'a> {
    subject: Subject<'a>,
    program: &'a Program,
    selection: &'a Selection<'a>,
    names: &'a Names,

    // The module that is being written.
    sprite: SpriteId,
    notes: Notes,
    /// `None` unless a map of the lines is wanted.
    marks: Option<map::Marks>,
    imports: BTreeSet<&'static str>,
    library_imports: BTreeSet<LibraryBlock>,

    // The routine that is being written.
    routine: RoutineId,
    scope: names::Taken,
    parameters: HashMap<ParameterId, String>,
    locals: HashMap<VariableId, String>,
}

impl<'a> Emitter<'a> {
    fn new(Context { subject, selection, names }: Context<'a>, sprite: SpriteId) -> Self {
        Self {
            subject,
            program: subject.program,
            selection,
            names,
            sprite,
            notes: Notes::default(),
            marks: subject.options.map.then(map::Marks::default),
            imports: BTreeSet::new(),
            library_imports: BTreeSet::new(),
            routine: RoutineId::new(0),
            scope: names.module_scope(),
            parameters: HashMap::new(),
            locals: HashMap::new(),
        }
    }

    /// Calls a function of the runtime, and so imports it.
    fn helper(&mut self, name: &'static str, args: impl IntoIterator<Item = Js>) -> Js {
        self.function(name).invoke(args)
    }

    fn import(&mut self, name: &'static str) {
        debug_assert!(blocks::export(name).is_some(), "{name} has no row in the table of blocks");
        self.imports.insert(name);
    }

    fn note(
        &mut self,
        comments: &[String],
        doc: Option<String>,
        blank_line: bool,
    ) -> swc_common::Span {
        self.notes.add(Note { comments: comments.to_vec(), doc, blank_line, disabled: None })
    }
}
