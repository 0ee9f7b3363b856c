//! Finds loops that never end and never yield, and so would freeze the whole project.

use super::builtins;
use super::calls::Calls;
use super::program::{CallId, Meaning, Program};
use crate::diagnostic::Diagnostic;

pub fn check(program: &Program, calls: &Calls) -> Vec<Diagnostic> {
    let report = |place| {
        Diagnostic::error("EndlessLoop", "this loop never ends and never yields")
            .label(program.label(place, "nothing else could run again"))
            .hint("End each turn with `yield;`.")
    };
    let is_left = |id: CallId| {
        calls.is_delegated(program, id)
            || calls.reachable(id).any(|id| {
                matches!(program.meaning(program.calls[id].callee), Meaning::Builtin(name) if builtins::may_stop(name))
            })
    };
    let loops = program.endless_loops.iter().filter(|it| program.is_editable(it.place));
    loops.filter(|it| !it.calls.clone().any(is_left)).map(|it| report(it.place)).collect()
}
