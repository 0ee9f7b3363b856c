//! Fills the table that the analysis of calls takes, as the blocks' front end does.

use swc_common::BytePos;

use super::targets::Target;
use super::{Form, is_block};
use crate::call_graph::{self, Modes, Pause, PauseKind, Procedure, ProcedureId, WINDOW};
use crate::edited::program::{
    Call, Meaning, Program, TermId, TermKind, UnitId, UnitKind, Usage, Yield,
};

/// Its first procedures are the program's units.
pub struct Table {
    pub procedures: Vec<Procedure>,
    /// By call: where it is among its unit's calls, once for each unit that it may reach.
    pub sites: Vec<Vec<usize>>,
    /// By unit: where it may leave warp mode.
    leaving: Vec<Option<BytePos>>,
}

impl Table {
    pub fn new(
        program: &Program,
        targets: &[Target],
        is_fixed: &[bool],
        handed_on: &[(TermId, UnitId)],
    ) -> Self {
        let mut leaving = vec![None; program.units.len()];
        for call in program.calls.iter().filter(|call| is_builtin(program, call, "leaveWarp")) {
            leaving[call.unit].get_or_insert(call.statement_end);
        }
        let procedure = |id: UnitId| {
            let unit = &program.units[id];
            let is_root =
                matches!(unit.kind, UnitKind::Module | UnitKind::Script | UnitKind::Fixed);
            let is_warp = unit.has_tag("@warp") && is_block(program, id);
            Procedure {
                started: if is_root { Modes::PACED } else { Modes::NEVER },
                // What can never yield runs to its end, as in warp mode.
                warp: is_warp || is_fixed[id],
                leaves_warp: is_warp && leaving[id].is_some(),
                ..Procedure::default()
            }
        };
        let procedures = (0..program.units.len()).map(procedure).collect();
        let mut table = Self { procedures, sites: Vec::new(), leaving };
        for (id, unit) in program.units.iter().enumerate() {
            for it in &unit.yields {
                table.pause(id, it.place.span.lo, pause_kind(program, it));
            }
        }
        for (call, target) in program.calls.iter().zip(targets) {
            let sites = table.call(program, call, target);
            table.sites.push(sites);
        }
        table.link_values(program, handed_on);
        table
    }

    fn is_after_leaving(&self, unit: UnitId, position: BytePos) -> bool {
        self.leaving[unit].is_some_and(|leaving| position >= leaving)
    }

    fn pause(&mut self, unit: UnitId, position: BytePos, kind: PauseKind) {
        let after_leaving = self.is_after_leaving(unit, position);
        self.procedures[unit].pauses.push(Pause { kind, after_leaving });
    }

    fn edge(
        &mut self,
        unit: UnitId,
        position: BytePos,
        callee: ProcedureId,
        depth: usize,
    ) -> usize {
        let after_leaving = self.is_after_leaving(unit, position);
        self.procedures[unit].calls.push(call_graph::Call { callee, depth, after_leaving });
        self.procedures[unit].calls.len() - 1
    }

    fn call(&mut self, program: &Program, call: &Call, target: &Target) -> Vec<usize> {
        let (position, written) = (call.place.span.lo, Form::written(program, call));
        let is_delegated = matches!(call.usage, Usage::Delegated(_));
        match target {
            Target::Known(_) => {}
            Target::Steps if is_delegated || call.usage == Usage::Discarded => {
                let polls = is_builtin(program, call, "waitUntil");
                self.pause(
                    call.unit,
                    position,
                    if polls { PauseKind::Poll } else { PauseKind::Wait },
                );
            }
            _ if is_delegated => self.pause(call.unit, position, PauseKind::Wait),
            _ => return Vec::new(),
        }
        let is_known = matches!(target, Target::Known(_));
        let callees =
            target.units().iter().filter(|&&it| is_known || program.units[it].is_generator);
        let site = |&callee: &UnitId| {
            let is_counted = is_block(program, call.unit) || is_block(program, callee);
            let depth = if is_counted { call.depth } else { WINDOW };
            let asks_for_warp =
                matches!(written, Form::Finished | Form::Delegated { warp: true, .. });
            let callee = if asks_for_warp && !self.procedures[callee].warp {
                self.in_warp(callee)
            } else {
                callee
            };
            self.edge(call.unit, position, callee, depth)
        };
        callees.map(site).collect()
    }

    /// A stand-in for a call that its author has put in warp mode.
    fn in_warp(&mut self, callee: UnitId) -> ProcedureId {
        let calls = vec![call_graph::Call { callee, depth: 0, after_leaving: false }];
        self.procedures.push(Procedure { warp: true, calls, ..Procedure::default() });
        self.procedures.len() - 1
    }

    /// A generator that is handed on counts as called there. A lambda's frame is that of a C block.
    fn link_values(&mut self, program: &Program, handed_on: &[(TermId, UnitId)]) {
        for &(term, id) in handed_on {
            let (unit, term) = (&program.units[id], &program.terms[term]);
            if !unit.is_generator || unit.kind == UnitKind::Script {
                continue;
            }
            match unit.parent.filter(|_| unit.is_nested()) {
                // One that calls nothing can be in no cycle, and may only be an iterator.
                Some(_) if self.procedures[id].calls.is_empty() => {}
                Some((parent, depth)) => _ = self.edge(parent, unit.place.span.lo, id, depth),
                None if program.units[term.unit].is_generator => {
                    self.edge(term.unit, term.place.span.lo, id, 0);
                }
                None => self.procedures[id].started = Modes::PACED,
            }
        }
    }
}

fn is_builtin(program: &Program, call: &Call, name: &str) -> bool {
    matches!(program.meaning(call.callee), Meaning::Builtin(called) if called == name)
}

pub fn pause_kind(program: &Program, it: &Yield) -> PauseKind {
    let call = |term: TermId| match program.terms[term].kind {
        TermKind::Call(call) => Some(&program.calls[call]),
        _ => None,
    };
    // `const turn = this.countTurns(); … yield turn();`
    let counts_turns = |value| {
        let TermKind::Variable(turn) = program.terms[call(value)?.callee].kind else { return None };
        Some(is_builtin(program, call(*program.variables[turn].values.first()?)?, "countTurns"))
    };
    match it.value {
        None if !it.delegates => PauseKind::Turn,
        Some(value) if counts_turns(value) == Some(true) => PauseKind::Poll,
        _ => PauseKind::Wait,
    }
}
