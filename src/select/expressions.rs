//! Reporters. A cast is chosen only where the type is not proven.

use std::borrow::Cow;

use super::{BinaryOp, Cast, Selector, Term};
use crate::analysis::PlannedCall;
use crate::analysis::types::{ANY_TEXT, BOOLEAN, CHANCE_WORD, EMPTY, NUMBER};
use crate::blocks::{Form, Row, Slot, Trait};
use crate::ir::{Arithmetic, Call, Expr, ListQuery, Math, Op, Operator, cast};

impl<'a> Selector<'a> {
    /// Exactly the value that Scratch has.
    pub(super) fn value(self, expr: &'a Expr) -> Term<'a> {
        match &expr.op {
            Op::Literal(value) => {
                Term::Literal(self.analysis.literals.value(expr).unwrap_or(Cow::Borrowed(value)))
            }
            &Op::Variable(id) => Term::Variable(id),
            &Op::VariableOf(id) => Term::VariableOf(id),
            &Op::Parameter(id) => Term::Parameter(id),
            Op::Operator(operator) => self.operator(expr, operator),
            Op::List { list, query } => self.query(*list, query),
            Op::Sense { block, of, .. } if block.form == Form::Getter => {
                Term::Property { of: *of, name: block.name }
            }
            Op::Sense { block, inputs, .. } => {
                let arguments = self.slot_values(block, inputs);
                Term::Method { name: block.name, arguments, waits: false }
            }
            Op::Attribute { sprite, name, .. } => {
                let arguments = vec![self.value(sprite), Term::text(name)];
                Term::Method { name: "attributeOf", arguments, waits: false }
            }
            Op::Call(call) => self.call(call, self.analysis.pacing.call_in_expr(expr)),
            Op::Library(call) => self.library_reporter(call),
        }
    }

    fn operator(self, expr: &'a Expr, operator: &'a Operator) -> Term<'a> {
        match operator {
            Operator::Arithmetic { operator, left, right } => {
                self.arithmetic(*operator, left, right)
            }
            Operator::Math { function, input } => self.math(*function, input),
            Operator::Compare { comparison, left, right } => {
                self.compare(*comparison, left, right, true)
            }
            Operator::And { left, right } => self.logic(BinaryOp::LogicalAnd, "both", left, right),
            Operator::Or { left, right } => self.logic(BinaryOp::LogicalOr, "either", left, right),
            Operator::Not { condition } => self.test(condition, false),
            Operator::Random { from, to } => {
                Term::function("pickRandom", [self.value(from), self.value(to)])
            }
            Operator::Join { .. } => self.join(&joined_parts(expr)),
            Operator::Letter { text, position } => self.letter(text, position),
            Operator::Length { text } => self.text(text).length(),
            Operator::Contains { text, part } => {
                Term::function("contains", [self.text(text), self.text(part)])
            }
        }
    }

