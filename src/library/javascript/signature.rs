//! Matches a block's inputs with its function's parameters.

use swc_common::{Span, Spanned};
use swc_ecma_ast::{ObjectPat, ObjectPatProp, Pat};

use super::items::Function;
use super::table::Row;
use super::{Fault, fault, hinted};
use crate::declarations::{Form, Input, InputKind, Shape, Type};
use crate::declarations::{is_opcode, slots};
use crate::syntax::destructuring::{Slots, admit};
use crate::syntax::nodes::{key_name, quoted};

pub struct Signature {
    pub inputs: Vec<Input>,
    /// Whether the function is written to take its inputs as an object pattern.
    pub is_by_name: bool,
    /// An admitted pattern, and the parameters that take its place.
    pub flattened: Option<(Span, String)>,
    /// Why a pattern stays as it is written.
    pub declined: Option<String>,
}

const SPRITE_FIRST: &str = "The first parameter gets the sprite, and the inputs follow it.";

/// `may_change` tells whether the function's parameters may be rewritten. `prefix` is from
/// [`unused_prefix`].
pub fn of(
    row: &Row,
    function: &Function,
    may_change: bool,
    prefix: &str,
) -> Result<Signature, Fault> {
    let parameters = match function.parameters.split_first() {
        Some((Pat::Ident(_), rest)) => rest,
        Some((first, rest)) if !rest.is_empty() || object_pattern(first).is_none() => {
            return hinted(
                first.span(),
                "the sprite's parameter must be a plain name",
                SPRITE_FIRST,
            );
        }
        _ => &function.parameters[..],
    };
    let signature = match parameters {
        &[only] if let Some(pattern) = object_pattern(only) => {
            let obstacle = match (only, may_change) {
                (Pat::Assign(_), _) => Some("a default"),
                (_, false) => {
                    Some("a function that the library also calls, or that reads `arguments`")
                }
                (_, true) => None,
            };
            by_name(row, pattern, obstacle, prefix)?
        }
        _ => by_position(row, function, parameters)?,
    };
    check(row, function, &signature.inputs)?;
    Ok(signature)
}

/// Underscores that, followed by a number, make a name that `code` does not have.
pub fn unused_prefix(code: &str) -> String {
    let before_digits = code.split(|letter: char| letter.is_ascii_digit()).rev().skip(1);
    let runs = before_digits.map(|text| text.len() - text.trim_end_matches('_').len());
    "_".repeat(runs.max().unwrap_or(0) + 1)
}

fn object_pattern(parameter: &Pat) -> Option<&ObjectPat> {
    parameter.as_assign().map_or(parameter, |default| &default.left).as_object()
}

fn by_position(row: &Row, function: &Function, parameters: &[&Pat]) -> Result<Signature, Fault> {
    let required = parameters
        .iter()
        .take_while(|parameter| !parameter.is_assign() && !parameter.is_rest())
        .count();
    let has_rest = parameters.last().is_some_and(|parameter| parameter.is_rest());
    let inputs = match &row.inputs {
        Some(inputs) => inputs.clone(),
        None if is_opcode(&row.key) => {
            let name = |parameter: &&Pat| match parameter
                .as_assign()
                .map_or(*parameter, |default| &default.left)
            {
                Pat::Ident(name) => Ok(name.sym.to_string()),
                other => fault(
                    other.span(),
                    format!("the block {:?} needs `inputs`, as this names none", row.key),
                ),
            };
            inferred(row, parameters.iter().map(name).collect::<Result<_, _>>()?)
        }
        None => {
            inferred(row, (1..=slots(&row.key).count()).map(|number| number.to_string()).collect())
        }
    };
    let count = inputs.len();
    if count < required || (count > parameters.len() && !has_rest) {
        let (key, name, taken) = (&row.key, &function.name.sym, parameters.len());
        let noun = if count == 1 { "input" } else { "inputs" };
        let message = format!(
            "the block {key:?} has {count} {noun}, and `{name}` takes {taken} after the sprite"
        );
        return hinted(row.span, message, SPRITE_FIRST);
    }
    Ok(Signature { inputs, is_by_name: false, flattened: None, declined: None })
}

