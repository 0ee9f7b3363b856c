//! The operators. A row names the runtime's function where the general form needs one.

use super::words::*;
use crate::blocks::{Arithmetic, Comparison, Math, Slot};

const NUMBER: &[Slot] = &[Number("NUM")];
const NUMBERS: &[Slot] = &[Number("NUM1"), Number("NUM2")];
const COMPARED: &[Slot] = &[Compared("OPERAND1"), Compared("OPERAND2")];
const CONDITIONS: &[Slot] = &[Condition("OPERAND1"), Condition("OPERAND2")];
const TEXTS: &[Slot] = &[Text("STRING1"), Text("STRING2")];

const fn arithmetic(opcode: &'static str, wording: &'static str, operator: Arithmetic) -> Row {
    expression(opcode, wording, Expression::Arithmetic(operator))
        .slots(NUMBERS)
        .gives(Gives::Fraction)
}

const fn comparison(opcode: &'static str, wording: &'static str, comparison: Comparison) -> Row {
    expression(opcode, wording, Expression::Compare(comparison)).gives(Gives::Boolean)
}

const fn math(choice: &'static str, wording: &'static str, function: Math) -> Row {
    expression("operator_mathop", wording, Expression::Math(function))
        .when_lowered("OPERATOR", choice)
        .slots(NUMBER)
        .gives(Gives::Fraction)
}

pub static ROWS: &[Row] = &[
    arithmetic("operator_add", "{NUM1} + {NUM2}", Arithmetic::Add),
    arithmetic("operator_subtract", "{NUM1} - {NUM2}", Arithmetic::Subtract),
    arithmetic("operator_multiply", "{NUM1} * {NUM2}", Arithmetic::Multiply),
    arithmetic("operator_divide", "{NUM1} / {NUM2}", Arithmetic::Divide),
    expression("operator_random", "pick random {FROM} to {TO}", Expression::Random)
        .function("pickRandom", &[Compared("FROM"), Compared("TO")])
        .gives(Gives::Fraction),
    comparison("operator_gt", "{OPERAND1} > {OPERAND2}", Comparison::Greater)
        .function("greaterThan", COMPARED),
    comparison("operator_lt", "{OPERAND1} < {OPERAND2}", Comparison::Less)
        .function("lessThan", COMPARED),
    comparison("operator_equals", "{OPERAND1} = {OPERAND2}", Comparison::Equal)
        .function("equals", COMPARED),
    expression("operator_and", "{OPERAND1} and {OPERAND2}", Expression::And)
        .function("both", CONDITIONS)
        .gives(Gives::Boolean),
    expression("operator_or", "{OPERAND1} or {OPERAND2}", Expression::Or)
        .function("either", CONDITIONS)
        .gives(Gives::Boolean),
    expression("operator_not", "not {OPERAND}", Expression::Not)
        .slots(&[Condition("OPERAND")])
        .gives(Gives::Boolean),
    expression("operator_join", "join {STRING1} {STRING2}", Expression::Join)
        .slots(TEXTS)
        .gives(Gives::Text),
    expression("operator_letter_of", "letter {LETTER} of {STRING}", Expression::Letter)
        .function("letterOf", &[Text("STRING"), Number("LETTER")])
        .gives(Gives::Text),
    expression("operator_length", "length of {STRING}", Expression::Length)
        .slots(&[Text("STRING")])
        .gives(Gives::Whole),
    expression("operator_contains", "{STRING1} contains {STRING2}?", Expression::Contains)
        .function("contains", TEXTS)
        .gives(Gives::Boolean),
    arithmetic("operator_mod", "{NUM1} mod {NUM2}", Arithmetic::Modulo).function("mod", NUMBERS),
    expression("operator_round", "round {NUM}", Expression::Math(Math::Round))
        .slots(NUMBER)
        .gives(Gives::Whole),
    math("abs", "abs of {NUM}", Math::Abs),
    math("floor", "floor of {NUM}", Math::Floor).gives(Gives::Whole),
    math("ceiling", "ceiling of {NUM}", Math::Ceiling).gives(Gives::Whole),
    math("sqrt", "sqrt of {NUM}", Math::Sqrt),
    math("sin", "sin of {NUM}", Math::Sin).function("sin", NUMBER),
    math("cos", "cos of {NUM}", Math::Cos).function("cos", NUMBER),
    math("tan", "tan of {NUM}", Math::Tan).function("tan", NUMBER),
    math("asin", "asin of {NUM}", Math::Asin).function("asin", NUMBER),
    math("acos", "acos of {NUM}", Math::Acos).function("acos", NUMBER),
    math("atan", "atan of {NUM}", Math::Atan).function("atan", NUMBER),
    math("ln", "ln of {NUM}", Math::Ln),
    math("log", "log of {NUM}", Math::Log).function("log", NUMBER),
    math("e ^", "e ^ of {NUM}", Math::Exp),
    math("10 ^", "10 ^ of {NUM}", Math::TenToThe).function("tenToThe", NUMBER),
    expression("operator_mathop", "{OPERATOR} of {NUM}", Expression::UnknownMath)
        .slots(&[LowerField("OPERATOR"), Number("NUM")])
        .gives(Gives::Whole),
];
