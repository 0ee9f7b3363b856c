//! The list blocks. A list is an array, and is indexed directly where the position allows.

use super::Emitter;
use super::ast::{self, AssignOp, BinaryOp, Js, JsStmt, Postfix};
use crate::analysis::types::{EMPTY, NAN, NUMBER, POSITION_WORD, TEXT};
use crate::ir::{Arithmetic, Expr, Op, Value, VariableId};

impl Emitter<'_> {
    pub(super) fn list_helper(
        &mut self,
        name: &'static str,
        list: VariableId,
        args: &[Expr],
    ) -> Js {
        let args = [self.variable(list)].into_iter().chain(self.values(args));
        self.helper(name, args)
    }

    pub(super) fn list_command(
        &mut self,
        name: &'static str,
        list: VariableId,
        args: &[Expr],
    ) -> JsStmt {
        self.list_helper(name, list, args).into_stmt()
    }

    /// Where speed matters each store is written out, so that V8 sees one kind of array at it.
    pub(super) fn replace(&mut self, list: VariableId, args: &[Expr]) -> JsStmt {
        let (position, item) = (&args[0], &args[1]);
        let known = self.type_of(position);
        let is_simple = matches!(position.op, Op::Variable(_) | Op::Parameter(_) | Op::Literal(_));
        let is_whole = known.is(NUMBER | NAN | EMPTY) && known.may_be(NUMBER) && known.whole;
        if !(self.is_hot && is_simple && is_whole && known.high >= 1.0) || self.has_effects(item) {
            return self.list_command("replaceItem", list, args);
        }
        let length = self.variable(list).dot("length");
        let mut exists = match position.literal() {
            Some(_) => ast::binary(length, BinaryOp::GtEq, self.value(position)),
            None => ast::binary(self.value(position), BinaryOp::LtEq, length),
        };
        if !(known.is(NUMBER) && known.low >= 1.0) {
            let is_positive = ast::binary(self.value(position), BinaryOp::GtEq, ast::number(1.0));
            exists = ast::binary(is_positive, BinaryOp::LogicalAnd, exists);
        }
        let store = ast::assign(self.element(list, position), AssignOp::Assign, self.value(item));
        ast::if_stmt(exists, store.into_stmt(), None)
    }

    pub(super) fn item(&mut self, list: VariableId, position: &Expr) -> Js {
        if !self.is_indexable(position) {
            return self.list_helper("itemOf", list, std::slice::from_ref(position));
        }
        ast::binary(self.element(list, position), BinaryOp::NullishCoalescing, ast::string(""))
    }

    pub(super) fn item_as_number(&mut self, list: VariableId, position: &Expr) -> Js {
        let item = if !self.is_indexable(position) {
            self.item(list, position)
        } else if self.analysis.types.held(list).is(NUMBER) {
            return ast::binary(
                self.element(list, position),
                BinaryOp::NullishCoalescing,
                ast::number(0.0),
            );
        } else {
            self.element(list, position)
        };
        self.helper("toNumber", [item])
    }

    pub(super) fn is_indexable(&self, position: &Expr) -> bool {
        let known = self.type_of(position);
        match position.literal() {
            Some(Value::Text(word)) => word == "last",
            Some(_) => known.low >= 1.0,
            None if known.may_be(POSITION_WORD) => false,
            None => self.is_hot || known.whole && !known.may_be(TEXT),
        }
    }

    /// `undefined` beyond the ends of the list.
    pub(super) fn element(&mut self, list: VariableId, position: &Expr) -> Js {
        match position.literal() {
            Some(Value::Text(_)) => self.variable(list).dot("at").invoke([ast::number(-1.0)]),
            _ => self.variable(list).at(self.index(position)),
        }
    }

    /// From a position, which counts from 1.
    pub(super) fn index(&mut self, position: &Expr) -> Js {
        if let Some(&Value::Number(position)) = position.literal() {
            return ast::number(position.floor() - 1.0);
        }
        let known = self.type_of(position);
        let (start, step) = match (&position.op, position.args.as_slice()) {
            _ if !known.as_number().whole => {
                (ast::name("Math").dot("floor").invoke([self.factor(position)]), -1.0)
            }
            // `i + 1 - 1` is `i`, except where a number is too large to be any list's index.
            (
                &Op::Arithmetic(operator @ (Arithmetic::Add | Arithmetic::Subtract)),
                [base, step],
            ) if let Some(&Value::Number(step)) = step.literal()
                && step.abs() < 1e9 =>
            {
                let step = if operator == Arithmetic::Add { step } else { -step } - 1.0;
                (if step < 0.0 { self.factor(base) } else { self.term(base) }, step)
            }
            _ => (self.factor(position), -1.0),
        };
        if step == 0.0 {
            return start;
        }
        let op = if step < 0.0 { BinaryOp::Sub } else { BinaryOp::Add };
        ast::binary(start, op, ast::number(step.abs()))
    }
}
