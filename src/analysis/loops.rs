//! Which loops have to give way even in warp mode, because only the outside world can end them.

use fixedbitset::FixedBitSet;

use super::Subject;
use super::effects::Effects;
use crate::ir::{Action, Expr, Gives, Op, Stmt, Trait, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Patience {
    /// The loop runs to its end.
    #[default]
    Endless,
    /// It polls, by the rules of a replay, or nothing in it can end it.
    Short,
    /// It may be waiting, or it may be working. A replay lets it run far longer than any that works.
    Long,
}

pub struct Loops<'a> {
    subject: Subject<'a>,
    effects: &'a [Effects],
    /// The variables that are set from, or under a test of, the clock or a device.
    sensed: FixedBitSet,
}

impl<'a> Loops<'a> {
    pub fn new(subject: Subject<'a>, effects: &'a [Effects]) -> Self {
        let mut sensed = FixedBitSet::with_capacity(subject.program.variables.len());
        for routine in &subject.program.routines {
            find_sensed(&routine.body, false, &mut sensed);
        }
        Self { subject, effects, sensed }
    }

    pub fn patience(&self, stmt: &Stmt) -> Patience {
        if !matches!(stmt.action, Action::While | Action::Forever) {
            return Patience::Endless;
        }
        let condition = stmt.args.first();
        let mut guards = Vec::new();
        let returns = find_guards(&stmt.bodies[0], &mut guards);
        if condition.map_or(!returns, reads_outside) {
            return Patience::Short;
        }
        guards.extend(condition);
        let body = Effects::of(self.subject, &stmt.bodies[0], self.effects);
        let is_sensed = |guard: &&Expr| {
            reads_outside(guard)
                || body.reads_outside
                    && guard.any(&mut |expr| expr.read().iter().any(|&id| self.sensed[id]))
        };
        let can_end = body.stops || body.is_opaque || guards.iter().any(|it| may_change(it, &body));
        let is_met = |guard: &&Expr| depends_on_others(guard, &body);
        if guards.iter().any(is_sensed) || can_end && guards.iter().any(is_met) {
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
    expr.any(&mut |expr| matches!(expr.op, Op::Sense(sense, _) if sense.is(Trait::ReadsOutside)))
}

fn find_sensed(body: &[Stmt], is_guarded: bool, sensed: &mut FixedBitSet) {
    for stmt in body {
        let senses = is_guarded || stmt.args.iter().any(reads_outside);
        if let (Action::Set(id), true) = (&stmt.action, senses) {
            sensed.insert(*id);
        }
        let guards = matches!(stmt.action, Action::If) && stmt.args.iter().any(reads_outside);
        stmt.bodies.iter().for_each(|body| find_sensed(body, guards, sensed));
    }
}

/// Gathers the inputs of the C blocks round each `stop this script`, and tells if there is one.
fn find_guards<'a>(body: &'a [Stmt], guards: &mut Vec<&'a Expr>) -> bool {
    body.iter().fold(false, |any, stmt| {
        let within = stmt.bodies.iter().fold(false, |any, body| find_guards(body, guards) | any);
        if within {
            guards.extend(&stmt.args);
        }
        any || within || matches!(stmt.action, Action::Return)
    })
}

/// Whether it may take the pointer or another sprite to come, whatever the loop does meanwhile.
fn depends_on_others(guard: &Expr, body: &Effects) -> bool {
    guard.any(&mut |expr| match expr.op {
        Op::Sense(sense, _) if sense.is(Trait::Points) => true,
        Op::Sense(sense, of) => {
            let needs_contact = sense.is(Trait::Touches) || sense.is(Trait::SensesColor);
            (needs_contact || of.is_some() || sense.gives == Gives::Distance) && !body.moves
        }
        _ => false,
    })
}

fn may_change(guard: &Expr, body: &Effects) -> bool {
    guard.any(&mut |expr| match &expr.op {
        Op::Random | Op::Call(_) | Op::Library(_) => true,
        Op::Sense(..) | Op::Attribute(..) if body.acts => true,
        // Its position is a word, which may be "random".
        Op::Item(_) if matches!(expr.args[0].literal(), Some(Value::Text(_))) => true,
        _ => expr.read().iter().any(|&id| body.writes.contains(id)),
    })
}
