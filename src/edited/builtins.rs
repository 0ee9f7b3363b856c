//! What the runtime's members and the language's own do, as far as the checks care.

use super::program::{Call, Meaning, Program, TermKind};
use crate::blocks::{self, Row, Trait};

/// The row of the runtime's method or function that a call reaches.
pub fn row(program: &Program, call: &Call) -> Option<&'static Row> {
    match program.meaning(call.callee) {
        Meaning::Builtin(name) => blocks::member(name),
        Meaning::Runtime(Some(name)) => blocks::export(name),
        _ => None,
    }
}

/// As [`row`], but an object that is not known is taken for a sprite.
pub fn possible_row(program: &Program, call: &Call) -> Option<&'static Row> {
    match (program.meaning(call.callee), &program.terms[call.callee].kind) {
        (Meaning::Unknown, TermKind::Member(_, Some(name))) => blocks::member(name),
        _ => row(program, call),
    }
}

/// Whether a sprite's method does nothing until it is given to `yield*`.
pub fn gives_steps(name: &str) -> bool {
    blocks::member(name).is_some_and(Row::gives_steps)
}

/// Whether a function of the runtime keeps its last argument in the list that is its first.
pub fn stores_in_list(function: &str) -> bool {
    blocks::export(function).is_some_and(|row| row.is(Trait::Stores))
}

/// What a function, the runtime's or the language's, keeps its arguments in.
pub fn container(function: &str) -> Option<&'static str> {
    Some(match function {
        _ if stores_in_list(function) => "a list",
        "Array" | "Array.of" => "an array",
        "Object.assign" | "Object.defineProperty" | "Reflect.set" => "another object",
        "setTimeout" | "setInterval" | "queueMicrotask" | "requestAnimationFrame" => "a timer",
        "Promise.resolve" => "a promise",
        _ => return None,
    })
}

/// What a method of one of the language's own objects keeps its arguments in.
pub fn container_of_method(method: &str) -> Option<&'static str> {
    Some(match method {
        "push" | "unshift" | "splice" | "fill" | "concat" | "toSpliced" => "a list or an array",
        "set" => "a Map",
        "add" => "a Set",
        "then" | "catch" | "finally" => "a promise",
        "addEventListener" => "an event target",
        _ => return None,
    })
}
