//! Writes the stacks that have no hat, as comments at the end of their class.

use swc_ecma_ast::{ClassMember, EmptyStmt};

use super::{Context, Emitter, ast};
use crate::ir::{Origin, RoutineId, SpriteId};
use crate::syntax::print::{self, Note};

/// The code of a stack that never runs.
pub struct Parked {
    sprite: SpriteId,
    origin: Origin,
    code: String,
}

/// `context` is that of the program that `ir::lower_parked` gives. The result is ordered by sprite.
pub fn parked(context: Context) -> Vec<Parked> {
    let routines = context.subject.program.routines.iter_enumerated();
    let stacks = routines.filter(|(_, routine)| routine.custom().is_none());
    stacks
        .map(|(id, routine)| Parked {
            sprite: routine.sprite,
            origin: routine.origin.clone(),
            code: Emitter::new(context, routine.sprite).code_of(id),
        })
        .filter(|stack| !stack.code.trim().is_empty())
        .collect()
}

impl Emitter<'_> {
    fn code_of(mut self, id: RoutineId) -> String {
        self.enter(id);
        let stmts = self.body().into_iter().map(Into::into).collect();
        print::module(ast::module(stmts), &self.notes)
    }

    pub(super) fn parked_members(&mut self, all: &[Parked]) -> Vec<ClassMember> {
        let own = &all[all.partition_point(|it| it.sprite < self.sprite)..];
        let own = &own[..own.partition_point(|it| it.sprite == self.sprite)];
        let member = |Parked { origin, code, .. }: &Parked| {
            let comments = vec!["These blocks have no hat, so they never run:".to_owned()];
            let note = Note { comments, disabled: Some(code.clone()), doc: None, blank_line: true };
            let span = self.notes.add(note);
            EmptyStmt { span: self.mark(span, origin) }.into()
        };
        own.iter().map(member).collect()
    }
}
