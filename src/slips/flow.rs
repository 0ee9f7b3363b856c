//! Blocks that run only once where they should repeat, and blocks that a `forever` keeps from running.

use std::collections::HashSet;

use index_vec::IndexVec;

use super::stacks::shown;
use super::{Scripts, Slips, event_of, slip};
use crate::blocks::{Event, Timing, Trait};
use crate::diagnostic::Code;
use crate::ir::{self, Action, Expr, Loop, Op, Origin, Routine, RoutineId, Stmt};

/// Only an `if` that is reached in the very moment of the flag's click counts. After a wait, or
/// under another hat, one look is often just what is wanted.
pub fn tested_once(scripts: &Scripts, slips: &mut Slips) {
    for routine in scripts.used.iter().filter(|routine| event_of(routine) == Some(Event::Flag)) {
        let mut found = Vec::new();
        at_once(scripts, routine, &routine.body, &mut HashSet::new(), &mut found);
        for (place, test) in found {
            let block = describe(scripts, place, &test.origin);
            let message =
                format!("`{block}` is tested only once, at the moment when the flag is clicked");
            let hint = "Put a `forever` block around the `if`, so that it keeps checking.";
            slips.add_in(scripts, routine, &test.origin, slip(Code::TestedOnce, message, hint));
        }
    }
}

/// Gathers the tests of keys and touches in a stack until time passes. Gives whether none has.
fn at_once<'a>(
    scripts: &Scripts<'a>,
    routine: &'a Routine,
    body: &'a [Stmt],
    entered: &mut HashSet<RoutineId>,
    found: &mut Vec<(&'a Routine, &'a Expr)>,
) -> bool {
    /// Custom blocks are followed this far, so that many scripts cannot each walk a long chain.
    const MOST_CALLS: usize = 8;
    body.iter().all(|stmt| match &stmt.action {
        Action::If { condition, .. } => {
            condition.each(&mut |test| found.extend(is_live_test(test).then_some((routine, test))));
            let branches: Vec<_> =
                stmt.bodies().map(|it| at_once(scripts, routine, it, entered, found)).collect();
            !branches.contains(&false)
        }
        // A custom block that something else calls as well may be repeated from there.
        Action::Call(call) => {
            let callee = &scripts.program.routines[call.callee];
            let mut elsewhere = Vec::new();
            let found = if scripts.calls[call.callee] == 1 { &mut *found } else { &mut elsewhere };
            entered.len() < MOST_CALLS
                && entered.insert(call.callee)
                && at_once(scripts, callee, &callee.body, entered, found)
        }
        Action::Command { timing, .. } => *timing == Timing::Instant,
        Action::Set { .. } | Action::List { .. } | Action::Skip { .. } => true,
        _ => false,
    })
}

fn is_live_test(expr: &Expr) -> bool {
    let Op::Sense { block, .. } = &expr.op else { return false };
    block.is(Trait::Touches)
        || block.is(Trait::SensesColor)
        || matches!(block.name, "keyPressed" | "mouseDown")
}

fn describe(scripts: &Scripts, routine: &Routine, origin: &Origin) -> String {
    let target = &scripts.project.targets[routine.sprite.index()];
    scripts.saved(routine, origin).map(|block| shown(target, block)).unwrap_or_default()
}

pub fn hidden_by_forever(scripts: &Scripts, slips: &mut Slips) {
    let endless = Endless::new(scripts);
    for routine in &scripts.used {
        let mut stacks = vec![(&routine.body[..], false)];
        while let Some((stack, is_repeated)) = stacks.pop() {
            let stuck = stack.iter().position(|stmt| endless.holds_up(stmt));
            for stmt in &stack[..stuck.map_or(stack.len(), |at| at + 1)] {
                let is_loop = matches!(stmt.action, Action::Loop { .. });
                stacks.extend(stmt.bodies().map(|body| (body, is_loop)));
            }
            let Some(at) = stuck else { continue };
            let loss = match (at + 1 < stack.len(), is_repeated) {
                (true, _) => "the blocks after it never run",
                (false, true) => "the loop around it never goes round again",
                (false, false) => continue,
            };
            let block = describe(scripts, routine, &stack[at].origin);
            let (cause, hint) = match stack[at].action {
                Action::Call(_) => (
                    format!("`{block}` has a `forever` in it and never ends"),
                    "Take the `forever` out of the custom block, or call it from a script of its own.",
                ),
                Action::Command { .. } => (
                    format!("`{block}` waits for a script with a `forever` in it"),
                    "Use `broadcast` without `and wait`.",
                ),
                _ => (
                    "a `forever` inside another block never ends".to_owned(),
                    "Take the inner `forever` away, or move it to a script of its own.",
                ),
            };
            let slip = slip(Code::HiddenByForever, format!("{cause}, so {loss}"), hint);
            slips.add_in(scripts, routine, &stack[at].origin, slip);
        }
    }
}

/// Knows which blocks a script can never get past.
struct Endless {
    /// Whether each never comes back to its caller.
    routines: IndexVec<RoutineId, bool>,
    /// The messages, in capitals, that start a script which nothing can end.
    messages: HashSet<String>,
}

impl Endless {
    fn new(scripts: &Scripts) -> Self {
        let routines = scripts.program.by_routine(false);
        let mut endless = Self { routines, messages: HashSet::new() };
        // Callees first, so that a long chain of custom blocks needs no deep recursion.
        let mut graph = petgraph::graphmap::DiGraphMap::<RoutineId, ()>::new();
        for (id, routine) in scripts.program.routines.iter_enumerated() {
            graph.add_node(id);
            ir::each_stmt(&routine.body, &mut |stmt| {
                if let Action::Call(call) = &stmt.action {
                    graph.add_edge(id, call.callee, ());
                }
            });
        }
        for id in petgraph::algo::kosaraju_scc(&graph).into_iter().flatten() {
            endless.routines[id] = endless.never_ends(&scripts.program.routines[id].body);
        }

        let stoppable: HashSet<_> =
            scripts.uses_of("stopOtherScripts").map(|it| it.routine.sprite).collect();
        for (id, routine) in scripts.program.routines.iter_enumerated() {
            if event_of(routine) == Some(Event::Message)
                && endless.routines[id]
                && !stoppable.contains(&routine.sprite)
            {
                endless
                    .messages
                    .extend(routine.hat_input().and_then(Expr::text).map(str::to_uppercase));
            }
        }
        endless
    }

    fn never_ends(&self, body: &[Stmt]) -> bool {
        let mut may_return = false;
        ir::each_stmt(body, &mut |stmt| may_return |= stmt.is_return());
        !may_return && body.iter().any(|stmt| self.holds_up(stmt))
    }

    fn holds_up(&self, stmt: &Stmt) -> bool {
        match &stmt.action {
            Action::Loop { kind: Loop::Forever, .. } => true,
            Action::Call(call) => self.routines[call.callee],
            Action::Command { block, timing: Timing::Waits, inputs } if block.is(Trait::Sends) => {
                inputs[0].text().is_some_and(|text| self.messages.contains(&text.to_uppercase()))
            }
            _ => false,
        }
    }
}
