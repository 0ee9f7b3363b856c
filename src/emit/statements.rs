//! Writes statements, but for the loops.

use swc_common::DUMMY_SP;

use super::Emitter;
use super::ast::{self, AssignOp, JsStmt, Postfix};
use crate::select::{AfterPromise, Statement, Step, Term};

fn after_promise(after: AfterPromise) -> Option<JsStmt> {
    match after {
        AfterPromise::Nothing => None,
        AfterPromise::Continue => Some(ast::continue_stmt()),
        AfterPromise::LeaveWarp => Some(ast::this().dot("leaveWarp").invoke([]).into_stmt()),
        AfterPromise::Tell => Some(ast::return_stmt(Some(ast::boolean(true)))),
    }
}

impl Emitter<'_> {
    pub(super) fn stack(&mut self, body: &[Statement]) -> Vec<JsStmt> {
        let mut stmts = Vec::with_capacity(body.len() + 1);
        body.iter().for_each(|statement| self.statement(statement, &mut stmts));
        stmts
    }

    fn statement(&mut self, Statement { source, step, after }: &Statement, out: &mut Vec<JsStmt>) {
        let first = out.len();
        self.step(step, out);
        if !source.comments.is_empty() && out.len() == first {
            out.push(ast::empty_stmt(DUMMY_SP));
        }
        // The comments go before the first statement, and a map has to know of them all.
        let mut comments = source.comments.as_slice();
        for stmt in &mut out[first..] {
            if !comments.is_empty() || self.marks.is_some() {
                let span = self.note(std::mem::take(&mut comments), None, false);
                ast::set_span(stmt, self.mark(span, &source.origin));
            }
        }
        out.extend(after_promise(*after));
    }

    fn step(&mut self, step: &Step, out: &mut Vec<JsStmt>) {
        match step {
            Step::Assign { target, operator, value } => {
                out.push(ast::assign(self.term(target), *operator, self.term(value)).into_stmt());
            }
            Step::Store { exists, element, item } => {
                let store = ast::assign(self.term(element), AssignOp::Assign, self.term(item));
                out.push(ast::if_stmt(self.term(exists), store.into_stmt(), None));
            }
            Step::Run { call, if_waited } => out.push(match after_promise(*if_waited) {
                Some(then) => ast::if_stmt(self.term(call), then, None),
                None => self.term(call).into_stmt(),
            }),
            Step::Evaluate { terms } => {
                out.extend(terms.iter().map(|it| self.term(it).into_stmt()))
            }
            Step::If { test, then, otherwise } => out.push(self.branch(test, then, otherwise)),
            Step::Group { body } => out.push(ast::block(self.stack(body))),
            Step::Loop { header, body, pause } => self.repeat(header, body, *pause, out),
            Step::Poll { test, pause } => {
                let pause = self.pause(*pause, out);
                out.push(ast::while_stmt(self.term(test), pause));
            }
            Step::WaitUntil { condition } => {
                let call = ast::this().dot("waitUntil").invoke([ast::arrow(self.term(condition))]);
                out.push(ast::yield_all(call).into_stmt());
            }
            Step::Return { value, dropped } => {
                out.extend(self.write_backs());
                out.extend(dropped.iter().map(|it| self.term(it).into_stmt()));
                out.push(ast::return_stmt(value.as_ref().map(|value| self.term(value))));
            }
            Step::Leaving { call } => self.leaving_library_call(call, out),
        }
    }

    fn branch(&mut self, test: &Term, then: &[Statement], otherwise: &[Statement]) -> JsStmt {
        let (test, then) = (self.term(test), ast::block(self.stack(then)));
        let is_else_if = matches!(otherwise, [Statement { step: Step::If { .. }, .. }]);
        let mut otherwise = self.stack(otherwise);
        let otherwise = match otherwise.len() {
            0 => None,
            1 if is_else_if => otherwise.pop(),
            _ => Some(ast::block(otherwise)),
        };
        ast::if_stmt(test, then, otherwise)
    }
}
