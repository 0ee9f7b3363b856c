//! Which statements end by resuming from a promise block, such as `say for 2 seconds`.
//!
//! When such a block is the last of its stack, Scratch leaves the C blocks and calls around it by
//! other code than usual, and two things differ. A loop that it reaches starts its next turn without
//! yielding. A warp block whose top level it reaches goes on in its caller's mode.

use index_vec::IndexVec;

use super::{Subject, components};
use crate::blocks::Timing;
use crate::declarations::Form;
use crate::ir::{Action, Routine, RoutineId, Stmt, StmtId, each_stmt};

/// Whether a statement ends by resuming from a promise block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Never,
    Sometimes,
    Always,
}

pub struct Endings {
    stmts: IndexVec<StmtId, Ending>,
    routines: IndexVec<RoutineId, Ending>,
    /// The routines that have to tell their callers how they ended.
    tells: IndexVec<RoutineId, bool>,
}

impl Endings {
    pub fn new(subject: Subject) -> Self {
        let program = subject.program;
        let mut endings = Self {
            stmts: program.by_stmt(Ending::Never),
            routines: program.by_routine(Ending::Never),
            tells: program.by_routine(false),
        };
        let final_calls: IndexVec<_, _> =
            program.routines.iter().map(|it| last_calls(&it.body)).collect();
        for members in components(&final_calls) {
            let judge = |endings: &mut Self, id: RoutineId| {
                endings.routines[id] = endings.routine(subject, &program.routines[id]);
                endings.routines[id] != Ending::Never
            };
            let any = members.iter().fold(false, |any, &id| judge(&mut endings, id) | any);
            if any && members.len() > 1 {
                let commands = members.iter().filter(|&&id| !program.routines[id].reports());
                commands.for_each(|&id| endings.routines[id] = Ending::Sometimes);
            }
        }

        // A caller needs to know if the call ends a loop's turn, or is at a warp block's top level.
        let mut asked = Vec::new();
        for routine in &program.routines {
            endings.stack(subject, &routine.body);
            each_stmt(&routine.body, &mut |stmt| {
                if let Action::Loop { body, .. } = &stmt.action {
                    asked.extend(last_calls(body));
                }
            });
            if let Some((_, before_last)) = routine.body.split_last().filter(|_| routine.is_warp())
            {
                asked.extend(before_last.chunks(1).flat_map(last_calls));
            }
        }
        while let Some(id) = asked.pop() {
            if endings.routines[id] == Ending::Sometimes && !endings.tells[id] {
                endings.tells[id] = true;
                asked.extend(&final_calls[id]);
            }
        }
        endings
    }

    pub fn of(&self, stmt: &Stmt) -> Ending {
        self.stmts[stmt.id]
    }

    pub fn of_last(&self, body: &[Stmt]) -> Ending {
        body.last().map_or(Ending::Never, |stmt| self.of(stmt))
    }

    pub fn tells(&self, routine: RoutineId) -> bool {
        self.tells[routine]
    }

    /// The index of the first statement of a warp block after which it may have left warp mode.
    pub fn leaving_point(&self, routine: &Routine) -> Option<usize> {
        let (_, before_last) = routine.body.split_last().filter(|_| routine.is_warp())?;
        before_last.iter().position(|stmt| self.of(stmt) != Ending::Never)
    }

    fn routine(&mut self, subject: Subject, routine: &Routine) -> Ending {
        let mut returns = false;
        each_stmt(&routine.body, &mut |stmt| returns |= stmt.is_return());
        let ending = self.stack(subject, &routine.body);
        if routine.reports() {
            // Custom reporters are TurboWarp's, so Scratch's rule says nothing of them.
            Ending::Never
        } else if ending == Ending::Always && returns {
            Ending::Sometimes
        } else {
            ending
        }
    }

    fn stack(&mut self, subject: Subject, body: &[Stmt]) -> Ending {
        for stmt in body {
            stmt.bodies().for_each(|inner| _ = self.stack(subject, inner));
            self.stmts[stmt.id] = match &stmt.action {
                Action::If { then, otherwise, .. } => {
                    let (then, otherwise) = (self.of_last(then), self.of_last(otherwise));
                    if then == otherwise { then } else { Ending::Sometimes }
                }
                Action::Group { body } => self.of_last(body),
                Action::Call(call) => self.routines[call.callee],
                Action::Command { timing, .. } => match timing {
                    Timing::Promise => Ending::Always,
                    Timing::MaybePromise => Ending::Sometimes,
                    Timing::Instant | Timing::Waits => Ending::Never,
                },
                Action::Library { call, .. } => match subject.libraries[call.block].form {
                    Form::Async => Ending::Always,
                    Form::Plain | Form::Generator => Ending::Never,
                },
                Action::Set { .. }
                | Action::List { .. }
                | Action::Loop { .. }
                | Action::WaitUntil { .. }
                | Action::Return { .. }
                | Action::Skip { .. } => Ending::Never,
            };
        }
        self.of_last(body)
    }
}

/// The calls after which a stack has nothing more to run.
fn last_calls(body: &[Stmt]) -> Vec<RoutineId> {
    let mut calls = Vec::new();
    let mut pending: Vec<&Stmt> = body.last().into_iter().collect();
    while let Some(stmt) = pending.pop() {
        if let Action::Call(call) = &stmt.action {
            calls.push(call.callee);
        } else if matches!(stmt.action, Action::If { .. } | Action::Group { .. }) {
            pending.extend(stmt.bodies().filter_map(<[Stmt]>::last));
        }
    }
    calls
}
