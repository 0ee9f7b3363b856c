//! Comparisons and logic. JavaScript's operators stand in only where they give Scratch's answer.

use super::{BinaryOp, Cast, Selector, Term};
use crate::analysis::types::{ANY_TEXT, BOOLEAN, EMPTY, Kinds, NAN, NUMBER, Type};
use crate::ir::{Comparison, Expr, Op, Operator, Value, cast};

/// One side of a comparison.
#[derive(Clone, Copy)]
struct Side<'a> {
    expr: &'a Expr,
    known: Type,
    /// The number that text such as "5.0" stands for, if the other side is a number.
    number: Option<f64>,
    /// Whether it is a list item that may be read as `undefined` in place of "".
    is_element: bool,
}

impl Side<'_> {
    /// Whether it is of these kinds, or else a missing element.
    fn is_or_missing(self, kinds: Kinds) -> bool {
        self.known.is(if self.is_element { kinds | EMPTY } else { kinds })
    }
}

impl<'a> Selector<'a> {
    /// A boolean that is true when the condition is as `wanted`.
    pub(super) fn test(self, expr: &'a Expr, wanted: bool) -> Term<'a> {
        if let Some(value) = expr.literal() {
            Term::boolean(cast::to_boolean(value) == wanted)
        } else if let Op::Operator(Operator::Not { condition }) = &expr.op {
            self.test(condition, !wanted)
        } else if let Op::Operator(Operator::Compare { comparison, left, right }) = &expr.op {
            self.compare(*comparison, left, right, wanted)
        } else if self.type_of(expr).is(BOOLEAN) {
            self.value(expr).negated_unless(wanted)
        } else {
            self.cast(expr, Cast::Boolean).negated_unless(wanted)
        }
    }

    /// Scratch always evaluates both sides, so a second side with effects needs the `strict` function.
    pub(super) fn logic(
        self,
        operator: BinaryOp,
        strict: &'static str,
        left: &'a Expr,
        right: &'a Expr,
    ) -> Term<'a> {
        let (first, second) = (self.test(left, true), self.test(right, true));
        if self.has_effects(right) {
            Term::function(strict, [first, second])
        } else {
            first.binary(operator, second)
        }
    }

    pub(super) fn compare(
        self,
        comparison: Comparison,
        a: &'a Expr,
        b: &'a Expr,
        wanted: bool,
    ) -> Term<'a> {
        let (left, right) = (self.side(a, b), self.side(b, a));
        let (native, general) = match comparison {
            Comparison::Equal => (self.equality(left, right, wanted), "equals"),
            Comparison::Less => (self.order(left, right, false, wanted), "lessThan"),
            Comparison::Greater => (self.order(left, right, true, wanted), "greaterThan"),
        };
        native.unwrap_or_else(|| {
            Term::function(general, [self.value(a), self.value(b)]).negated_unless(wanted)
        })
    }

    fn side(self, expr: &'a Expr, other: &Expr) -> Side<'a> {
        let text = expr.text().filter(|_| self.type_of(other).is(NUMBER));
        let number = text.and_then(cast::parse_number);
        let known = number.map_or(self.type_of(expr), |number| Type::of(&Value::Number(number)));
        let is_element = expr.item().is_some_and(|(list, position)| {
            self.is_indexable(position) && !self.analysis.types.held(list).may_be(EMPTY)
        });
        Side { expr, known, number, is_element }
    }

    fn operand(self, side: Side<'a>) -> Term<'a> {
        match (side.number, side.expr.item().filter(|_| side.is_element)) {
            (Some(number), _) => Term::number(number),
            (None, Some((list, position))) => self.element(list, position),
            (None, None) => self.value(side.expr),
        }
    }

    /// `<(lives) = (5)>` is `lives === 5` only if `lives` cannot be text: "5.0" equals 5 too.
    fn equality(self, mut left: Side<'a>, mut right: Side<'a>, wanted: bool) -> Option<Term<'a>> {
        let (a, b) = (left.known, right.known);
        let both = |kinds| a.is(kinds) && b.is(kinds);
        let is_exact = both(NUMBER | NAN | EMPTY) && !(a.may_be(NAN) && b.may_be(NAN))
            || both(BOOLEAN | EMPTY)
            || has_one_spelling(left.expr) && b.may_be(ANY_TEXT)
            || has_one_spelling(right.expr) && a.may_be(ANY_TEXT);
        if !is_exact {
            return None;
        }
        // `tsc` reports `1 === 0` as a mistake.
        let constant = |side: Side| side.expr.literal().is_some() && side.known.is(NUMBER);
        if constant(left) && constant(right) {
            return Some(Term::boolean((a.low == b.low) == wanted));
        }
        left.is_element &= !b.may_be(EMPTY);
        right.is_element &= !a.may_be(EMPTY);
        let operator = if wanted { BinaryOp::EqEqEq } else { BinaryOp::NotEqEq };
        Some(self.operand(left).binary(operator, self.operand(right)))
    }

    /// Scratch compares NaN and a missing item as text, which puts NaN above every number and a
    /// missing item below. JavaScript finds each comparison with them false.
    fn order(
        self,
        left: Side<'a>,
        right: Side<'a>,
        is_greater: bool,
        wanted: bool,
    ) -> Option<Term<'a>> {
        let (low, high) = if is_greater { (right, left) } else { (left, right) };
        let (strict, opposite) = if is_greater {
            (BinaryOp::Gt, BinaryOp::LtEq)
        } else {
            (BinaryOp::Lt, BinaryOp::GtEq)
        };
        // JavaScript reads "" as 0, which gives Scratch's answer where 0 is below the other side too.
        let is_direct = match (low.known.is(NUMBER), high.known.is(NUMBER)) {
            (true, true) => true,
            (false, true) => self.is_number_or_empty(low.expr) && high.known.low > 0.0,
            (true, false) => self.is_number_or_empty(high.expr) && low.known.low >= 0.0,
            (false, false) => false,
        };
        let (operator, is_wanted) = if is_direct {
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
            self.operand(left).binary(operator, self.operand(right)).negated_unless(is_wanted)
        })
    }
}

/// Text that is no number and has no letter case equals nothing but itself.
fn has_one_spelling(expr: &Expr) -> bool {
    let Some(text) = expr.text() else { return false };
    cast::parse_number(text).is_none() && text.to_lowercase() == text.to_uppercase()
}
