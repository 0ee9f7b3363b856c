//! Which statements end by coming back from a promise block. Scratch then climbs out of C blocks
//! and calls by a way of its own: a loop that it reaches starts its next turn without yielding,
//! and a warp block whose top level it reaches falls back to its caller's mode.

use super::Subject;
use super::calls::components;
use crate::ir::{Action, Routine, RoutineId, Stmt, Timing, each_stmt};
use crate::library::Form;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Never,
    Sometimes,
    Always,
}

pub struct Endings {
    /// By statement.
    stmts: Vec<Ending>,
    /// By routine.
    routines: Vec<Ending>,
    /// The routines that have to tell their callers how they ended.
    tells: Vec<bool>,
}

impl Endings {
    pub fn new(subject: Subject) -> Self {
        let program = subject.program;
        let count = program.routines.len();
        let mut endings = Self {
            stmts: vec![Ending::Never; program.stmt_count],
            routines: vec![Ending::Never; count],
            tells: vec![false; count],
        };
        let last_calls: Vec<_> = program.routines.iter().map(|it| last_calls(&it.body)).collect();
        let edges = (0..count).flat_map(|id| last_calls[id].iter().map(move |&to| (id, to)));
        for members in components(count, edges) {
            let judge = |endings: &mut Self, id: RoutineId| {
                endings.routines[id] = endings.routine(subject, &program.routines[id]);
                endings.routines[id] != Ending::Never
            };
            let any = members.iter().fold(false, |any, &id| judge(&mut endings, id) | any);
            if any && members.len() > 1 {
                let silent = members.iter().filter(|&&id| !program.routines[id].reports());
                silent.for_each(|&id| endings.routines[id] = Ending::Sometimes);
            }
        }

        let mut asked = Vec::new();
        for routine in &program.routines {
            endings.stack(subject, &routine.body);
            each_stmt(&routine.body, &mut |stmt| {
                asked.extend(
                    stmt.is_loop().then(|| self::last_calls(&stmt.bodies[0])).into_iter().flatten(),
                );
            });
            if let Some((_, before_last)) = routine.body.split_last().filter(|_| routine.is_warp())
            {
                asked.extend(before_last.chunks(1).flat_map(self::last_calls));
            }
        }
        while let Some(id) = asked.pop() {
            if endings.routines[id] == Ending::Sometimes && !endings.tells[id] {
                endings.tells[id] = true;
                asked.extend(&last_calls[id]);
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
        each_stmt(&routine.body, &mut |stmt| returns |= matches!(stmt.action, Action::Return));
        match self.stack(subject, &routine.body) {
            // Scratch has no custom reporters to be the judge of.
            _ if routine.reports() => Ending::Never,
            Ending::Always if returns => Ending::Sometimes,
            ending => ending,
        }
    }

    fn stack(&mut self, subject: Subject, body: &[Stmt]) -> Ending {
        for stmt in body {
            let inner: Vec<_> = stmt.bodies.iter().map(|body| self.stack(subject, body)).collect();
            self.stmts[stmt.id] = match stmt.action {
                Action::If if inner[0] != inner[1] => Ending::Sometimes,
                Action::If | Action::Group => inner[0],
                Action::Call(callee) => self.routines[callee],
                Action::Command(primitive) => match primitive.timing {
                    Timing::Promise => Ending::Always,
                    Timing::MaybePromise => Ending::Sometimes,
                    Timing::Instant | Timing::Waits => Ending::Never,
                },
                Action::Library(block) if subject.libraries[block].form == Form::Async => {
                    Ending::Always
                }
                _ => Ending::Never,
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
        match stmt.action {
            Action::Call(callee) => calls.push(callee),
            Action::If | Action::Group => {
                pending.extend(stmt.bodies.iter().filter_map(|it| it.last()))
            }
            _ => {}
        }
    }
    calls
}
