//! Checks the variables that a method keeps in locals, as in `let { n } = this.vars; … this.vars.n = n`.
//! The compiler does that only where nothing else can see the variable until it is written back.

use std::collections::{HashMap, HashSet};

use super::calls::Calls;
use super::program::{Meaning, Place, Program, TermId, TermKind, UnitId, VariableId};
use crate::diagnostic::Diagnostic;

struct Held<'a> {
    local: VariableId,
    slot: &'a Meaning,
    load: TermId,
    /// The end of its last write-back.
    until: Place,
}

pub fn check(program: &Program, calls: &Calls) -> Vec<Diagnostic> {
    let mut held: Vec<Held> = Vec::new();
    let mut write_backs = HashSet::new();
    for write in &program.writes {
        let TermKind::Variable(local) = program.terms[write.value].kind else { continue };
        let slot = program.meaning(write.target);
        let Some(&load) = program.variables[local].values.first() else { continue };
        if matches!(slot, Meaning::Slot(..))
            && program.meaning(load) == slot
            && program.variables[local].values.len() > 1
        {
            write_backs.insert(write.target);
            let until = program.terms[write.target].place;
            match held.iter_mut().rev().find(|it| it.local == local) {
                Some(known) => known.until = until,
                None => held.push(Held { local, slot, load, until }),
            }
        }
    }
    let mut uses: HashMap<UnitId, Vec<TermId>> = HashMap::new();
    for (id, term) in program.terms.iter().enumerate() {
        if matches!((&term.kind, program.meaning(id)), (TermKind::Member(..), Meaning::Slot(..))) {
            uses.entry(term.unit).or_default().push(id);
        }
    }

    let check = |held: &Held| {
        let (unit, from) = (program.terms[held.load].unit, program.terms[held.load].place);
        let is_meanwhile =
            |place: Place| from.span.hi <= place.span.lo && place.span.hi <= held.until.span.lo;
        let uses_in = |unit| {
            uses.get(&unit)
                .into_iter()
                .flatten()
                .copied()
                .filter(|&it| program.meaning(it) == held.slot)
        };
        let own =
            uses_in(unit).filter(|it| !write_backs.contains(it)).map(|it| program.terms[it].place);
        let yields = program.units[unit].yields.iter().map(|it| it.place);
        let mut sights: Vec<_> =
            own.map(|it| (it, "it is used here")).chain(yields.map(|it| (it, YIELDS))).collect();
        for &id in &calls.by_unit[unit] {
            let call = &program.calls[id];
            let mut callees = calls.reachable(id).flat_map(|it| calls.targets[it].units());
            if calls.is_delegated(program, id) {
                sights.push((call.place, YIELDS));
            } else if callees.any(|&callee| uses_in(callee).next().is_some()) {
                sights.push((call.place, "this call uses it"));
            }
        }
        let (place, sight) = sights.into_iter().filter(|it| is_meanwhile(it.0)).min()?;
        let message =
            format!("`{}` is out of date while a local stands in for it", program.code(held.until));
        let warning = Diagnostic::warning("StaleLocal", message)
            .label(program.label(place, sight))
            .label(program.label(from, "copied to a local here"));
        Some(warning.hint("Use the variable itself throughout the method, in place of the local."))
    };
    held.iter().filter_map(check).collect()
}

const YIELDS: &str = "other scripts may run here";
