//! Which variables a method keeps in locals: those that its loops use and nothing else can see
//! while it runs. It reads them at its start, and writes back at each exit those that it sets.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::effects::Effects;
use super::{Decline, Pacing, Subject};
use crate::ir::{Action, Op, Routine, Stmt, VariableId};

/// More than a processor has registers for would only add to the cost of each call.
const MOST_LOCALS: usize = 14;
/// Beyond this, writing back at each exit would bury the method.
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
    /// Those that an `of` block reads, by another way than their field.
    peeked: Vec<VariableId>,
    exits: usize,
}

/// The weight of one use in one loop.
const IN_LOOP: usize = 1 << 16;

impl Uses {
    fn gather(&mut self, body: &[Stmt], loops: usize) {
        for stmt in body {
            let inner = loops + usize::from(stmt.is_loop());
            let here = if matches!(stmt.action, Action::Repeat) { loops } else { inner };
            let mut count =
                |id| *self.weights.entry(id).or_default() += (here * here * IN_LOOP).max(1);
            stmt.written().into_iter().for_each(&mut count);
            stmt.each_expr(&mut |expr| match expr.op {
                Op::VariableOf(_) | Op::Attribute(..) => self.peeked.extend(expr.read()),
                _ => expr.read().iter().copied().for_each(&mut count),
            });
            self.exits += usize::from(matches!(stmt.action, Action::Return));
            stmt.bodies.iter().for_each(|body| self.gather(body, inner));
        }
    }
}

pub fn choose(subject: Subject, effects: &[Effects], pacing: &Pacing) -> Vec<Locals> {
    let routines = subject.program.routines.iter().enumerate();
    routines
        .map(|(id, routine)| of_routine(subject, effects, routine, pacing.is_generator(id)))
        .collect()
}

fn of_routine(subject: Subject, effects: &[Effects], routine: &Routine, yields: bool) -> Locals {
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
        let is_written = own.writes.contains(id);
        let decline = if subject.options.no_optimize {
            Decline::NoOptimize
        } else if yields {
            Decline::MethodYields
        } else if is_opaque || is_written && (is_watched || uses.peeked.contains(&id)) {
            Decline::SeenByBlock
        } else if admitted == MOST_LOCALS {
            Decline::ManyLocals
        } else if callees().any(|it| it.writes.contains(id) || is_written && it.reads.contains(id))
        {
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
