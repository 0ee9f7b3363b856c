//! Decides which functions have to be generators, and the form that each call has to take.
//!
//! The plan comes from the analysis that serves blocks. This module also keeps what the author
//! wrote: a generator stays one, and a form that is correct stays as its author wrote it.

mod table;
mod targets;

use self::table::Table;
pub use self::targets::Target;
use super::program::{Call, CallId, Program, Shape, UnitId, UnitKind, Usage};
use crate::call_graph::{self, CallForm, Plan, Procedure};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `this.f()`
    Bare,
    /// `this.withoutRefresh(this.f())`
    Finished,
    /// `yield* this.f()`, with `this.f` in `this.warp`, and that in `this.recurse` at some depth.
    Delegated { warp: bool, recurse: Option<usize> },
}

pub struct Calls {
    /// By call.
    pub targets: Vec<Target>,
    /// By call. `None` leaves it as it is.
    pub wanted: Vec<Option<Form>>,
    /// By unit: whether it is a generator, or has to become one.
    pub yields: Vec<bool>,
    /// By unit: whether it must stay a plain function, because it cannot take a `*` or because some of
    /// its callers are unknown.
    pub is_fixed: Vec<bool>,
    pub table: Vec<Procedure>,
    pub plan: Plan,
    /// The calls that each unit makes.
    pub by_unit: Vec<Vec<CallId>>,
    /// The calls that may reach each unit.
    callers: Vec<Vec<CallId>>,
    sites: Vec<Vec<usize>>,
}

const YIELDING: Form = Form::Delegated { warp: false, recurse: None };

/// Whether a unit is a custom block, and so has a frame in Scratch.
pub fn is_block(program: &Program, unit: UnitId) -> bool {
    let unit = &program.units[unit];
    unit.kind == UnitKind::Method && unit.class.is_some_and(|it| program.classes[it].is_sprite)
}

/// The C blocks round a call in its script or method. A lambda counts as one, where it is written.
pub fn depth(program: &Program, call: &Call) -> usize {
    let lambdas = program.enclosing(call.unit).map(|unit| &program.units[unit]);
    let lambdas = lambdas.take_while(|unit| unit.is_nested()).filter_map(|unit| unit.parent);
    call.depth + lambdas.map(|(_, depth)| depth + 1).sum::<usize>()
}

impl Form {
    pub fn written(program: &Program, call: &Call) -> Self {
        match (call.usage, call.shape) {
            (Usage::Finished(_), _) => Self::Finished,
            (Usage::Delegated(_), Shape::Wrapped { depth, warp, .. }) => {
                let whole = |number: &f64| number.fract() == 0.0 && *number >= 0.0;
                let count =
                    |it| program.number(it).filter(whole).map_or(usize::MAX, |it| it as usize);
                Self::Delegated { warp, recurse: depth.map(count) }
            }
            (Usage::Delegated(_), _) => YIELDING,
            _ => Self::Bare,
        }
    }
}

impl Calls {
    pub fn analyze(program: &Program) -> Self {
        let finder = targets::Finder::new(program);
        let targets: Vec<_> = program.calls.iter().map(|call| finder.target(call)).collect();
        let handed_on = targets::handed_on(program);
        let mut is_fixed: Vec<_> = program.units.iter().map(|unit| unit.star.is_none()).collect();
        for &(_, unit) in &handed_on {
            is_fixed[unit] |= program.units[unit].kind != UnitKind::Script;
        }
        for (is_fixed, unit) in is_fixed.iter_mut().zip(&program.units) {
            *is_fixed &= !unit.is_generator;
        }

        let Table { procedures: table, sites, .. } =
            Table::new(program, &targets, &is_fixed, &handed_on);
        let plan = call_graph::plan(&table);
        let yields = |id: UnitId| {
            let unit = &program.units[id];
            let must = !unit.yields.is_empty()
                || plan.procedures[id].yields.is_some() && is_block(program, id);
            unit.is_generator || must && !is_fixed[id]
        };
        let yields = (0..program.units.len()).map(yields).collect();
        let wanted = vec![None; program.calls.len()];
        let mut by_unit = vec![Vec::new(); program.units.len()];
        program.calls.iter().enumerate().for_each(|(id, call)| by_unit[call.unit].push(id));
        let mut callers = vec![Vec::new(); program.units.len()];
        for (id, target) in targets.iter().enumerate() {
            target.units().iter().for_each(|&unit| callers[unit].push(id));
        }
        let mut calls =
            Self { targets, wanted, yields, is_fixed, table, plan, by_unit, callers, sites };
        if !calls.is_unoptimized(program) {
            calls.choose(program);
        }
        calls
    }

    /// Whether a call has `yield*` before it, or will have.
    pub fn is_delegated(&self, program: &Program, id: CallId) -> bool {
        let form = self.wanted[id].unwrap_or_else(|| Form::written(program, &program.calls[id]));
        matches!(form, Form::Delegated { .. })
    }

