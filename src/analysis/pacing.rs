//! Where a program of blocks yields. This fills the table of `call_graph`, and reads its plan back.

use fnv::FnvHashMap;
use index_vec::IndexVec;

use super::Subject;
use super::effects::Effects;
use super::endings::Endings;
use super::loops::{Loops, Patience};
use crate::blocks::Timing;
use crate::call_graph::{self, CallForm, Facts, Modes, Pause, PauseKind, Plan, Procedure};
use crate::declarations::Form;
use crate::ir::{Action, Call, Expr, ExprId, LibraryCall, Op, RoutineId, Stmt, StmtId};

/// The node that holds a call.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Site {
    Stmt(StmtId),
    Expr(ExprId),
}

pub struct Pacing {
    /// One procedure for each routine, in the same order.
    pub table: Vec<Procedure>,
    pub plan: Plan,
    /// For each call, its caller and its index among that caller's calls.
    sites: FnvHashMap<Site, (RoutineId, usize)>,
    modes: IndexVec<StmtId, Modes>,
    /// `None` for a statement that is no loop, or whose first turn is also its last.
    patience: IndexVec<StmtId, Option<Patience>>,
}

/// How a call has to be made.
#[derive(Clone, Copy)]
pub struct PlannedCall {
    pub form: CallForm,
    /// How many C blocks are around it.
    pub depth: usize,
}

impl Pacing {
    pub fn facts(&self, routine: RoutineId) -> &Facts {
        &self.plan.procedures[routine.index()]
    }

    pub fn callees(&self, routine: RoutineId) -> impl Iterator<Item = RoutineId> {
        self.table[routine.index()].calls.iter().map(|call| RoutineId::new(call.callee))
    }

    pub fn modes(&self, stmt: &Stmt) -> Modes {
        self.modes[stmt.id]
    }

    /// How long a loop runs in warp mode before it gives way.
    pub fn patience(&self, stmt: &Stmt) -> Patience {
        self.patience[stmt.id].filter(|_| self.modes(stmt).warp).unwrap_or(Patience::Endless)
    }

    /// Whether other scripts may run between two turns of a loop.
    pub fn yields_each_turn(&self, stmt: &Stmt) -> bool {
        self.patience[stmt.id].is_some()
            && (self.modes(stmt).paced || self.patience(stmt) != Patience::Endless)
    }

    pub fn call_in_stmt(&self, stmt: &Stmt) -> PlannedCall {
        self.call(Site::Stmt(stmt.id))
    }

    pub fn call_in_expr(&self, expr: &Expr) -> PlannedCall {
        self.call(Site::Expr(expr.id))
    }

    fn call(&self, site: Site) -> PlannedCall {
        let (caller, index) = self.sites[&site];
        let depth = self.table[caller.index()].calls[index].depth;
        PlannedCall { form: self.facts(caller).forms[index], depth }
    }
}

/// A place in a routine.
#[derive(Clone, Copy)]
struct Place {
    routine: RoutineId,
    /// Whether it comes after the point at which a warp block may leave warp mode.
    after_leaving: bool,
    /// How many C blocks are around it.
    depth: usize,
}

/// The pauses and calls of every routine, before there is a plan for them.
pub struct Survey<'a> {
    subject: Subject<'a>,
    loops: Loops<'a>,
    pacing: Pacing,
    places: Vec<(StmtId, Place)>,
}

impl<'a> Survey<'a> {
    pub fn new(
        subject: Subject<'a>,
        effects: &'a IndexVec<RoutineId, Effects>,
        endings: &Endings,
    ) -> Self {
        let program = subject.program;
        let pacing = Pacing {
            table: Vec::new(),
            plan: Plan::default(),
            sites: FnvHashMap::default(),
            modes: program.by_stmt(Modes::EITHER),
            patience: program.by_stmt(None),
        };
        let loops = Loops::new(subject, effects);
        let mut survey = Self { subject, loops, pacing, places: Vec::new() };
        for (id, routine) in program.routines.iter_enumerated() {
            let leaving_point = endings.leaving_point(routine);
            survey.pacing.table.push(Procedure {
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
                survey.stmt(stmt, Place { routine: id, after_leaving, depth: 0 });
            }
        }
        survey
    }

    /// Assumes that every routine may yield, and every statement may run in either mode.
    pub fn unproven(self) -> Pacing {
        Pacing { plan: call_graph::plan_without_optimizing(&self.pacing.table), ..self.pacing }
    }

    pub fn planned(self) -> Pacing {
        let mut pacing = Pacing { plan: call_graph::plan(&self.pacing.table), ..self.pacing };
        for (stmt, Place { routine, after_leaving, .. }) in self.places {
            let entered = pacing.facts(routine).entered;
            pacing.modes[stmt] = pacing.table[routine.index()].modes(entered, after_leaving);
        }
        pacing
    }

    fn stmt(&mut self, stmt: &Stmt, place: Place) {
        self.places.push((stmt.id, place));
        stmt.each_expr(&mut |expr| {
            if let Op::Call(call) = &expr.op {
                self.call(Site::Expr(expr.id), call, place);
            } else if let Op::Library(call) = &expr.op {
                self.library(call, place);
            }
        });
        match &stmt.action {
            Action::Call(call) => self.call(Site::Stmt(stmt.id), call, place),
            Action::Library { call, .. } => self.library(call, place),
            Action::WaitUntil { .. } => self.pause(PauseKind::Poll, place),
            Action::Command { timing, .. } if *timing != Timing::Instant => {
                self.pause(PauseKind::Wait, place);
            }
            Action::Loop { kind, body } if !body.last().is_some_and(Stmt::is_return) => {
                let patience = self.loops.patience(kind, body);
                self.pacing.patience[stmt.id] = Some(patience);
                let polls = patience != Patience::Endless;
                self.pause(if polls { PauseKind::Poll } else { PauseKind::Turn }, place);
            }
            Action::Set { .. }
            | Action::List { .. }
            | Action::If { .. }
            | Action::Loop { .. }
            | Action::Group { .. }
            | Action::Return { .. }
            | Action::Command { .. }
            | Action::Skip { .. } => {}
        }
        let inside = Place { depth: place.depth + 1, ..place };
        stmt.bodies().flatten().for_each(|inner| self.stmt(inner, inside));
    }

    fn library(&mut self, call: &LibraryCall, place: Place) {
        if self.subject.libraries[call.block].form != Form::Plain {
            self.pause(PauseKind::Wait, place);
        }
    }

    fn pause(&mut self, kind: PauseKind, Place { routine, after_leaving, .. }: Place) {
        self.pacing.table[routine.index()].pauses.push(Pause { kind, after_leaving });
    }

    fn call(&mut self, site: Site, call: &Call, Place { routine, after_leaving, depth }: Place) {
        let calls = &mut self.pacing.table[routine.index()].calls;
        self.pacing.sites.insert(site, (routine, calls.len()));
        calls.push(call_graph::Call { callee: call.callee.index(), depth, after_leaving });
    }
}
