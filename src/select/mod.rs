//! Chooses the form in which each block is written.
//!
//! Every block has a general form that is always right, such as `equals(a, b)`. A fast form, such as
//! `a === b`, is admitted only where the analyses prove that it gives the same. The choices come out
//! as a tree of their own (see [`forms`]), which `emit` writes without asking why.

#![deny(clippy::wildcard_enum_match_arm)]

mod conditions;
mod control;
mod expressions;
mod forms;
mod library;
mod lists;
mod locals;
pub mod plain;
mod statements;
mod zeros;

pub use forms::*;
use index_vec::IndexVec;
pub use locals::Locals;

use crate::analysis::types::Type;
use crate::analysis::{Analysis, Subject};
use crate::ir::{self, Action, Entry, Expr, Loop, ParameterId, RoutineId, Value, VariableId};
use crate::threads;

pub struct Selection<'a> {
    pub routines: IndexVec<RoutineId, Routine<'a>>,
    /// What `--plain` has done to the routines.
    pub plain: plain::Tally,
    program: &'a ir::Program,
    analysis: &'a Analysis,
}

pub fn select<'a>(subject: Subject<'a>, analysis: &'a Analysis) -> Selection<'a> {
    let program = subject.program;
    let zero_has_sign = zeros::sign_matters(subject, analysis);
    let routines = threads::map(program.routines.iter_enumerated(), |(id, routine)| {
        let is_hot = routine.is_warp() || analysis.pacing.facts(id).entered.warp;
        Selector { subject, analysis, id, routine, is_hot, zero_has_sign }.routine()
    });
    let mut routines = IndexVec::from(routines);
    let plain = plain::rewrite(subject, analysis, &mut routines.raw);
    Selection { routines, plain, program, analysis }
}

impl<'a> Selection<'a> {
    /// The type that the chosen forms count on a variable, or a list's items, to have.
    pub fn variable_type(&self, id: VariableId) -> Type {
        self.analysis.types.held(id)
    }

    pub fn parameter_type(&self, id: ParameterId) -> Type {
        self.analysis.types.of_parameter(id)
    }

    /// A variable's saved value or a list's saved items, as they are to be written.
    pub fn saved(&self, id: VariableId) -> impl Iterator<Item = Value> + Clone + use<'a> {
        let literals = &self.analysis.literals;
        self.program.variables[id]
            .saved
            .iter()
            .map(move |value| literals.stored(id.into(), &value).into_owned())
    }
}

/// Chooses the forms of one routine.
#[derive(Clone, Copy)]
struct Selector<'a> {
    subject: Subject<'a>,
    analysis: &'a Analysis,
    id: RoutineId,
    routine: &'a ir::Routine,
    /// Whether the routine may run without screen refresh. There a faster form is chosen even if it
    /// is harder to read.
    is_hot: bool,
    /// Whether anything in the program could tell -0 from 0.
    zero_has_sign: bool,
}

impl<'a> Selector<'a> {
    fn routine(self) -> Routine<'a> {
        let facts = self.analysis.pacing.facts(self.id);
        let never_ends = |last: &ir::Stmt| {
            last.is_return() || matches!(last.action, Action::Loop { kind: Loop::Forever, .. })
        };
        // A `stop this script` at the very end says nothing, unless it has a comment.
        let is_idle = |last: &ir::Stmt| {
            matches!(last.action, Action::Return { value: None }) && last.comments.is_empty()
        };
        let mut body = self.body();
        body.pop_if(|last| is_idle(last.source));
        let reaches_end = !body.last().is_some_and(|last| never_ends(last.source));
        Routine {
            hat: self.hat(),
            is_generator: facts.yields.is_some(),
            is_recursive: facts.is_recursive,
            is_placeholder: self.is_placeholder(),
            locals: locals::choose(self.subject, self.analysis, self.id),
            body,
            reaches_end,
        }
    }

    fn hat(self) -> Option<Hat<'a>> {
        match &self.routine.entry {
            Entry::Hat { block, input } => {
                let inputs = input.iter().map(|input| self.hat_input(input)).collect();
                Some(Hat { function: block.name, inputs })
            }
            Entry::LibraryHat { block, condition } => Some(self.library_hat(*block, condition)),
            Entry::Custom(_) => None,
        }
    }

    fn hat_input(self, input: &'a Expr) -> HatInput<'a> {
        let form = if input.literal().is_some() { HatInput::Constant } else { HatInput::Polled };
        form(self.value(input))
    }

    fn body(self) -> Vec<Statement<'a>> {
        let tells = self.analysis.endings.tells(self.id);
        let at_end = if tells { AfterPromise::Tell } else { AfterPromise::Nothing };
        let is_warp = self.routine.is_warp();
        let before_last = if is_warp { AfterPromise::LeaveWarp } else { AfterPromise::Nothing };
        self.statements(&self.routine.body, before_last, at_end)
    }

    fn type_of(self, expr: &Expr) -> Type {
        self.analysis.types.of(expr)
    }
}
