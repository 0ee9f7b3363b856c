//! Works out from a call graph in which modes each procedure runs, which are generators, and which
//! calls need `recurse`. It is given a plain table, which blocks and edited JavaScript both fill.

use std::collections::HashMap;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::diagnostic::Decline;

/// Before it enters a custom block, Scratch looks for a call of the same block among this many frames
/// under the call. A call inside this many C blocks is therefore never taken for a recursion.
pub const WINDOW: usize = 6;

pub type ProcedureId = usize;

/// A script or a custom block.
#[derive(Clone, Debug, Default)]
pub struct Procedure {
    /// The modes in which it is started from outside the table: `PACED` for a script.
    pub started: Modes,
    pub warp: bool,
    /// A warp block that falls back to its caller's mode part of the way through.
    pub leaves_warp: bool,
    pub pauses: Vec<Pause>,
    pub calls: Vec<Call>,
}

#[derive(Clone, Copy, Debug)]
pub struct Pause {
    pub kind: PauseKind,
    /// Whether it comes after the point at which the procedure may leave warp mode.
    pub after_leaving: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PauseKind {
    /// The end of a loop's turn, which is no pause in warp mode.
    Turn,
    /// The end of a turn in a loop that polls. Such a loop yields now and then in warp mode too.
    Poll,
    Wait,
}

#[derive(Clone, Copy, Debug)]
pub struct Call {
    pub callee: ProcedureId,
    /// How many C blocks are round it.
    pub depth: usize,
    pub after_leaving: bool,
}

/// The modes in which some code may run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modes {
    /// With screen refresh.
    pub paced: bool,
    pub warp: bool,
}

impl Modes {
    pub const NEVER: Self = Self { paced: false, warp: false };
    pub const PACED: Self = Self { paced: true, warp: false };
    pub const WARP: Self = Self { paced: false, warp: true };
    pub const EITHER: Self = Self { paced: true, warp: true };

