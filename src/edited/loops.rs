//! Finds loops that neither end nor yield, and so would freeze the whole project.

use std::collections::{HashMap, HashSet};

use super::builtins;
use super::calls::{Calls, Target};
use super::program::{CallId, Loop, Meaning, Program, Store, TermId, TermKind, UnitId, Write};
use crate::blocks::{self, Gives, Trait};
use crate::diagnostic::{Code, Diagnostic};

/// A loop that leads to more calls than this is taken to change anything, so that a check stays linear.
const MOST_CALLS: usize = 500;

pub fn check(program: &Program, calls: &Calls) -> Vec<Diagnostic> {
    let stops = |call: &_| builtins::row(program, call).is_some_and(|row| row.is(Trait::Stops));
    let may_stop = calls.leading_to(program, stops);
    let is_left = |id: CallId| calls.is_delegated(program, id) || may_stop[id];
    let mut writes: HashMap<_, Vec<_>> = HashMap::new();
    for write in &program.writes {
        writes.entry(program.terms[write.target].unit).or_default().push(write);
    }
    let check = |it: &Loop| {
        let slip = match it.test {
            None => Diagnostic::error(Code::EndlessLoop, "this loop never ends and never yields"),
            Some(test) => {
                let turn = Turn::of(program, calls, &writes, it)?;
                turn.cannot_change(test).then_some(())?;
                let message = "this loop never yields, and nothing in it changes its condition";
                Diagnostic::warning(Code::EndlessLoop, message)
            }
        };
        let hint = "End each turn with `yield;`, which lets the other scripts run.";
        Some(slip.label(program.label(it.place, "nothing else could run again")).hint(hint))
    };
    let loops = program.busy_loops.iter().filter(|it| program.is_editable(it.place));
    loops.filter(|it| !it.calls.clone().any(is_left)).filter_map(check).collect()
}

/// What one turn of a loop may change.
struct Turn<'a> {
    program: &'a Program,
    own: &'a Loop,
    /// The functions that it calls, directly or not.
    callees: HashSet<UnitId>,
    /// The names of the properties, variables included, that it assigns to.
    written: HashSet<&'a str>,
    /// Whether it runs a block that is no reporter, or sets a property of a sprite.
    acts: bool,
}

impl<'a> Turn<'a> {
    /// `None` if the loop does something whose effect is not known.
    fn of(
        program: &'a Program,
        calls: &Calls,
        by_unit: &HashMap<UnitId, Vec<&'a Write>>,
        own: &'a Loop,
    ) -> Option<Self> {
        let (callees, written) = Default::default();
        let mut turn = Self { program, own, callees, written, acts: false };
        let mut writes: Vec<_> = program.writes[own.writes.clone()].iter().collect();
        let mut pending: Vec<_> = own.calls.clone().collect();
        let mut seen = pending.len();
        while let Some(id) = pending.pop() {
            let call = &program.calls[id];
            match (&calls.targets[id], builtins::row(program, call)) {
                (Target::Known(units), _) => {
                    for &unit in units.iter().filter(|&&unit| turn.callees.insert(unit)) {
                        seen += calls.by_unit[unit].len() + 1;
                        (seen <= MOST_CALLS).then_some(())?;
                        pending.extend(&calls.by_unit[unit]);
                        writes.extend(by_unit.get(&unit).into_iter().flatten());
                    }
                }
                (_, Some(row)) => turn.acts |= row.gives == Gives::Nothing,
                (_, None) => is_of_language(program.meaning(call.callee), &["Math.", "console."])
                    .then_some(())?,
            }
        }
        for write in writes {
            let TermKind::Member(_, key) = &program.terms[write.target].kind else { continue };
            let key = key.as_deref().filter(|key| !["vars", "lists"].contains(key))?;
            turn.acts |= !matches!(program.meaning(write.target), Meaning::Slot(..));
            turn.written.insert(key);
        }
        Some(turn)
    }

    /// Whether the term is sure to have the same value after each turn.
    fn cannot_change(&self, term: TermId) -> bool {
        let program = self.program;
        let is_steady = |row: &blocks::Row| row.is(Trait::ReadsOutside) || !self.acts;
        match (&program.terms[term].kind, program.meaning(term)) {
            (TermKind::Number(_) | TermKind::Text(_) | TermKind::Boolean(_), _) => true,
            (TermKind::Unary(_, operand), _) => self.cannot_change(*operand),
            (TermKind::Binary(_, left, right), _) => {
                self.cannot_change(*left) && self.cannot_change(*right)
            }
            (TermKind::Variable(_), Meaning::Slot(_, Store::Lists, _)) => false,
            (TermKind::Variable(local), _) => {
                program.variables[*local].values.iter().all(|&value| {
                    !self.own.terms.contains(&value)
                        && !self.callees.contains(&program.terms[value].unit)
                })
            }
            (TermKind::Member(..), Meaning::Slot(_, Store::Variables, key)) => {
                !self.written.contains(&**key)
            }
            (TermKind::Member(..), Meaning::Builtin(name)) => {
                blocks::member(name).is_some_and(is_steady)
            }
            (TermKind::Call(call), _) => {
                let call = &program.calls[*call];
                let is_pure = |row: &blocks::Row| match row.form {
                    blocks::Form::Function => {
                        row.name != "pickRandom" && !row.slots.contains(&blocks::Slot::List)
                    }
                    _ => is_steady(row) && row.gives != Gives::Value,
                };
                builtins::row(program, call).is_some_and(is_pure)
                    && call.arguments.iter().all(|it| self.cannot_change(it.value))
            }
            _ => false,
        }
    }
}

fn is_of_language(callee: &Meaning, prefixes: &[&str]) -> bool {
    matches!(callee, Meaning::Global(name) if prefixes.iter().any(|it| name.starts_with(it)))
}
