//! Reporters. A cast appears only where the type is not proven.

use super::Emitter;
use super::ast::{self, BinaryOp, Js, Postfix};
use crate::analysis::types::{ANY_TEXT, CHANCE_WORD, EMPTY, NUMBER};
use crate::ir::{
    Access, Arithmetic, Expr, Math, Op, Primitive, STAGE, Slot, SpriteId, Trait, Value, cast,
};

impl Emitter<'_> {
    pub(super) fn values(&mut self, exprs: &[Expr]) -> Vec<Js> {
        exprs.iter().map(|expr| self.value(expr)).collect()
    }

    /// A sprite's methods cast their own arguments.
    pub(super) fn slot_values(&mut self, primitive: Primitive, args: &[Expr]) -> Vec<Js> {
        let value = |(index, arg): (usize, &Expr)| match (primitive.slots.get(index), &arg.op) {
            (Some(Slot::Number(_)), &Op::Item(list)) => self.item_as_number(list, &arg.args[0]),
            _ => self.value(arg),
        };
        args.iter().enumerate().map(value).collect()
    }

    /// Exactly the value that Scratch has.
    pub(super) fn value(&mut self, expr: &Expr) -> Js {
        let args = &expr.args;
        match &expr.op {
            Op::Literal(value) => {
                ast::literal(self.analysis.literals.value(expr).as_deref().unwrap_or(value))
            }
            &Op::Variable(id) => self.variable(id),
            &Op::VariableOf(id) => self
                .original(self.program.variables[id].owner)
                .dot("vars")
                .dot(&self.names.keys[id]),
            Op::Parameter(id) => ast::name(&self.parameters[id]),
            &Op::Arithmetic(operator) => self.arithmetic(operator, &args[0], &args[1]),
            &Op::Math(function) => self.math(function, &args[0]),
            Op::Compare(_) | Op::And | Op::Or | Op::Not => self.test(expr, true),
            Op::Random => {
                let ends = self.values(args);
                self.helper("pickRandom", ends)
            }
            Op::Join => self.join(&joined_parts(expr)),
            Op::Letter => self.letter(&args[0], &args[1]),
            Op::Length => self.text(&args[0]).dot("length"),
            Op::Contains => {
                let texts = [self.text(&args[0]), self.text(&args[1])];
                self.helper("contains", texts)
            }
            &Op::Item(list) => self.item(list, &args[0]),
            &Op::Position(list) => self.list_helper("positionOf", list, args),
            &Op::Has(list) => self.list_helper("hasItem", list, args),
            &Op::Count(list) => self.variable(list).dot("length"),
            &Op::Items(list) => self.list_helper("joinItems", list, args),
            &Op::Sense(primitive, of) => {
                let member =
                    of.map_or_else(ast::this, |of| self.original(of)).dot(primitive.member);
                match primitive.access {
                    Access::Property => member,
                    Access::Method => member.invoke(self.slot_values(primitive, args)),
                }
            }
            Op::Attribute(name, _) => {
                ast::this().dot("attributeOf").invoke([self.value(&args[0]), ast::string(name)])
            }
            &Op::Call(callee) => self.call(callee, args, self.analysis.pacing.call_in_expr(expr)),
            &Op::Library(block) => self.library_reporter(block, args),
        }
    }

    /// Never NaN.
    pub(super) fn number(&mut self, expr: &Expr) -> Js {
        match &expr.op {
            Op::Literal(value) => ast::number(cast::to_number(value)),
            &Op::Item(list) => self.item_as_number(list, &expr.args[0]),
            _ if self.type_of(expr).is(NUMBER) => self.value(expr),
            _ => {
                let value = self.value(expr);
                self.helper("toNumber", [value])
            }
        }
    }

    /// For an operator that converts by itself, as all but `+` do. It agrees with Scratch on "".
    pub(super) fn factor(&mut self, expr: &Expr) -> Js {
        if self.is_number_or_empty(expr) { self.value(expr) } else { self.number(expr) }
    }

    /// For `+`, which would join text.
    pub(super) fn term(&mut self, expr: &Expr) -> Js {
        if self.is_hot && self.is_number_or_empty(expr) && !self.type_of(expr).is(NUMBER) {
            return ast::plus(self.value(expr));
        }
        self.number(expr)
    }

    /// As a variable is that has been given a list's item.
    pub(super) fn is_number_or_empty(&self, expr: &Expr) -> bool {
        let known = self.type_of(expr);
        let is_held = matches!(expr.op, Op::Variable(_) | Op::Parameter(_));
        is_held && known.is(NUMBER | EMPTY) && known.may_be(NUMBER)
    }

    pub(super) fn text(&mut self, expr: &Expr) -> Js {
        match expr.literal() {
            Some(value) => ast::string(&value.to_string()),
            None if self.type_of(expr).is(ANY_TEXT) => self.value(expr),
            None => ast::name("String").invoke([self.value(expr)]),
        }
    }

    /// Whether leaving it out could be noticed.
    pub(super) fn has_effects(&self, expr: &Expr) -> bool {
        expr.any(&mut |expr| match &expr.op {
            Op::Random | Op::Call(_) | Op::Library(_) => true,
            Op::Sense(primitive, _) => primitive.is(Trait::Outlines),
            Op::Item(_) => self.type_of(&expr.args[0]).may_be(CHANCE_WORD),
            _ => false,
        })
    }

    fn original(&self, sprite: SpriteId) -> Js {
        if sprite == STAGE {
            return ast::this().dot("stage");
        }
        ast::this().dot("sprite").invoke([ast::string(&self.program.sprites[sprite].name)])
    }

    fn arithmetic(&mut self, operator: Arithmetic, left: &Expr, right: &Expr) -> Js {
        // `x + -1` reads better as `x - 1`, and the other way round.
        if let (Arithmetic::Add | Arithmetic::Subtract, Some(&Value::Number(step))) =
            (operator, right.literal())
            && step < 0.0
        {
            return match operator {
                Arithmetic::Add => {
                    ast::binary(self.factor(left), BinaryOp::Sub, ast::number(-step))
                }
                _ => ast::binary(self.term(left), BinaryOp::Add, ast::number(-step)),
            };
        }
        let is_unsigned = [left, right].iter().all(|it| self.type_of(it).as_number().low >= 0.0);
        let [a, b] = [left, right].map(|side| match operator {
            Arithmetic::Add => self.term(side),
            Arithmetic::Modulo if !is_unsigned => self.term(side),
            _ => self.factor(side),
        });
        let op = match operator {
            Arithmetic::Add => BinaryOp::Add,
            Arithmetic::Subtract => BinaryOp::Sub,
            Arithmetic::Multiply => BinaryOp::Mul,
            Arithmetic::Divide => BinaryOp::Div,
            // `-1 % 5` is -1 in JavaScript, and 4 in Scratch.
            Arithmetic::Modulo if is_unsigned => BinaryOp::Mod,
            Arithmetic::Modulo => return self.helper("mod", [a, b]),
        };
        ast::binary(a, op, b)
    }

    fn math(&mut self, function: Math, input: &Expr) -> Js {
        let input =
            if function == Math::TenToThe { self.number(input) } else { self.factor(input) };
        let native = match function {
            Math::Round => "round",
            Math::Abs => "abs",
            Math::Floor => "floor",
            Math::Ceiling => "ceil",
            Math::Sqrt => "sqrt",
            Math::Ln => "log",
            Math::Exp => "exp",
            Math::TenToThe => return self.helper("tenToThe", [input]),
            Math::Sin => return self.helper("sin", [input]),
            Math::Cos => return self.helper("cos", [input]),
            Math::Tan => return self.helper("tan", [input]),
            Math::Asin => return self.helper("asin", [input]),
            Math::Acos => return self.helper("acos", [input]),
            Math::Atan => return self.helper("atan", [input]),
            Math::Log => return self.helper("log", [input]),
        };
        ast::name("Math").dot(native).invoke([input])
    }

    /// The parts of nested joins become one template.
    pub(super) fn join(&mut self, parts: &[&Expr]) -> Js {
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        let mut text = String::new();
        for part in parts {
            match &part.op {
                Op::Literal(value) => text += &value.to_string(),
                _ => {
                    texts.push(std::mem::take(&mut text));
                    values.push(self.value(part));
                }
            }
        }
        if values.is_empty() {
            return ast::string(&text);
        }
        texts.push(text);
        ast::template(&texts, values)
    }

    fn letter(&mut self, text: &Expr, position: &Expr) -> Js {
        let text = self.text(text);
        if self.type_of(position).as_number().whole {
            return text.dot("charAt").invoke([self.index(position)]);
        }
        let position = self.number(position);
        self.helper("letterOf", [text, position])
    }
}

/// What nested joins put together, from left to right. Anything else is its own one part.
pub(super) fn joined_parts(expr: &Expr) -> Vec<&Expr> {
    let (mut parts, mut pending) = (Vec::new(), vec![expr]);
    while let Some(part) = pending.pop() {
        match part.op {
            Op::Join => pending.extend(part.args.iter().rev()),
            _ => parts.push(part),
        }
    }
    parts
}
