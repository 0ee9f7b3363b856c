//! The blocks that libraries supply.

use super::{AfterPromise, Argument, Cast, Hat, HatInput, LibraryCall, Selector, Step, Term};
use crate::analysis::types;
use crate::declarations::{InputKind, LibraryBlock, Shape, Type};
use crate::ir::{self, Action, Expr, Stmt, each_stmt};

impl<'a> Selector<'a> {
    pub(super) fn library_command(
        self,
        call: &'a ir::LibraryCall,
        stacks: &'a [Vec<Stmt>],
    ) -> Step<'a> {
        let call = self.library_call(call, stacks);
        let mut leaves = false;
        stacks.iter().for_each(|body| each_stmt(body, &mut |inner| leaves |= inner.is_return()));
        if leaves {
            Step::Leaving { call }
        } else {
            Step::Run { call: Term::Library(call), if_waited: AfterPromise::Nothing }
        }
    }

    pub(super) fn library_reporter(self, call: &'a ir::LibraryCall) -> Term<'a> {
        let (libraries, result) =
            (self.subject.libraries, Term::Library(self.library_call(call, &[])));
        match libraries[call.block].shape {
            Shape::Reporter(_) if libraries.is_built_in(call.block) => result,
            Shape::Reporter(Type::Any) => result.cast(types::Type::ANY, Cast::Value),
            Shape::Reporter(Type::Number) => result.cast(types::Type::ANY, Cast::Number),
            Shape::Reporter(Type::Boolean) => result.cast(types::Type::ANY, Cast::Boolean),
            Shape::Reporter(Type::Text) => result.cast(types::Type::ANY, Cast::Text),
            Shape::Command | Shape::EdgeHat | Shape::EventHat => result,
        }
    }

    pub(super) fn library_hat(self, block: LibraryBlock, condition: &'a Expr) -> Hat<'a> {
        let (declaration, condition) = (&self.subject.libraries[block], self.hat_input(condition));
        if declaration.shape == Shape::EventHat {
            let opcode = HatInput::Constant(Term::text(&declaration.key));
            Hat { function: "whenStartedBy", inputs: vec![opcode, condition] }
        } else {
            Hat { function: "whenTrue", inputs: vec![condition] }
        }
    }

    fn library_call(self, call: &'a ir::LibraryCall, stacks: &'a [Vec<Stmt>]) -> LibraryCall<'a> {
        let (mut values, mut stacks) = (call.inputs.iter(), stacks.iter());
        let declared = self.subject.libraries[call.block].inputs.iter();
        let arguments = declared.filter_map(|input| match input.kind {
            InputKind::Value(wanted) => Some(Argument::Value(self.typed(values.next()?, wanted))),
            InputKind::Stack => {
                Some(Argument::Stack(self.stack(stacks.next()?, AfterPromise::Nothing)))
            }
            InputKind::Callback(_) => Some(self.callback(stacks.next()?)),
        });
        LibraryCall { block: call.block, arguments: arguments.collect() }
    }

    fn typed(self, value: &'a Expr, wanted: Type) -> Term<'a> {
        match wanted {
            Type::Any => self.value(value),
            Type::Number => self.number(value),
            Type::Text => self.text(value),
            Type::Boolean => self.test(value, true),
        }
    }

    fn callback(self, stack: &'a [Stmt]) -> Argument<'a> {
        let [only @ Stmt { action: Action::Call(call), .. }] = stack else {
            unreachable!("a callback is one call")
        };
        let planned = self.analysis.pacing.call_in_stmt(only);
        Argument::Callback { callee: call.callee, call: self.call(call, planned) }
    }

    /// Whether the routine is an empty definition that only keeps the place of a library's block.
    pub(super) fn is_placeholder(self) -> bool {
        let (program, routine) = (self.subject.program, self.routine);
        let Some(custom) = routine.custom() else { return false };
        let is_supplied = |&block| self.subject.libraries[block].words() == custom.words;
        let siblings = program.sprites[routine.sprite].routines.iter();
        let mut callees = siblings.flat_map(|&sibling| self.analysis.pacing.callees(sibling));
        routine.body.is_empty()
            && routine.comments.is_empty()
            && program.library_blocks.iter().any(is_supplied)
            && callees.all(|callee| callee != self.id)
    }
}
