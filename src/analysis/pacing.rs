//! Where a program of blocks yields. It fills the table of `calls`, and reads the plan back.

use std::collections::HashMap;

use super::Subject;
use super::calls::{self, Call, CallForm, Modes, Pause, PauseKind, Plan, Procedure};
use super::effects::Effects;
use super::endings::Endings;
use super::loops::{Loops, Patience};
use crate::ir::{Action, Expr, ExprId, Op, RoutineId, Stmt, StmtId, Timing};
use crate::library::Form;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Site {
    Stmt(StmtId),
    Expr(ExprId),
}

pub struct Pacing {
    /// By routine, as is the plan.
    pub table: Vec<Procedure>,
    pub plan: Plan,
    /// Where each call is in the table.
    sites: HashMap<Site, (RoutineId, usize), fnv::FnvBuildHasher>,
    /// By statement.
    modes: Vec<Modes>,
    patience: Vec<Patience>,
}

/// A call as it is emitted.
#[derive(Clone, Copy)]
pub struct PlannedCall {
    pub form: CallForm,
    pub depth: usize,
}

impl Pacing {
    pub fn new(subject: Subject, effects: &[Effects], endings: &Endings) -> Self {
        let program = subject.program;
        let mut pacing = Self {
            table: Vec::new(),
            plan: Plan::default(),
            sites: HashMap::default(),
            modes: vec![Modes::NEVER; program.stmt_count],
            patience: vec![Patience::Endless; program.stmt_count],
        };
        let loops = Loops::new(subject, effects);
        let mut places = Vec::new();
        for (id, routine) in program.routines.iter().enumerate() {
            let leaving_point = endings.leaving_point(routine);
            pacing.table.push(Procedure {
                started: match routine.custom() {
                    None => Modes::PACED,
                    Some(custom) if custom.is_open => Modes::EITHER,
                    Some(_) => Modes::NEVER,
                },
                warp: routine.is_warp(),
                leaves_warp: leaving_point.is_some(),
                ..Procedure::default()
            });
            for (index, stmt) in routine.body.iter().enumerate() {
                let after_leaving = leaving_point.is_some_and(|point| index > point);
                let (pacing, loops, places) = (&mut pacing, &loops, &mut places);
                Survey { subject, pacing, loops, places, id, after_leaving }.stmt(stmt, 0);
            }
        }
        let optimize = !subject.options.no_optimize;
        let plan = if optimize { calls::plan } else { calls::plan_without_optimizing };
        pacing.plan = plan(&pacing.table);
        for (stmt, id, after_leaving) in places {
            let modes = pacing.table[id].modes(pacing.plan.procedures[id].entered, after_leaving);
            pacing.modes[stmt] = if optimize { modes } else { Modes::EITHER };
        }
        pacing
    }

    pub fn is_generator(&self, routine: RoutineId) -> bool {
        self.plan.procedures[routine].yields.is_some()
    }

    pub fn modes(&self, stmt: &Stmt) -> Modes {
        self.modes[stmt.id]
    }

    /// How long a loop runs in warp mode before it gives way.
    pub fn patience(&self, stmt: &Stmt) -> Patience {
        if self.modes(stmt).warp { self.patience[stmt.id] } else { Patience::Endless }
    }

    /// Whether other scripts may run between two turns of a loop.
    pub fn yields_each_turn(&self, stmt: &Stmt) -> bool {
        has_next_turn(stmt) && (self.modes(stmt).paced || self.patience(stmt) != Patience::Endless)
    }

    pub fn call_in_stmt(&self, stmt: &Stmt) -> PlannedCall {
        self.call(Site::Stmt(stmt.id))
    }

    pub fn call_in_expr(&self, expr: &Expr) -> PlannedCall {
        self.call(Site::Expr(expr.id))
    }

    fn call(&self, site: Site) -> PlannedCall {
        let (id, index) = self.sites[&site];
        let depth = self.table[id].calls[index].depth;
        PlannedCall { form: self.plan.procedures[id].forms[index], depth }
    }
}

fn has_next_turn(stmt: &Stmt) -> bool {
    !stmt.bodies[0].last().is_some_and(|last| matches!(last.action, Action::Return))
}

/// Enters one top-level statement of a routine in the table.
struct Survey<'a> {
    subject: Subject<'a>,
    pacing: &'a mut Pacing,
    loops: &'a Loops<'a>,
    places: &'a mut Vec<(StmtId, RoutineId, bool)>,
    id: RoutineId,
    after_leaving: bool,
}

impl Survey<'_> {
    fn stmt(&mut self, stmt: &Stmt, depth: usize) {
        self.places.push((stmt.id, self.id, self.after_leaving));
        stmt.each_expr(&mut |expr| match expr.op {
            Op::Call(callee) => self.call(Site::Expr(expr.id), callee, depth),
            Op::Library(block) if self.subject.libraries[block].form != Form::Plain => {
                self.pause(PauseKind::Wait);
            }
            _ => {}
        });
        match stmt.action {
            Action::Call(callee) => self.call(Site::Stmt(stmt.id), callee, depth),
            Action::WaitUntil => self.pause(PauseKind::Poll),
            Action::Command(primitive) if primitive.timing != Timing::Instant => {
                self.pause(PauseKind::Wait);
            }
            Action::Library(block) if self.subject.libraries[block].form != Form::Plain => {
                self.pause(PauseKind::Wait);
            }
            _ if stmt.is_loop() && has_next_turn(stmt) => {
                let patience = self.loops.patience(stmt);
                self.pacing.patience[stmt.id] = patience;
                let polls = patience != Patience::Endless;
                self.pause(if polls { PauseKind::Poll } else { PauseKind::Turn });
            }
            _ => {}
        }
        stmt.bodies.iter().flatten().for_each(|inner| self.stmt(inner, depth + 1));
    }

    fn pause(&mut self, kind: PauseKind) {
        self.pacing.table[self.id].pauses.push(Pause { kind, after_leaving: self.after_leaving });
    }

    fn call(&mut self, site: Site, callee: RoutineId, depth: usize) {
        let calls = &mut self.pacing.table[self.id].calls;
        self.pacing.sites.insert(site, (self.id, calls.len()));
        calls.push(Call { callee, depth, after_leaving: self.after_leaving });
    }
}
