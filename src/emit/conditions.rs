//! Comparisons and logic. JavaScript's operators stand in only where they give Scratch's answer.

use super::Emitter;
use super::ast::{self, BinaryOp, Js};
use crate::analysis::types::{ANY_TEXT, BOOLEAN, EMPTY, Kinds, NAN, NUMBER, Type};
use crate::ir::{Comparison, Expr, Op, Value, cast};

/// One side of a comparison.
#[derive(Clone, Copy)]
struct Side<'a> {
    expr: &'a Expr,
    known: Type,
    /// For text such as "5.0", when the other side is a number.
    number: Option<f64>,
    /// Whether it is a list item that can be read as `undefined` in place of "".
    is_element: bool,
}

impl Side<'_> {
    /// Whether it is of these kinds, or else a missing element.
    fn is_or_missing(self, kinds: Kinds) -> bool {
        self.known.is(if self.is_element { kinds | EMPTY } else { kinds })
    }
}

fn negated_unless(js: Js, wanted: bool) -> Js {
    if wanted { js } else { ast::not(js) }
}

impl Emitter<'_> {
    /// A boolean that is true when the condition is as `wanted`.
    pub(super) fn test(&mut self, expr: &Expr, wanted: bool) -> Js {
        let js = match (&expr.op, expr.args.as_slice()) {
            (Op::Literal(value), _) => return ast::boolean(cast::to_boolean(value) == wanted),
            (Op::Not, [inner]) => return self.test(inner, !wanted),
            (&Op::Compare(comparison), [a, b]) => return self.compare(comparison, a, b, wanted),
            (Op::And, [a, b]) => self.logic(BinaryOp::LogicalAnd, "both", a, b),
            (Op::Or, [a, b]) => self.logic(BinaryOp::LogicalOr, "either", a, b),
            _ if self.type_of(expr).is(BOOLEAN) => self.value(expr),
            _ => {
                let value = self.value(expr);
                self.helper("toBoolean", [value])
            }
        };
        negated_unless(js, wanted)
    }

    /// Scratch always evaluates both sides.
    fn logic(&mut self, op: BinaryOp, strict: &'static str, a: &Expr, b: &Expr) -> Js {
        let (left, right) = (self.test(a, true), self.test(b, true));
        if self.has_effects(b) {
            self.helper(strict, [left, right])
        } else {
            ast::binary(left, op, right)
        }
    }

    fn compare(&mut self, comparison: Comparison, a: &Expr, b: &Expr, wanted: bool) -> Js {
        let (left, right) = (self.side(a, b), self.side(b, a));
        let (native, helper) = match comparison {
            Comparison::Equal => (self.equality(left, right, wanted), "equals"),
            Comparison::Less => (self.order(left, right, false, wanted), "lessThan"),
            Comparison::Greater => (self.order(left, right, true, wanted), "greaterThan"),
        };
        native.unwrap_or_else(|| {
            let values = [self.value(a), self.value(b)];
            negated_unless(self.helper(helper, values), wanted)
        })
    }

    fn side<'e>(&self, expr: &'e Expr, other: &Expr) -> Side<'e> {
        let number = match expr.literal() {
            Some(Value::Text(text)) if self.type_of(other).is(NUMBER) => cast::parse_number(text),
            _ => None,
        };
        let known = number.map_or(self.type_of(expr), |number| Type::of(&Value::Number(number)));
        let is_element = matches!(expr.op, Op::Item(list)
            if self.is_indexable(&expr.args[0]) && !self.analysis.types.held(list).may_be(EMPTY));
        Side { expr, known, number, is_element }
    }

    fn operand(&mut self, side: Side) -> Js {
        match (side.number, &side.expr.op) {
            (Some(number), _) => ast::number(number),
            (None, &Op::Item(list)) if side.is_element => self.element(list, &side.expr.args[0]),
            _ => self.value(side.expr),
        }
    }

    /// `<(lives) = (5)>` is `lives === 5` only if `lives` cannot be text: "5.0" equals 5 too.
    fn equality(&mut self, mut left: Side, mut right: Side, wanted: bool) -> Option<Js> {
        let (a, b) = (left.known, right.known);
        let both = |kinds| a.is(kinds) && b.is(kinds);
        let is_exact = both(NUMBER | NAN | EMPTY) && !(a.may_be(NAN) && b.may_be(NAN))
            || both(BOOLEAN | EMPTY)
            || has_one_spelling(left.expr) && b.may_be(ANY_TEXT)
            || has_one_spelling(right.expr) && a.may_be(ANY_TEXT);
        if !is_exact {
            return None;
        }
        // `tsc` takes `1 === 0` for a slip.
        let constant = |side: Side| side.expr.literal().is_some() && side.known.is(NUMBER);
        if constant(left) && constant(right) {
            return Some(ast::boolean((a.low == b.low) == wanted));
        }
        left.is_element &= !b.may_be(EMPTY);
        right.is_element &= !a.may_be(EMPTY);
        let op = if wanted { BinaryOp::EqEqEq } else { BinaryOp::NotEqEq };
        Some(ast::binary(self.operand(left), op, self.operand(right)))
    }

    /// Scratch compares NaN and a missing item as text, which puts the one above every number and
    /// the other below. JavaScript finds each comparison with them false.
    fn order(&mut self, left: Side, right: Side, is_greater: bool, wanted: bool) -> Option<Js> {
        let (low, high) = if is_greater { (right, left) } else { (left, right) };
        let (strict, opposite) = if is_greater {
            (BinaryOp::Gt, BinaryOp::LtEq)
        } else {
            (BinaryOp::Lt, BinaryOp::GtEq)
        };
        // JavaScript reads "" as 0, which will do where 0 too is below the other side.
        let is_direct = match (low.known.is(NUMBER), high.known.is(NUMBER)) {
            (true, true) => true,
            (false, true) => self.is_number_or_empty(low.expr) && high.known.low > 0.0,
            (true, false) => self.is_number_or_empty(high.expr) && low.known.low >= 0.0,
            (false, false) => false,
        };
        let (op, is_wanted) = if is_direct {
            (if wanted { strict } else { opposite }, true)
        } else if low.known.is(NUMBER | NAN) && high.is_or_missing(NUMBER) {
            (strict, wanted)
        } else if low.is_or_missing(NUMBER) && high.known.is(NUMBER | NAN) {
            (opposite, !wanted)
        } else {
            return None;
        };
        // `!(a >= b)` puzzles a reader, so it is kept for where speed matters.
        (is_wanted || self.is_hot).then(|| {
            negated_unless(ast::binary(self.operand(left), op, self.operand(right)), is_wanted)
        })
    }
}

/// Text that is no number and has no letter case equals nothing but itself.
fn has_one_spelling(expr: &Expr) -> bool {
    let Some(Value::Text(text)) = expr.literal() else { return false };
    cast::parse_number(text).is_none() && text.to_lowercase() == text.to_uppercase()
}