    fn or(self, other: Self) -> Self {
        Self { paced: self.paced || other.paced, warp: self.warp || other.warp }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallForm {
    /// `this.f()`
    Direct,
    /// `this.withoutRefresh(this.f())`
    WithoutRefresh,
    /// `yield* this.f()`, with `this.f` wrapped in `this.warp` and then in `this.recurse` as needed.
    Yielding { warp: bool, recurse: bool },
}

#[derive(Clone, Debug, Default)]
pub struct Facts {
    /// The modes in which it is entered.
    pub entered: Modes,
    /// Why it is a generator, or `None` for a plain method.
    pub yields: Option<Decline>,
    /// Whether it may yield even in warp mode.
    pub waits: bool,
    /// An index into [`Plan::cycles`].
    pub cycle: Option<usize>,
    /// Whether it can come to call itself, in any mode.
    pub is_recursive: bool,
    /// One for each of its calls.
    pub forms: Vec<CallForm>,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub procedures: Vec<Facts>,
    /// The members of each recursion that needs `recurse`.
    pub cycles: Vec<Vec<ProcedureId>>,
}

impl Procedure {
    /// The modes at a place in its body.
    pub fn modes(&self, entered: Modes, after_leaving: bool) -> Modes {
        match (self.warp, after_leaving) {
            (false, _) => entered,
            (true, false) => Modes::WARP,
            (true, true) => entered.or(Modes::WARP),
        }
    }
}

/// Strongly connected components, callees before their callers.
pub fn components(
    count: usize,
    edges: impl IntoIterator<Item = (usize, usize)>,
) -> Vec<Vec<ProcedureId>> {
    let mut graph = DiGraph::<(), ()>::with_capacity(count, 0);
    let nodes: Vec<NodeIndex> = (0..count).map(|_| graph.add_node(())).collect();
    graph.extend_with_edges(edges.into_iter().map(|(from, to)| (nodes[from], nodes[to])));
    let members = |component: Vec<NodeIndex>| {
        let mut members: Vec<_> = component.into_iter().map(NodeIndex::index).collect();
        members.sort_unstable();
        members
    };
    kosaraju_scc(&graph).into_iter().map(members).collect()
}

pub fn plan(table: &[Procedure]) -> Plan {
    let facts = entry_modes(table).into_iter().map(|entered| Facts { entered, ..Facts::default() });
    let mut planner =
        Planner { table, plan: Plan { procedures: facts.collect(), cycles: Vec::new() } };
    planner.find_waits();
    planner.find_generators();
    planner.choose_forms();
    planner.plan
}

/// Makes every procedure a generator and every call a `yield*`, which is right in any mode.
pub fn plan_without_optimizing(table: &[Procedure]) -> Plan {
    let yields = Some(Decline::NoOptimize);
    let facts = Facts { entered: Modes::EITHER, yields, waits: true, ..Facts::default() };
    let mut plan = Plan { procedures: vec![facts; table.len()], cycles: Vec::new() };
    for members in components(table.len(), all_edges(table)) {
        if is_cycle(table, &members, |_, _| true) {
            members.iter().for_each(|&id| plan.procedures[id].cycle = Some(plan.cycles.len()));
            plan.cycles.push(members);
        }
    }
    for (id, procedure) in table.iter().enumerate() {
        let form = |&Call { callee, .. }: &Call| CallForm::Yielding {
            warp: table[callee].warp,
            recurse: plan.procedures[callee].cycle.is_some(),
        };
        plan.procedures[id].forms = procedure.calls.iter().map(form).collect();
    }
    plan
}

fn all_edges(table: &[Procedure]) -> impl Iterator<Item = (usize, usize)> {
    let calls = |(id, procedure): (usize, &Procedure)| {
        procedure.calls.iter().map(move |call| (id, call.callee)).collect::<Vec<_>>()
    };
    table.iter().enumerate().flat_map(calls)
}

fn is_cycle(table: &[Procedure], members: &[usize], counts: impl Fn(usize, &Call) -> bool) -> bool {
    let &[only] = members else { return true };
    table[only].calls.iter().any(|call| call.callee == only && counts(only, call))
}

fn entry_modes(table: &[Procedure]) -> Vec<Modes> {
    let mut entered: Vec<Modes> = table.iter().map(|procedure| procedure.started).collect();
    let spread = |entered: &mut Vec<Modes>, mut pending: Vec<usize>, is_settled: &[bool]| {
        while let Some(id) = pending.pop() {
            for call in table[id].calls.iter().filter(|call| !is_settled[call.callee]) {
                let modes =
                    entered[call.callee].or(table[id].modes(entered[id], call.after_leaving));
                if std::mem::replace(&mut entered[call.callee], modes) != modes {
                    pending.push(call.callee);
                }
            }
        }
    };
    let roots = (0..table.len()).filter(|&id| entered[id] != Modes::NEVER).collect();
    spread(&mut entered, roots, &vec![false; table.len()]);

    // A procedure that nothing calls is planned as if a script called it. Its calls do not change
    // the modes of the procedures that do run, which would make those slower.
    let is_live: Vec<bool> = entered.iter().map(|&modes| modes != Modes::NEVER).collect();
    for id in components(table.len(), all_edges(table)).into_iter().rev().flatten() {
        if entered[id] == Modes::NEVER {
            entered[id] = Modes::PACED;
            spread(&mut entered, vec![id], &is_live);
        }
    }
    entered
}

struct Planner<'a> {
    table: &'a [Procedure],
    plan: Plan,
}

impl Planner<'_> {
    fn modes(&self, id: ProcedureId, after_leaving: bool) -> Modes {
        self.table[id].modes(self.plan.procedures[id].entered, after_leaving)
    }

    fn is_paced(&self, caller: ProcedureId, call: &Call) -> bool {
        self.modes(caller, call.after_leaving).paced
    }

    fn own_reason(&self, id: ProcedureId) -> Option<Decline> {
        let has = |test: &dyn Fn(PauseKind, Modes) -> bool| {
            let mut pauses = self.table[id].pauses.iter();
            pauses.any(|pause| test(pause.kind, self.modes(id, pause.after_leaving)))
        };
        if has(&|kind, _| kind == PauseKind::Wait) {
            Some(Decline::Waits)
        } else if has(&|kind, modes| kind == PauseKind::Poll && modes.warp) {
            Some(Decline::PollingLoop)
        } else {
            has(&|_, modes| modes.paced).then_some(Decline::PacedLoop)
        }
    }