    pub(super) fn call(self, call: &'a Call, planned: PlannedCall) -> Term<'a> {
        let arguments = call.arguments.iter().map(|argument| self.value(argument)).collect();
        Term::Call { callee: call.callee, arguments, planned }
    }

    /// A sprite's methods cast their own arguments.
    pub(super) fn slot_values(self, block: &Row, inputs: &'a [Expr]) -> Vec<Term<'a>> {
        let value = |(slot, input): (&Slot, &'a Expr)| match input.item() {
            Some((list, at)) if matches!(slot, Slot::Number(_)) => self.item_as_number(list, at),
            Some(_) | None => self.value(input),
        };
        block.slots.iter().zip(inputs).map(value).collect()
    }

    pub(super) fn cast(self, expr: &'a Expr, to: Cast) -> Term<'a> {
        self.value(expr).cast(self.type_of(expr), to)
    }

    /// The value as Scratch casts it to a number, which is never NaN.
    pub(super) fn number(self, expr: &'a Expr) -> Term<'a> {
        if let Some(value) = expr.literal() {
            Term::number(cast::to_number(value))
        } else if let Some((list, position)) = expr.item() {
            self.item_as_number(list, position)
        } else if self.type_of(expr).is(NUMBER) {
            self.value(expr)
        } else {
            let (value, known) = (self.value(expr), self.type_of(expr));
            if let Term::Literal(value) = &value {
                // Such as `not <>`, which is how people write "true".
                return Term::number(cast::to_number(value));
            }
            // Each value that `toNumber` has to convert makes V8 compile all its calls worse.
            let takes_plus = self.is_hot && known.is(BOOLEAN);
            value.cast(known, if takes_plus { Cast::NumberOrEmpty } else { Cast::Number })
        }
    }

    /// An operand of any arithmetic operator but `+`. These read "" as 0, as Scratch does.
    pub(super) fn factor(self, expr: &'a Expr) -> Term<'a> {
        if self.is_number_or_empty(expr) { self.value(expr) } else { self.number(expr) }
    }

    /// An operand of `+`, which would join "" as text.
    pub(super) fn summand(self, expr: &'a Expr) -> Term<'a> {
        if self.is_hot && self.is_number_or_empty(expr) && !self.type_of(expr).is(NUMBER) {
            return self.cast(expr, Cast::NumberOrEmpty);
        }
        self.number(expr)
    }

    /// Whether it is a variable or a parameter that holds numbers and perhaps "", as one does that
    /// has been given an item of a list of numbers.
    pub(super) fn is_number_or_empty(self, expr: &Expr) -> bool {
        let known = self.type_of(expr);
        let is_held = matches!(expr.op, Op::Variable(_) | Op::Parameter(_));
        is_held && known.is(NUMBER | EMPTY) && known.may_be(NUMBER)
    }

    pub(super) fn text(self, expr: &'a Expr) -> Term<'a> {
        match expr.literal() {
            Some(value) => Term::text(value.to_string()),
            None if self.type_of(expr).is(ANY_TEXT) => self.value(expr),
            None => self.cast(expr, Cast::Text),
        }
    }

    /// Whether anything could tell that the expression had not been evaluated.
    pub(super) fn has_effects(self, expr: &Expr) -> bool {
        expr.any(&mut |expr| match &expr.op {
            Op::Operator(Operator::Random { .. }) | Op::Call(_) | Op::Library(_) => true,
            Op::Sense { block, .. } => block.is(Trait::Outlines),
            Op::List { query: ListQuery::Item { position }, .. } => {
                self.type_of(position).may_be(CHANCE_WORD)
            }
            Op::Literal(_)
            | Op::Variable(_)
            | Op::VariableOf(_)
            | Op::Parameter(_)
            | Op::Operator(_)
            | Op::List { .. }
            | Op::Attribute { .. } => false,
        })
    }

    fn arithmetic(self, operator: Arithmetic, left: &'a Expr, right: &'a Expr) -> Term<'a> {
        let factors = |operator| self.factor(left).binary(operator, self.factor(right));
        let is_unsigned = |side: &Expr| self.type_of(side).as_number().low >= 0.0;
        // `x + -1` reads better as `x - 1`, and `x - -1` as `x + 1`.
        let opposite = right.number().filter(|&step| step < 0.0).map(|step| Term::number(-step));
        match (operator, opposite) {
            (Arithmetic::Add, Some(step)) => self.factor(left).binary(BinaryOp::Sub, step),
            (Arithmetic::Add, None) => {
                self.summand(left).binary(BinaryOp::Add, self.summand(right))
            }
            (Arithmetic::Subtract, Some(step)) => self.summand(left).binary(BinaryOp::Add, step),
            (Arithmetic::Subtract, None) if self.is_negation(left, right) => {
                Term::Opposite(Box::new(self.factor(right)))
            }
            (Arithmetic::Subtract, None) => factors(BinaryOp::Sub),
            (Arithmetic::Multiply, _) => factors(BinaryOp::Mul),
            (Arithmetic::Divide, Some(divisor)) if self.is_slow_division(left, right) => {
                Term::Opposite(Box::new(self.factor(left))).binary(BinaryOp::Div, divisor)
            }
            (Arithmetic::Divide, _) => factors(BinaryOp::Div),
            // `-1 % 5` is -1 in JavaScript, and 4 in Scratch.
            (Arithmetic::Modulo, _) if is_unsigned(left) && is_unsigned(right) => {
                factors(BinaryOp::Mod)
            }
            (Arithmetic::Modulo, _) => {
                Term::function("mod", [self.summand(left), self.summand(right)])
            }
        }
    }

    /// Whether `0 - x` is to be written as `-x`, which gives -0 for 0. V8 cannot hold -0 as a small
    /// integer, so code that runs without screen refresh never makes one.
    fn is_negation(self, left: &Expr, right: &Expr) -> bool {
        let is_zero = |value| cast::to_number(value).to_bits() == 0;
        let may_be_zero = self.type_of(right).as_number().may_equal(0.0);
        left.literal().is_some_and(is_zero)
            && right.literal().is_none()
            && !(may_be_zero && (self.zero_has_sign || self.is_hot))
    }

    /// Whether `x / -2` is to be written as `-x / 2`. Chromium throws away a method's compiled code
    /// each time that it divides a whole number by a negative whole literal, and so never speeds up.
    pub(super) fn is_slow_division(self, dividend: &Expr, divisor: &Expr) -> bool {
        let is_negative = divisor.number().is_some_and(|it| it < -1.0 && it.fract() == 0.0);
        self.is_hot && is_negative && dividend.literal().is_none()
    }

    fn math(self, function: Math, input: &'a Expr) -> Term<'a> {
        let native = |name| self.factor(input).math(name);
        let runtime = |name| Term::function(name, [self.factor(input)]);
        match function {
            Math::Round => native("round"),
            Math::Abs => native("abs"),
            Math::Floor => native("floor"),
            Math::Ceiling => native("ceil"),
            Math::Sqrt => native("sqrt"),
            Math::Ln => native("log"),
            Math::Exp => native("exp"),
            Math::Sin => runtime("sin"),
            Math::Cos => runtime("cos"),
            Math::Tan => runtime("tan"),
            Math::Asin => runtime("asin"),
            Math::Acos => runtime("acos"),
            Math::Atan => runtime("atan"),
            Math::Log => runtime("log"),
            Math::TenToThe => Term::function("tenToThe", [self.number(input)]),
        }
    }

    /// The parts of nested joins become one template.
    pub(super) fn join(self, parts: &[&'a Expr]) -> Term<'a> {
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        let mut text = String::new();
        for part in parts {
            if let Some(value) = part.literal() {
                text += &value.to_string();
            } else {
                texts.push(std::mem::take(&mut text));
                values.push(self.value(part));
            }
        }
        if values.is_empty() {
            return Term::text(text);
        }
        texts.push(text);
        Term::Template { texts, values }
    }

    fn letter(self, text: &'a Expr, position: &'a Expr) -> Term<'a> {
        let text = self.text(text);
        if self.type_of(position).as_number().whole {
            return Term::CharAt { text: Box::new(text), index: Box::new(self.index(position)) };
        }
        Term::function("letterOf", [text, self.number(position)])
    }
}

/// What nested joins put together, from left to right.
pub(super) fn joined_parts(expr: &Expr) -> Vec<&Expr> {
    let (mut parts, mut pending) = (Vec::new(), vec![expr]);
    while let Some(part) = pending.pop() {
        if let Op::Operator(Operator::Join { left, right }) = &part.op {
            pending.extend([&**right, &**left]);
        } else {
            parts.push(part);
        }
    }
    parts
}
