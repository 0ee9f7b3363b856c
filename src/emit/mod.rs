//! Builds the project's modules as swc trees, and has them printed. No code is made from text.

pub mod ast;
mod calls;
mod conditions;
mod control;
mod expressions;
mod library;
mod lists;
mod manifest;
mod names;
mod routines;
mod sprites;
mod statements;
#[cfg(test)]
mod tests;

use std::collections::{BTreeSet, HashMap};

use rayon::prelude::*;

pub use manifest::manifest;
pub use names::Names;

use crate::analysis::types::Type;
use crate::analysis::{Analysis, Subject};
use crate::ir::{Expr, ParameterId, Program, RoutineId, SpriteId, VariableId};
use crate::library::LibraryBlock;
use crate::output::File;
use crate::print::{Note, Notes};
use ast::Js;

/// What the emitter asks, and never works out again.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub subject: Subject<'a>,
    pub analysis: &'a Analysis,
    pub names: &'a Names,
}

/// One sprite's files.
pub struct SpriteFiles {
    pub module: File,
    /// Its long lists.
    pub data: Vec<File>,
    pub twin: Option<File>,
}

pub fn sprites(context: Context) -> Vec<SpriteFiles> {
    let sprites = 0..context.subject.program.sprites.len();
    sprites.into_par_iter().with_max_len(1).map(|id| Emitter::new(context, id).sprite()).collect()
}

struct Emitter<'a> {
    subject: Subject<'a>,
    program: &'a Program,
    analysis: &'a Analysis,
    names: &'a Names,

    // Of the module.
    sprite: SpriteId,
    notes: Notes,
    imports: BTreeSet<&'static str>,
    library_imports: BTreeSet<LibraryBlock>,

    // Of the routine at hand.
    routine: RoutineId,
    scope: names::Taken,
    parameters: HashMap<ParameterId, String>,
    locals: HashMap<VariableId, String>,
    /// Whether it may run without screen refresh. There speed comes before plainness.
    is_hot: bool,
}

impl<'a> Emitter<'a> {
    fn new(Context { subject, analysis, names }: Context<'a>, sprite: SpriteId) -> Self {
        Self {
            subject,
            program: subject.program,
            analysis,
            names,
            sprite,
            notes: Notes::default(),
            imports: BTreeSet::new(),
            library_imports: BTreeSet::new(),
            routine: 0,
            scope: names.module_scope(),
            parameters: HashMap::new(),
            locals: HashMap::new(),
            is_hot: false,
        }
    }

    /// Calls a function of the runtime, and so imports it.
    fn helper(&mut self, name: &'static str, args: impl IntoIterator<Item = Js>) -> Js {
        use ast::Postfix;
        self.imports.insert(name);
        ast::name(name).invoke(args)
    }

    fn note(
        &mut self,
        comments: &[String],
        doc: Option<String>,
        blank_line: bool,
    ) -> swc_common::Span {
        self.notes.add(Note { comments: comments.to_vec(), doc, blank_line })
    }

    fn type_of(&self, expr: &Expr) -> Type {
        self.analysis.types.of(expr)
    }
}
