//! Which variables a method keeps in locals: those that its loops use and nothing else can see
//! while it runs. It reads them at its start, and writes back at each exit those that it sets.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::analysis::{Analysis, Effects, Subject};
use crate::diagnostic::Decline;
use crate::ir::{Action, Loop, Op, RoutineId, Stmt, VariableId};

/// More locals than a processor has registers would only add to the cost of each call.
const MOST_LOCALS: usize = 14;
/// With more write-backs than this, over all its exits, a method would be hard to read.
const MOST_WRITE_BACKS: usize = 16;

#[derive(Debug, Default)]
pub struct Locals {
    /// Variables that it only reads, and lists, which stay the same array whatever is done to them.
    pub constant: Vec<VariableId>,
    pub written: Vec<VariableId>,
    pub declined: Vec<(VariableId, Decline)>,
}

#[derive(Default)]
struct Uses {
    /// A use in a loop counts for more, by the depth of the loop.
    weights: BTreeMap<VariableId, usize>,
    /// The variables that an `of` block reads, which would not see a local.
    peeked: Vec<VariableId>,
    exits: usize,
}

/// The weight of one use in one loop.
const IN_LOOP: usize = 1 << 16;

impl Uses {
    fn gather(&mut self, body: &[Stmt], loops: usize) {
        for stmt in body {
            let inner = loops + usize::from(matches!(stmt.action, Action::Loop { .. }));
            // `repeat` evaluates its input once, and the other loops do so in each turn.
            let is_repeat = matches!(stmt.action, Action::Loop { kind: Loop::Repeat { .. }, .. });
            let here = if is_repeat { loops } else { inner };
            let mut count =
                |id| *self.weights.entry(id).or_default() += (here * here * IN_LOOP).max(1);
            stmt.written().into_iter().for_each(&mut count);
            stmt.each_expr(&mut |expr| {
                if matches!(expr.op, Op::VariableOf(_) | Op::Attribute { .. }) {
                    self.peeked.extend(expr.read());
                } else {
                    expr.read().iter().copied().for_each(&mut count);
                }
            });
            self.exits += usize::from(stmt.is_return());
            stmt.bodies().for_each(|body| self.gather(body, inner));
        }
    }
}

pub fn choose(subject: Subject, analysis: &Analysis, id: RoutineId) -> Locals {
    let (routine, effects) = (&subject.program.routines[id], &analysis.effects);
    let yields = analysis.pacing.facts(id).yields.is_some();
    let mut uses = Uses::default();
    uses.gather(&routine.body, 0);
    let (own, callees) = Effects::own(subject, &routine.body);
    let callees = || callees.iter().map(|&callee| &effects[callee]);
    let is_opaque = own.is_opaque || callees().any(|callee| callee.is_opaque);
    let is_watched = |effects: &Effects| effects.sees_all || effects.stops;
    let is_watched = is_watched(&own) || callees().any(is_watched);

    let mut candidates: Vec<_> = uses.weights.iter().map(|(&id, &weight)| (id, weight)).collect();
    candidates.sort_by_key(|&(_, weight)| Reverse(weight));
    let mut locals = Locals::default();
    let mut admitted = 0;
    for (id, weight) in candidates {
        if subject.program.variables[id].is_list {
            locals.constant.extend((weight > 1 && !yields && !is_opaque).then_some(id));
            continue;
        } else if weight < IN_LOOP {
            continue;
        }
        let is_written = own.writes(id);
        let decline = if yields {
            analysis.withheld.unwrap_or(Decline::MethodYields)
        } else if is_opaque || is_written && (is_watched || uses.peeked.contains(&id)) {
            Decline::SeenByBlock
        } else if admitted == MOST_LOCALS {
            Decline::ManyLocals
        } else if callees().any(|it| it.writes(id) || is_written && it.reads(id)) {
            Decline::SeenByCallee
        } else if is_written && uses.exits * (locals.written.len() + 1) > MOST_WRITE_BACKS {
            Decline::ManyExits
        } else {
            if is_written { &mut locals.written } else { &mut locals.constant }.push(id);
            admitted += 1;
            continue;
        };
        locals.declined.push((id, decline));
    }
    locals.declined.sort_by_key(|&(id, decline)| (decline as u8, id));
    locals.constant.sort_unstable();
    locals.written.sort_unstable();
    locals
}
