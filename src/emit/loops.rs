//! Writes loops, and names their counters.

use super::Emitter;
use super::ast::{self, AssignOp, BinaryOp, JsStmt, Postfix, UpdateOp};
use crate::select::{Header, Pause, Statement};

impl Emitter<'_> {
    pub(super) fn repeat(
        &mut self,
        header: &Header,
        body: &[Statement],
        pause: Option<Pause>,
        out: &mut Vec<JsStmt>,
    ) {
        let pause = pause.map(|pause| self.pause(pause, out));
        out.push(match header {
            Header::While { test } => {
                ast::while_stmt(self.term(test), ast::block(self.turn(body, pause)))
            }
            Header::CountUp { count } => {
                let (name, body) = self.counted_turn(&["i", "j", "k"], body, pause);
                let test = ast::binary(ast::name(&name), BinaryOp::Lt, self.term(count));
                let step = ast::update(ast::name(&name), UpdateOp::PlusPlus);
                ast::for_stmt((&name, ast::number(0.0)), test, step, ast::block(body))
            }
            Header::CountDown { count } => {
                let (name, body) = self.counted_turn(&["remaining", "innerRemaining"], body, pause);
                let test = ast::binary(ast::name(&name), BinaryOp::Gt, ast::number(0.0));
                let step = ast::update(ast::name(&name), UpdateOp::MinusMinus);
                ast::for_stmt((&name, self.term(count)), test, step, ast::block(body))
            }
            Header::ForEach { variable, last } => {
                let (name, mut body) = self.counted_turn(&["count"], body, pause);
                let set = ast::assign(self.variable(*variable), AssignOp::Assign, ast::name(&name));
                body.insert(0, set.into_stmt());
                let test = ast::binary(ast::name(&name), BinaryOp::LtEq, self.term(last));
                let step = ast::update(ast::name(&name), UpdateOp::PlusPlus);
                ast::for_stmt((&name, ast::number(1.0)), test, step, ast::block(body))
            }
        });
    }

    /// The statement that ends each turn. What has to stand before the loop goes to `out`.
    pub(super) fn pause(&mut self, pause: Pause, out: &mut Vec<JsStmt>) -> JsStmt {
        let bare = || ast::yield_value(None).into_stmt();
        match pause {
            Pause::Yield => bare(),
            Pause::YieldUnlessWarping => {
                ast::if_stmt(ast::not(ast::this().dot("warping")), bare(), None)
            }
            Pause::Counted { turns } => {
                let turn = self.scope.claim("turn");
                let counter = ast::this().dot("countTurns").invoke(turns.map(ast::number));
                out.push(ast::constant(&turn, counter));
                ast::yield_value(Some(ast::name(&turn).invoke([]))).into_stmt()
            }
        }
    }

    fn turn(&mut self, body: &[Statement], pause: Option<JsStmt>) -> Vec<JsStmt> {
        let mut body = self.stack(body);
        body.extend(pause);
        body
    }

    /// A turn of a loop with a counter, and the counter's name: the first of `choices` that is free.
    fn counted_turn(
        &mut self,
        choices: &[&str],
        body: &[Statement],
        pause: Option<JsStmt>,
    ) -> (String, Vec<JsStmt>) {
        let free = choices.iter().find(|name| self.scope.is_free(name));
        let name = self.scope.claim(free.unwrap_or(&choices[0]));
        let body = self.turn(body, pause);
        self.scope.release(&name);
        (name, body)
    }
}
