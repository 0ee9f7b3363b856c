//! The C blocks. Each is one statement, so that depth reads the same in blocks and in JavaScript.

use super::Emitter;
use super::ast::{self, AssignOp, BinaryOp, JsStmt, Postfix, UpdateOp};
use super::statements::AfterPromise;
use crate::analysis::types::NUMBER;
use crate::analysis::{Ending, Patience};
use crate::ir::{Action, Expr, Op, Stmt, VariableId, cast};
use crate::library::Form;

/// More turns than a replay of Scratch lets any warp loop take.
const LONG_PATIENCE: f64 = 20_000_000.0;

impl Emitter<'_> {
    pub(super) fn if_else(&mut self, stmt: &Stmt, after: AfterPromise) -> JsStmt {
        let (then, otherwise) = (&stmt.bodies[0], &stmt.bodies[1]);
        if then.is_empty() && !otherwise.is_empty() {
            let test = self.test(&stmt.args[0], false);
            return ast::if_stmt(test, ast::block(self.stack(otherwise, after)), None);
        }
        let test = self.test(&stmt.args[0], true);
        let then = ast::block(self.stack(then, after));
        let is_chain = matches!(otherwise.as_slice(), [Stmt { action: Action::If, .. }]);
        let mut otherwise = self.stack(otherwise, after);
        let otherwise = match otherwise.len() {
            0 => None,
            1 if is_chain => otherwise.pop(),
            _ => Some(ast::block(otherwise)),
        };
        ast::if_stmt(test, then, otherwise)
    }

    pub(super) fn repeat(&mut self, stmt: &Stmt, out: &mut Vec<JsStmt>) {
        let pause = self.pause(stmt, out);
        let js = match stmt.action {
            Action::Repeat => self.counted(stmt, pause),
            Action::ForEach(variable) => self.for_each(stmt, variable, pause),
            _ => {
                let test =
                    stmt.args.first().map_or_else(|| ast::boolean(true), |it| self.test(it, true));
                ast::while_stmt(test, ast::block(self.turn(stmt, pause)))
            }
        };
        out.push(js);
    }

    /// What ends each turn of a loop, if anything does.
    fn pause(&mut self, stmt: &Stmt, out: &mut Vec<JsStmt>) -> Option<JsStmt> {
        let pacing = &self.analysis.pacing;
        if !pacing.yields_each_turn(stmt)
            || self.analysis.endings.of_last(&stmt.bodies[0]) == Ending::Always
        {
            return None;
        }
        let bare = ast::yield_value(None).into_stmt();
        Some(match pacing.patience(stmt) {
            Patience::Endless if pacing.modes(stmt).warp => {
                ast::if_stmt(ast::not(ast::this().dot("warping")), bare, None)
            }
            Patience::Endless => bare,
            Patience::Short => self.counted_pause(None, out),
            Patience::Long => self.counted_pause(Some(LONG_PATIENCE), out),
        })
    }

    fn counted_pause(&mut self, turns: Option<f64>, out: &mut Vec<JsStmt>) -> JsStmt {
        let turn = self.scope.claim("turn");
        out.push(ast::constant(
            &turn,
            ast::this().dot("countTurns").invoke(turns.map(ast::number)),
        ));
        ast::yield_value(Some(ast::name(&turn).invoke([]))).into_stmt()
    }

    fn turn(&mut self, stmt: &Stmt, pause: Option<JsStmt>) -> Vec<JsStmt> {
        let after = if pause.is_some() { AfterPromise::Continue } else { AfterPromise::Nothing };
        let mut body = self.stack(&stmt.bodies[0], after);
        body.extend(pause);
        body
    }

    fn counter(&mut self, choices: &[&str]) -> String {
        let free = choices.iter().find(|name| self.scope.is_free(name));
        self.scope.claim(free.unwrap_or(&choices[0]))
    }

    /// Scratch reads the count once. One that may change is counted down for that reason.
    fn counted(&mut self, stmt: &Stmt, pause: Option<JsStmt>) -> JsStmt {
        let times = &stmt.args[0];
        let known = self.type_of(times);
        let count = match times.literal() {
            Some(value) => ast::number(cast::round(cast::to_number(value))),
            None if known.as_number().whole => self.number(times),
            None => ast::name("Math").dot("round").invoke([self.number(times)]),
        };
        let is_fixed = match times.op {
            Op::Literal(_) => true,
            Op::Parameter(_) => known.is(NUMBER) && known.whole,
            _ => false,
        };
        let name = self.counter(if is_fixed { &["i", "j", "k"] } else { &["left", "innerLeft"] });
        let body = ast::block(self.turn(stmt, pause));
        self.scope.release(&name);
        let (counter, zero) = (|| ast::name(&name), ast::number(0.0));
        if is_fixed {
            let (test, step) = (ast::binary(counter(), BinaryOp::Lt, count), UpdateOp::PlusPlus);
            ast::for_stmt((&name, zero), test, ast::update(counter(), step), body)
        } else {
            let (test, step) = (ast::binary(counter(), BinaryOp::Gt, zero), UpdateOp::MinusMinus);
            ast::for_stmt((&name, count), test, ast::update(counter(), step), body)
        }
    }

    /// The count is Scratch's own, so the body cannot upset it by setting the variable.
    fn for_each(&mut self, stmt: &Stmt, variable: VariableId, pause: Option<JsStmt>) -> JsStmt {
        let mut last = self.number(&stmt.args[0]);
        if !self.type_of(&stmt.args[0]).as_number().whole {
            last = ast::name("Math").dot("ceil").invoke([last]);
        }
        let name = self.counter(&["count"]);
        let counter = || ast::name(&name);
        let mut body = self.turn(stmt, pause);
        self.scope.release(&name);
        body.insert(
            0,
            ast::assign(self.variable(variable), AssignOp::Assign, counter()).into_stmt(),
        );
        let test = ast::binary(counter(), BinaryOp::LtEq, last);
        let step = ast::update(counter(), UpdateOp::PlusPlus);
        ast::for_stmt((&name, ast::number(1.0)), test, step, ast::block(body))
    }

    pub(super) fn wait_until(&mut self, stmt: &Stmt, out: &mut Vec<JsStmt>) {
        let condition = &stmt.args[0];
        let pause = if !self.analysis.pacing.modes(stmt).warp {
            ast::yield_value(None).into_stmt()
        } else if self.may_yield(condition) {
            self.counted_pause(None, out)
        } else {
            let condition = ast::arrow(self.test(condition, true));
            return out.push(
                ast::yield_all(ast::this().dot("waitUntil").invoke([condition])).into_stmt(),
            );
        };
        out.push(ast::while_stmt(self.test(condition, false), pause));
    }

    /// Such a condition cannot stand in an arrow function.
    fn may_yield(&self, condition: &Expr) -> bool {
        condition.any(&mut |expr| match expr.op {
            Op::Call(_) => true,
            Op::Library(block) => self.subject.libraries[block].form != Form::Plain,
            _ => false,
        })
    }
}
