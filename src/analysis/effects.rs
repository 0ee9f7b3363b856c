//! What each routine may read, write and do, counting all that it calls.

use fixedbitset::FixedBitSet;

use super::Subject;
use super::calls::components;
use crate::ir::{Action, Expr, Op, Routine, RoutineId, Stmt, Trait, each_stmt};
use crate::library::LibraryBlock;

#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// Sets of variables and lists.
    pub reads: FixedBitSet,
    pub writes: FixedBitSet,
    /// It changes something that a sensing block could report.
    pub acts: bool,
    pub moves: bool,
    pub reads_outside: bool,
    /// It may end the script on the spot.
    pub stops: bool,
    /// It may look at variables that it does not name, as making a clone does.
    pub sees_all: bool,
    /// It runs a library's code, which may do what any block can.
    pub is_opaque: bool,
}

impl Effects {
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

    /// Of a stack and of all that it calls.
    pub fn of(subject: Subject, body: &[Stmt], routines: &[Self]) -> Self {
        let (mut effects, callees) = Self::own(subject, body);
        callees.into_iter().for_each(|callee| effects.absorb(&routines[callee]));
        effects
    }

    /// Of a stack's own blocks, with the routines that it calls.
    pub fn own(subject: Subject, body: &[Stmt]) -> (Self, Vec<RoutineId>) {
        let mut effects = Self::default();
        let mut callees = Vec::new();
        each_stmt(body, &mut |stmt| {
            stmt.each_expr(&mut |expr| effects.add_expr(subject, expr, &mut callees));
            stmt.written().into_iter().for_each(|id| effects.writes.grow_and_insert(id));
            match stmt.action {
                Action::Call(callee) => callees.push(callee),
                Action::Library(block) => effects.add_library(subject, block),
                Action::Command(primitive) => {
                    effects.acts = true;
                    effects.moves |= primitive.is(Trait::Moves);
                    effects.stops |= primitive.is(Trait::Stops);
                    effects.sees_all |= primitive.is(Trait::Clones);
                }
                _ => {}
            }
        });
        callees.sort_unstable();
        callees.dedup();
        (effects, callees)
    }

    fn add_expr(&mut self, subject: Subject, expr: &Expr, callees: &mut Vec<RoutineId>) {
        expr.read().iter().for_each(|&id| self.reads.grow_and_insert(id));
        match expr.op {
            Op::Call(callee) => callees.push(callee),
            Op::Library(block) => self.add_library(subject, block),
            Op::Sense(primitive, _) => self.reads_outside |= primitive.is(Trait::ReadsOutside),
            _ => {}
        }
    }

    fn add_library(&mut self, subject: Subject, block: LibraryBlock) {
        self.is_opaque |= !subject.libraries[block].effects.is_quiet();
    }
}

pub fn of_routines(subject: Subject) -> Vec<Effects> {
    let own = |routine: &Routine| Effects::own(subject, &routine.body);
    let (mut effects, callees): (Vec<_>, Vec<_>) = subject.program.routines.iter().map(own).unzip();
    let edges =
        callees.iter().enumerate().flat_map(|(id, all)| all.iter().map(move |&to| (id, to)));
    for members in components(effects.len(), edges) {
        let mut shared = Effects::default();
        for &id in &members {
            shared.absorb(&effects[id]);
            callees[id].iter().for_each(|&callee| shared.absorb(&effects[callee]));
        }
        members.into_iter().for_each(|id| effects[id].clone_from(&shared));
    }
    effects
}
