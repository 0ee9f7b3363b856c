//! Checks the variables that a method keeps in locals, as in `let { n } = this.vars; … this.vars.n = n`.
//! The compiler does that only where nothing else can see the variable until it is written back.

use std::collections::{HashMap, HashSet};

use indexmap::IndexMap;

use super::calls::Calls;
use super::program::{Meaning, Place, Program, TermId, TermKind, UnitId, VariableId};
use crate::call_graph::components;
use crate::diagnostic::{Code, Diagnostic};

struct Held<'a> {
    slot: &'a Meaning,
    load: TermId,
    /// Where the local is last written back.
    until: Place,
}

pub fn check(program: &Program, calls: &Calls) -> Vec<Diagnostic> {
    let mut held: IndexMap<VariableId, Held> = IndexMap::new();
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
            held.entry(local).or_insert(Held { slot, load, until }).until = until;
        }
    }
    if held.is_empty() {
        return Vec::new();
    }
    let uses = Uses::new(program, calls);

    let check = |held: &Held| {
        let (unit, from) = (program.terms[held.load].unit, program.terms[held.load].place);
        let is_meanwhile =
            |place: Place| from.span.hi <= place.span.lo && place.span.hi <= held.until.span.lo;
        let own = uses.within(unit, held.slot).iter().filter(|it| !write_backs.contains(it));
        let own = own.map(|&it| program.terms[it].place);
        let yields = program.units[unit].yields.iter().map(|it| it.place);
        let mut sights: Vec<_> =
            own.map(|it| (it, "it is used here")).chain(yields.map(|it| (it, YIELDS))).collect();
        for &id in calls.by_unit[unit].iter().filter(|&&id| is_meanwhile(program.calls[id].place)) {
            let place = program.calls[id].place;
            if calls.is_delegated(program, id) {
                sights.push((place, YIELDS));
            } else if uses.is_reached(calls.targets[id].units(), held.slot) {
                sights.push((place, "this call uses it"));
            }
        }
        let (place, sight) = sights.into_iter().filter(|it| is_meanwhile(it.0)).min()?;
        let message =
            format!("`{}` is out of date while a local stands in for it", program.code(held.until));
        let warning = Diagnostic::warning(Code::StaleLocal, message)
            .label(program.label(place, sight))
            .label(program.label(from, "copied to a local here"));
        Some(warning.hint("Use the variable itself throughout the method, in place of the local."))
    };
    held.values().filter_map(check).collect()
}

const YIELDS: &str = "other scripts may run here";

/// Where each variable is used.
struct Uses<'a> {
    calls: &'a Calls,
    terms: HashMap<(UnitId, &'a Meaning), Vec<TermId>>,
    /// By unit: its place in an order in which no unit calls one that comes later.
    ranks: Vec<usize>,
    /// The lowest rank of a unit that uses each variable.
    lowest: HashMap<&'a Meaning, usize>,
}

impl<'a> Uses<'a> {
    fn new(program: &'a Program, calls: &'a Calls) -> Self {
        let targets = program.calls.iter().zip(&calls.targets);
        let edges = targets.flat_map(|(call, it)| it.units().iter().map(|&unit| (call.unit, unit)));
        let mut ranks = vec![0; program.units.len()];
        for (rank, members) in components(ranks.len(), edges).into_iter().enumerate() {
            members.into_iter().for_each(|unit| ranks[unit] = rank);
        }
        let mut uses = Self { calls, terms: HashMap::new(), ranks, lowest: HashMap::new() };
        for (id, term) in program.terms.iter().enumerate() {
            if let (TermKind::Member(..), slot @ Meaning::Slot(..)) =
                (&term.kind, program.meaning(id))
            {
                uses.terms.entry((term.unit, slot)).or_default().push(id);
                let lowest = uses.lowest.entry(slot).or_insert(usize::MAX);
                *lowest = uses.ranks[term.unit].min(*lowest);
            }
        }
        uses
    }

    fn within(&self, unit: UnitId, slot: &'a Meaning) -> &[TermId] {
        self.terms.get(&(unit, slot)).map_or(&[], Vec::as_slice)
    }

    /// Whether one of `units` uses the variable, or calls one that does. The ranks keep the search
    /// from going down a long chain of calls for each variable.
    fn is_reached(&self, units: &[UnitId], slot: &'a Meaning) -> bool {
        let lowest = self.lowest.get(slot).copied().unwrap_or(usize::MAX);
        let (mut pending, mut seen) = (units.to_vec(), HashSet::new());
        while let Some(unit) = pending.pop() {
            if !self.within(unit, slot).is_empty() {
                return true;
            } else if self.ranks[unit] >= lowest && seen.insert(unit) {
                let calls = self.calls.by_unit[unit].iter();
                pending.extend(calls.flat_map(|&call| self.calls.targets[call].units()));
            }
        }
        false
    }
}