    /// By call: whether `is_wanted` accepts the call itself, or any that it may lead to.
    pub fn leading_to(&self, program: &Program, is_wanted: impl Fn(&Call) -> bool) -> Vec<bool> {
        let mut leads: Vec<_> = program.calls.iter().map(is_wanted).collect();
        let mut pending: Vec<_> = (0..leads.len()).filter(|&call| leads[call]).collect();
        let mut is_reached = vec![false; program.units.len()];
        while let Some(call) = pending.pop() {
            let unit = program.calls[call].unit;
            if !std::mem::replace(&mut is_reached[unit], true) {
                self.callers[unit].iter().for_each(|&caller| leads[caller] = true);
                pending.extend(&self.callers[unit]);
            }
        }
        leads
    }

    /// Whether everything is in the general form that `--no-optimize` writes, which is always right.
    fn is_unoptimized(&self, program: &Program) -> bool {
        let is_routine = |id| is_block(program, id) || program.units[id].kind == UnitKind::Script;
        if (0..program.units.len()).any(|id| is_routine(id) && !program.units[id].is_generator) {
            return false;
        }
        let plan = call_graph::plan_without_optimizing(&self.table);
        program.calls.iter().enumerate().all(|(id, call)| {
            let written = Form::written(program, call);
            match (&self.targets[id], &self.sites[id][..]) {
                (Target::Known(_), &[site]) => {
                    written == planned(plan.procedures[call.unit].forms[site], depth(program, call))
                }
                (Target::Steps, _) => written == YIELDING && program.units[call.unit].is_generator,
                (target, _) => *target == Target::Outside,
            }
        })
    }

    /// Chooses each call's form. When a unit comes to yield, the calls of it are looked at again.
    fn choose(&mut self, program: &Program) {
        let mut pending: Vec<_> = (0..program.calls.len()).collect();
        while let Some(id) = pending.pop() {
            let call = &program.calls[id];
            self.wanted[id] = self.form(program, id, call);
            let caller = self.is_delegated(program, id).then_some(call.unit);
            // A call has one form, whichever of a method and its overrides it reaches.
            let callees = match &self.targets[id] {
                Target::Known(units) if units.iter().any(|&unit| self.yields[unit]) => &units[..],
                _ => &[],
            };
            for unit in caller.into_iter().chain(callees.iter().copied()) {
                if !self.is_fixed[unit] && !std::mem::replace(&mut self.yields[unit], true) {
                    pending.extend(&self.callers[unit]);
                }
            }
        }
    }

    fn form(&self, program: &Program, id: CallId, call: &Call) -> Option<Form> {
        let written = Form::written(program, call);
        let forms = self.sites[id].iter().map(|&site| self.plan.procedures[call.unit].forms[site]);
        let rank = |form: &CallForm| match *form {
            CallForm::Direct => (0, false, false),
            CallForm::WithoutRefresh => (1, false, false),
            CallForm::Yielding { warp, recurse } => (2, recurse, warp),
        };
        let plan =
            planned(forms.max_by_key(rank).unwrap_or(CallForm::Direct), depth(program, call));
        let kept_warp = matches!(call.shape, Shape::Wrapped { warp: true, .. });
        let callees = self.targets[id].units();
        match &self.targets[id] {
            Target::Outside => return None,
            Target::Steps => return (call.usage == Usage::Discarded).then_some(YIELDING),
            Target::Unresolved(_) => {
                let are_blocks = callees.iter().all(|&unit| is_block(program, unit));
                let recurse =
                    if let Form::Delegated { recurse, .. } = plan { recurse } else { None };
                let is_delegated = matches!(written, Form::Delegated { .. });
                return (is_delegated && are_blocks)
                    .then_some(Form::Delegated { warp: kept_warp, recurse });
            }
            Target::Known(_) if callees.iter().all(|&unit| !self.yields[unit]) => {
                return Some(Form::Bare);
            }
            Target::Known(_) => {}
        }

        let callee = callees[0];
        if !is_block(program, callee) {
            return Some(if written == Form::Finished { written } else { YIELDING });
        }
        if let Form::Delegated { warp, recurse } = plan {
            return Some(Form::Delegated { warp: warp || kept_warp, recurse });
        }
        // Nothing gives way in this call, so any form will do that keeps the callee in its mode.
        let site = self.table[call.unit].calls[self.sites[id][0]];
        let modes = self.table[call.unit]
            .modes(self.plan.procedures[call.unit].entered, site.after_leaving);
        let enters_warp = self.table[callee].warp && (modes.paced || self.is_fixed[call.unit]);
        Some(match written {
            Form::Finished => written,
            Form::Delegated { .. } if kept_warp || !enters_warp => {
                Form::Delegated { warp: kept_warp, recurse: None }
            }
            _ if enters_warp || !modes.paced && !self.is_fixed[call.unit] => Form::Finished,
            _ => YIELDING,
        })
    }
}

fn planned(form: CallForm, depth: usize) -> Form {
    match form {
        CallForm::Direct => Form::Bare,
        CallForm::WithoutRefresh => Form::Finished,
        CallForm::Yielding { warp, recurse } => {
            Form::Delegated { warp, recurse: recurse.then_some(depth) }
        }
    }
}
