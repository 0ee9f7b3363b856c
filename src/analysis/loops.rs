//! Which loops have to give way even in warp mode, because only the outside world can end them.
//!
//! A guard of a loop is an input that decides whether the loop ends: its own condition, and the
//! inputs of the C blocks around each `stop this script` in it.

use fixedbitset::FixedBitSet;
use index_vec::IndexVec;

use super::Subject;
use super::effects::Effects;
use super::settling::settles;
use crate::blocks::{Gives, Trait};
use crate::ir::{Action, Expr, ListQuery, Loop, Op, Operator, RoutineId, Stmt};

/// How long a loop runs in warp mode before it gives way to the next frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Patience {
    /// The loop runs to its end.
    Endless,
    /// The loop polls, by the rules of a replay, or nothing that it does can end it.
    Short,
    /// The loop might be waiting for the outside world, or might be computing something. It is
    /// given far more turns than a loop that computes is known to take.
    Long,
}

pub struct Loops<'a> {
    subject: Subject<'a>,
    effects: &'a IndexVec<RoutineId, Effects>,
    /// The variables that are set from, or under a test of, the clock or a device.
    sensed: FixedBitSet,
}

impl<'a> Loops<'a> {
    pub fn new(subject: Subject<'a>, effects: &'a IndexVec<RoutineId, Effects>) -> Self {
        let mut sensed = FixedBitSet::with_capacity(subject.program.variables.len());
        for routine in &subject.program.routines {
            find_sensed(&routine.body, false, &mut sensed);
        }
        Self { subject, effects, sensed }
    }

    pub fn patience(&self, kind: &Loop, body: &[Stmt]) -> Patience {
        let condition = match kind {
            Loop::Repeat { .. } | Loop::ForEach { .. } => return Patience::Endless,
            Loop::While { condition } => Some(condition),
            Loop::Forever => None,
        };
        let mut guards = Vec::new();
        let returns = find_guards(body, &mut guards);
        if condition.map_or(!returns, reads_outside) {
            return Patience::Short;
        }
        guards.extend(condition);
        let (stack, body) = (body, Effects::of(self.subject, body, self.effects));
        let is_sensed = |guard: &&Expr| {
            reads_outside(guard)
                || body.reads_outside
                    && guard.any(&mut |expr| expr.read().iter().any(|id| self.sensed[id.index()]))
        };
        let can_end = body.stops || body.is_opaque || guards.iter().any(|it| may_change(it, &body));
        let is_met = |guard: &&Expr| depends_on_others(guard, &body);
        if guards.iter().any(is_sensed) {
            let only_waits = settles(self.subject, condition, stack, &body);
            if only_waits { Patience::Short } else { Patience::Long }
        } else if can_end && guards.iter().any(is_met) {
            Patience::Long
        } else if guards.iter().any(|guard| may_change(guard, &body)) {
            Patience::Endless
        } else if can_end {
            Patience::Long
        } else {
            Patience::Short
        }
    }
}

fn reads_outside(expr: &Expr) -> bool {
    expr.any(
        &mut |expr| matches!(expr.op, Op::Sense { block, .. } if block.is(Trait::ReadsOutside)),
    )
}

fn find_sensed(body: &[Stmt], is_guarded: bool, sensed: &mut FixedBitSet) {
    for stmt in body {
        if let Action::Set { variable, value } = &stmt.action
            && (is_guarded || reads_outside(value))
        {
            sensed.insert(variable.index());
        }
        let guards =
            matches!(&stmt.action, Action::If { condition, .. } if reads_outside(condition));
        stmt.bodies().for_each(|body| find_sensed(body, guards, sensed));
    }
}

/// Gathers the inputs of the C blocks around each `stop this script`, and tells if there is one.
fn find_guards<'a>(body: &'a [Stmt], guards: &mut Vec<&'a Expr>) -> bool {
    body.iter().fold(false, |any, stmt| {
        let within = stmt.bodies().fold(false, |any, body| find_guards(body, guards) | any);
        if within {
            guards.extend(stmt.inputs());
        }
        any || within || stmt.is_return()
    })
}

/// Whether a guard may be waiting for the pointer or another sprite to come, whatever the loop does.
fn depends_on_others(guard: &Expr, body: &Effects) -> bool {
    guard.any(&mut |expr| {
        let Op::Sense { block, of, .. } = expr.op else { return false };
        let needs_contact = block.is(Trait::Touches) || block.is(Trait::SensesColor);
        let needs_motion = needs_contact || of.is_some() || block.gives == Gives::Distance;
        block.is(Trait::Points) || needs_motion && !body.moves
    })
}

/// Whether the loop's own body may change what a guard gives.
fn may_change(guard: &Expr, body: &Effects) -> bool {
    guard.any(&mut |expr| {
        let changes_anyway = match &expr.op {
            Op::Operator(Operator::Random { .. }) | Op::Call(_) | Op::Library(_) => true,
            Op::Sense { .. } | Op::Attribute { .. } => body.acts,
            // A position that is a word may be "random".
            Op::List { query: ListQuery::Item { position }, .. } => position.text().is_some(),
            Op::Literal(_)
            | Op::Variable(_)
            | Op::VariableOf(_)
            | Op::Parameter(_)
            | Op::Operator(_)
            | Op::List { .. } => false,
        };
        changes_anyway || expr.read().iter().any(|&id| body.writes(id))
    })
}
