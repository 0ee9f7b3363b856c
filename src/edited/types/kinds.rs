//! The kinds of value that an expression may have, as bits, and those that the language gives.

use swc_ecma_ast::{BinaryOp, UnaryOp};

use crate::blocks::{Gives, Row};

pub type Kinds = u8;

pub const INTEGER: Kinds = 1;
pub const FRACTION: Kinds = 2;
pub const BOOLEAN: Kinds = 4;
pub const EMPTY: Kinds = 8;
pub const TEXT: Kinds = 16;
/// An object, a function, `null` or `undefined`.
pub const OTHER: Kinds = 32;
pub const UNKNOWN: Kinds = 64;

pub const NUMBER: Kinds = INTEGER | FRACTION;
pub const STRING: Kinds = EMPTY | TEXT;
pub const VALUE: Kinds = NUMBER | BOOLEAN | STRING;

/// A type as project.js or JSDoc spells it.
pub fn parse(spelling: &str) -> Option<Kinds> {
    let part = |part: &str| match part.trim() {
        "integer" => Some(INTEGER),
        "finite" | "number" => Some(NUMBER),
        "boolean" => Some(BOOLEAN),
        "empty" => Some(EMPTY),
        "text" | "string" => Some(STRING),
        "Value" => Some(VALUE),
        _ => None,
    };
    spelling.split('|').try_fold(0, |all, spelling| Some(all | part(spelling)?))
}

pub fn describe(kinds: Kinds) -> &'static str {
    let names = [
        (TEXT, "text"),
        (EMPTY, "empty text"),
        (BOOLEAN, "a boolean"),
        (OTHER, "no number, text or boolean"),
        (INTEGER, "a number"),
        (FRACTION, "a fraction"),
    ];
    names.into_iter().find(|(bit, _)| kinds & bit != 0).map_or("of any type", |(_, name)| name)
}

pub fn of_number(number: f64) -> Kinds {
    if number.is_finite() && number.fract() != 0.0 { FRACTION } else { INTEGER }
}

/// What arithmetic on such operands gives.
pub fn numeric(operands: Kinds) -> Kinds {
    match operands {
        0 => 0,
        _ if operands & (FRACTION | TEXT | UNKNOWN) != 0 => NUMBER,
        _ => INTEGER,
    }
}

pub fn unary(operator: UnaryOp, operand: Kinds) -> Kinds {
    match operator {
        UnaryOp::Minus | UnaryOp::Plus if operand == FRACTION => FRACTION,
        UnaryOp::Minus | UnaryOp::Plus => numeric(operand),
        UnaryOp::Tilde => INTEGER,
        UnaryOp::Bang | UnaryOp::Delete => BOOLEAN,
        UnaryOp::TypeOf => TEXT,
        UnaryOp::Void => OTHER,
    }
}

pub fn binary(operator: BinaryOp, left: Kinds, right: Kinds) -> Kinds {
    use BinaryOp::*;
    let both = left | right;
    match operator {
        Add if [left, right].iter().any(|&side| side != 0 && side & !STRING == 0) => STRING,
        Add | Sub if [left, right] == [INTEGER, FRACTION] => FRACTION,
        Add => numeric(both & !STRING) | both & (STRING | UNKNOWN),
        Sub | Mul | Mod | Exp => numeric(both),
        Div => NUMBER,
        BitAnd | BitOr | BitXor | LShift | RShift | ZeroFillRShift => INTEGER,
        LogicalOr => left & !(EMPTY | OTHER) | right,
        NullishCoalescing => left & !OTHER | right,
        LogicalAnd => both,
        EqEq | NotEq | EqEqEq | NotEqEq | Lt | LtEq | Gt | GtEq | In | InstanceOf => BOOLEAN,
    }
}

/// The result of one of the language's functions, or of the runtime's that depend on `arguments`.
pub fn of_function(name: &str, arguments: Kinds) -> Option<Kinds> {
    Some(match name {
        "Math.floor" | "Math.ceil" | "Math.round" | "Math.trunc" | "Math.sign" => INTEGER,
        "parseInt" | "Number.parseInt" | "Date.now" => INTEGER,
        "Math.abs" | "Math.min" | "Math.max" | "Number" | "toNumber" | "mod" | "pickRandom" => {
            numeric(arguments)
        }
        "parseFloat" | "Number.parseFloat" => NUMBER,
        "String" | "JSON.stringify" | "String.fromCharCode" | "String.fromCodePoint" => STRING,
        "Boolean" => BOOLEAN,
        _ if name.starts_with("Math.") => NUMBER,
        _ => return None,
    })
}

/// The result of a method of text, numbers or arrays.
pub fn of_method(name: &str) -> Option<Kinds> {
    Some(match name {
        "charAt" | "join" | "padEnd" | "padStart" | "repeat" | "replace" | "replaceAll"
        | "substring" | "toFixed" | "toLowerCase" | "toString" | "toUpperCase" | "trim" => STRING,
        "charCodeAt" | "findIndex" | "indexOf" | "lastIndexOf" => INTEGER,
        "endsWith" | "every" | "includes" | "some" | "startsWith" => BOOLEAN,
        _ => return None,
    })
}

/// What calling or reading one of the runtime's names gives.
pub fn of_row(row: &Row) -> Option<Kinds> {
    Some(match row.gives {
        Gives::Boolean => BOOLEAN,
        Gives::Text => STRING,
        Gives::Whole => INTEGER,
        Gives::Fraction | Gives::Coordinate | Gives::Distance => NUMBER,
        Gives::Value => VALUE,
        Gives::Nothing | Gives::Other => return None,
    })
}