    fn find_waits(&mut self) {
        let table = self.table;
        for members in components(table.len(), all_edges(table)) {
            for &id in &members {
                self.plan.procedures[id].yields = self.own_reason(id);
            }
            let facts = &mut self.plan.procedures;
            let waits = members.iter().any(|&id| {
                matches!(facts[id].yields, Some(Decline::Waits | Decline::PollingLoop))
                    || table[id].calls.iter().any(|call| facts[call.callee].waits)
            });
            let is_recursive = is_cycle(table, &members, |_, _| true);
            for &id in &members {
                let facts = &mut facts[id];
                (facts.waits, facts.is_recursive) = (waits, is_recursive);
                facts.yields = facts.yields.or(waits.then_some(Decline::CallsGenerator));
            }
        }
    }

    /// Goes through the graph of the calls that may run with screen refresh.
    fn find_generators(&mut self) {
        let table = self.table;
        let mut edges = Vec::new();
        for (id, procedure) in table.iter().enumerate() {
            let paced = procedure.calls.iter().filter(|call| self.is_paced(id, call));
            edges.extend(paced.map(|call| (id, call.callee)));
        }
        for members in components(table.len(), edges) {
            for &id in &members {
                let mut paced = table[id].calls.iter().filter(|call| self.is_paced(id, call));
                if paced.any(|call| self.plan.procedures[call.callee].yields.is_some()) {
                    self.plan.procedures[id].yields.get_or_insert(Decline::CallsGenerator);
                }
            }
            let yields = |&id: &usize| self.plan.procedures[id].yields.is_some();
            if is_cycle(table, &members, |id, call| self.is_paced(id, call))
                && (members.iter().any(yields)
                    || members.iter().any(|&id| self.is_seen(id, &members)))
            {
                for &id in &members {
                    let facts = &mut self.plan.procedures[id];
                    facts.yields.get_or_insert(Decline::PacedRecursion);
                    facts.cycle = Some(self.plan.cycles.len());
                }
                self.plan.cycles.push(members);
            }
        }
    }

    /// Whether a call of `start` can find an earlier one among the frames that Scratch looks at.
    fn is_seen(&self, start: ProcedureId, members: &[ProcedureId]) -> bool {
        let mut nearest = HashMap::new();
        let mut pending = vec![(start, 0)];
        while let Some((id, frames)) = pending.pop() {
            for call in self.table[id].calls.iter().filter(|call| self.is_paced(id, call)) {
                let frames = frames + call.depth + 1;
                if frames > WINDOW || members.binary_search(&call.callee).is_err() {
                    continue;
                } else if call.callee == start {
                    return true;
                } else if nearest.get(&call.callee).is_none_or(|&known| frames < known) {
                    nearest.insert(call.callee, frames);
                    pending.push((call.callee, frames));
                }
            }
        }
        false
    }

    fn choose_forms(&mut self) {
        for (id, procedure) in self.table.iter().enumerate() {
            let form = |call: &Call| {
                let (callee, facts) =
                    (&self.table[call.callee], &self.plan.procedures[call.callee]);
                let is_paced = self.is_paced(id, call);
                if facts.yields.is_none() {
                    CallForm::Direct
                } else if !is_paced && !facts.waits {
                    CallForm::WithoutRefresh
                } else {
                    let warp = callee.warp && (is_paced || callee.leaves_warp);
                    CallForm::Yielding { warp, recurse: is_paced && facts.cycle.is_some() }
                }
            };
            self.plan.procedures[id].forms = procedure.calls.iter().map(form).collect();
        }
    }
}

/// The runtime cannot import the constant, and asking wasm for it would slow down every call.
#[test]
fn the_runtime_looks_at_as_many_frames() {
    let thread = include_str!("../../runtime-js/engine/thread.js");
    assert!(thread.contains(&format!("const WINDOW = {WINDOW};")));
}
