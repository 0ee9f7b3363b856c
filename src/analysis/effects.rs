//! What each routine may read, write and do, counting all that it calls.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::{Subject, components};
use crate::blocks::Trait;
use crate::ir::{Action, Expr, LibraryCall, Op, Routine, RoutineId, Stmt, VariableId, each_stmt};

#[derive(Clone, Debug, Default)]
pub struct Effects {
    reads: FixedBitSet,
    writes: FixedBitSet,
    /// It changes something that a sensing block could report.
    pub acts: bool,
    pub moves: bool,
    /// It reads the clock, the keys, the pointer or loudness.
    pub reads_outside: bool,
    /// It may end the script on the spot.
    pub stops: bool,
    /// It may look at variables that it does not name, as making a clone does.
    pub sees_all: bool,
    /// It runs a library's code, which may do what any block can.
    pub is_opaque: bool,
}

impl Effects {
    pub fn reads(&self, variable: VariableId) -> bool {
        self.reads.contains(variable.index())
    }

    pub fn writes(&self, variable: VariableId) -> bool {
        self.writes.contains(variable.index())
    }

    fn absorb(&mut self, other: &Self) {
        self.reads.union_with(&other.reads);
        self.writes.union_with(&other.writes);
        self.acts |= other.acts;
        self.moves |= other.moves;
        self.reads_outside |= other.reads_outside;
        self.stops |= other.stops;
        self.sees_all |= other.sees_all;
        self.is_opaque |= other.is_opaque;
    }

    /// The effects of a stack and of all that it calls.
    pub fn of(subject: Subject, body: &[Stmt], routines: &IndexVec<RoutineId, Self>) -> Self {
        let (mut effects, callees) = Self::own(subject, body);
        callees.into_iter().for_each(|callee| effects.absorb(&routines[callee]));
        effects
    }

    /// The effects of a stack's own blocks, and the routines that it calls.
    pub fn own(subject: Subject, body: &[Stmt]) -> (Self, Vec<RoutineId>) {
        let mut effects = Self::default();
        let mut callees = Vec::new();
        each_stmt(body, &mut |stmt| {
            stmt.each_expr(&mut |expr| effects.add_expr(subject, expr, &mut callees));
            stmt.written().into_iter().for_each(|id| effects.writes.grow_and_insert(id.index()));
            match &stmt.action {
                Action::Call(call) => callees.push(call.callee),
                Action::Library { call, .. } => effects.add_library(subject, call),
                Action::Command { block, .. } => {
                    effects.acts = true;
                    effects.moves |= block.is(Trait::Moves);
                    effects.stops |= block.is(Trait::Stops);
                    effects.sees_all |= block.is(Trait::Clones);
                }
                Action::Set { .. }
                | Action::List { .. }
                | Action::If { .. }
                | Action::Loop { .. }
                | Action::Group { .. }
                | Action::WaitUntil { .. }
                | Action::Return { .. }
                | Action::Skip { .. } => {}
            }
        });
        callees.sort_unstable();
        callees.dedup();
        (effects, callees)
    }

    fn add_expr(&mut self, subject: Subject, expr: &Expr, callees: &mut Vec<RoutineId>) {
        expr.read().iter().for_each(|id| self.reads.grow_and_insert(id.index()));
        match &expr.op {
            Op::Call(call) => callees.push(call.callee),
            Op::Library(call) => self.add_library(subject, call),
            Op::Sense { block, .. } => self.reads_outside |= block.is(Trait::ReadsOutside),
            Op::Literal(_)
            | Op::Variable(_)
            | Op::VariableOf(_)
            | Op::Parameter(_)
            | Op::Operator(_)
            | Op::List { .. }
            | Op::Attribute { .. } => {}
        }
    }

    fn add_library(&mut self, subject: Subject, call: &LibraryCall) {
        self.is_opaque |= !subject.libraries[call.block].effects.is_quiet();
    }
}

pub fn of_routines(subject: Subject) -> IndexVec<RoutineId, Effects> {
    let own = |routine: &Routine| Effects::own(subject, &routine.body);
    let (mut effects, callees): (IndexVec<_, _>, IndexVec<_, _>) =
        subject.program.routines.iter().map(own).unzip();
    for members in components(&callees) {
        let mut shared = Effects::default();
        for &id in &members {
            shared.absorb(&effects[id]);
            callees[id].iter().for_each(|&callee| shared.absorb(&effects[callee]));
        }
        members.into_iter().for_each(|id| effects[id].clone_from(&shared));
    }
    effects
}