fn by_name(
    row: &Row,
    pattern: &ObjectPat,
    obstacle: Option<&str>,
    prefix: &str,
) -> Result<Signature, Fault> {
    let keys: Vec<Option<String>> = pattern.props.iter().map(key_of).collect();
    let inputs =
        match (&row.inputs, keys.iter().cloned().collect::<Option<indexmap::IndexSet<_>>>()) {
            (Some(inputs), _) => inputs.clone(),
            (None, Some(names)) => inferred(row, names.into_iter().collect()),
            (None, None) => {
                return fault(
                    pattern.span,
                    format!(
                        "the block {:?} needs `inputs`, as this does not name them all",
                        row.key
                    ),
                );
            }
        };
    let mut named = Vec::new();
    for (key, property) in keys.iter().zip(&pattern.props) {
        let Some(key) = key else { continue };
        match inputs.iter().position(|input| input.name == *key) {
            Some(index) => named.push(index),
            None => {
                return fault(
                    property.span(),
                    format!("the block {:?} has no input {key:?}", row.key),
                );
            }
        }
    }
    let is_repeated = (1..named.len()).any(|at| named[..at].contains(&named[at]));
    let admitted = match (admit(pattern), obstacle) {
        (Err(declined), _) => Err(declined.shape),
        (Ok(_), Some(obstacle)) => Err(obstacle),
        (Ok(_), None) if is_repeated => Err("a key that is read twice"),
        (Ok(slots), None) => Ok(slots),
    };
    let (flattened, declined) = match admitted {
        Ok(slots) => (Some((pattern.span, flat(&inputs, &slots, prefix))), None),
        Err(reason) => (None, Some(reason.to_owned())),
    };
    Ok(Signature { inputs, is_by_name: true, flattened, declined })
}

/// One parameter for each input, in their order: of the inputs A, B and C, `{ B: b, ...rest }`
/// makes `_0, b, _2, rest = { "A": _0, "C": _2 }`.
fn flat(inputs: &[Input], slots: &Slots, prefix: &str) -> String {
    let (mut parameters, mut others, mut needed) = (Vec::new(), Vec::new(), 0);
    for (index, input) in inputs.iter().enumerate() {
        if let Some((_, target)) = slots.named.iter().find(|(key, _)| *key == input.name) {
            parameters.push(target.sym.to_string());
            needed = index + 1;
        } else {
            parameters.push(format!("{prefix}{index}"));
            others.push(format!("{}: {prefix}{index}", quoted(&input.name)));
        }
    }
    match slots.rest {
        Some(rest) => parameters.push(format!("{} = {{ {} }}", rest.sym, others.join(", "))),
        None => parameters.truncate(needed),
    }
    parameters.join(", ")
}

fn key_of(property: &ObjectPatProp) -> Option<String> {
    match property {
        ObjectPatProp::KeyValue(pair) => key_name(&pair.key),
        ObjectPatProp::Assign(shorthand) => Some(shorthand.key.sym.to_string()),
        ObjectPatProp::Rest(_) => None,
    }
}

/// A custom block's slots give the types. Scratch names a C block's bodies SUBSTACK, SUBSTACK2...
fn inferred(row: &Row, names: Vec<String>) -> Vec<Input> {
    let mut types = slots(&row.key);
    let input = |name: String| {
        let is_stack = is_opcode(&row.key) && name.starts_with("SUBSTACK");
        let kind = if is_stack {
            InputKind::Stack
        } else {
            InputKind::Value(types.next().unwrap_or(Type::Any))
        };
        Input { name, kind }
    };
    names.into_iter().map(input).collect()
}

fn check(row: &Row, function: &Function, inputs: &[Input]) -> Result<(), Fault> {
    let values = inputs.iter().filter(|input| matches!(input.kind, InputKind::Value(_))).count();
    let has_stack = inputs.iter().any(|input| input.kind == InputKind::Stack);
    let is_hat = matches!(row.shape, Shape::EdgeHat | Shape::EventHat);
    let (name, slots) = (&function.name.sym, slots(&row.key).count());
    let problem = if !is_opcode(&row.key) && (is_hat || has_stack) {
        "is a hat or a C block, so its key must be an opcode such as \"extension_block\"".to_owned()
    } else if !is_opcode(&row.key) && values != slots {
        format!("has {slots} of %s and %b, and `{name}` has inputs for {values}")
    } else if is_hat && function.form != Form::Plain {
        format!("is a hat, so `{name}` must be a plain function")
    } else if values < inputs.len() && function.form != Form::Generator {
        format!("runs blocks of the project, which may yield, so `{name}` must be a generator")
    } else if values < inputs.len() && row.shape != Shape::Command {
        "runs blocks of the project, so it must be a command".to_owned()
    } else {
        return Ok(());
    };
    fault(row.span, format!("the block {:?} {problem}", row.key))
}
