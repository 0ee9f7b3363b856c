//! Checks a call of a library's block against its declaration, and matches up their inputs.

use crate::declarations::{Declaration, Input, InputKind, Shape, Type, slots};
use crate::project::{self, Block, BlockId, Mutation, Value};

/// Where a block stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    /// The first block of a script.
    Top,
    Stack,
    Input,
}

/// What is given for one of [`Declaration::inputs`].
#[derive(Debug)]
pub enum Bound<'a> {
    Input(&'a project::Input, Type),
    /// A field, or the default of an empty slot.
    Constant(Value, Type),
    Stack(Option<BlockId>),
    /// The proccode of one of the calling sprite's custom blocks.
    Callback(&'a str),
}

fn check_position(shape: Shape, position: Position) -> Result<(), String> {
    let (declared, expected) = match shape {
        Shape::Command => ("a command", Position::Stack),
        Shape::Reporter(_) => ("a reporter", Position::Input),
        Shape::EdgeHat | Shape::EventHat => ("a hat", Position::Top),
    };
    let used = if position == Position::Input { "a reporter" } else { "a command" };
    if position == expected { Ok(()) } else { Err(format!("is {declared}, and is used as {used}")) }
}

/// `signature` is the prototype's if there is one, and otherwise the call's own.
pub fn bind_custom<'a>(
    declaration: &'a Declaration,
    call: &'a Block,
    signature: &Mutation,
    position: Position,
) -> Result<Vec<Bound<'a>>, String> {
    check_position(declaration.shape, position)?;
    let (wanted, given) = (declaration.value_inputs().count(), signature.argument_ids.len());
    if wanted != given {
        let noun = if wanted == 1 { "argument" } else { "arguments" };
        return Err(format!("takes {wanted} {noun}, and is given {given}"));
    }
    let (mut ids, mut slots) = (signature.argument_ids.iter(), slots(&signature.proccode));
    let bind = |input: &'a Input| match &input.kind {
        &InputKind::Value(wanted) => match (ids.next().and_then(|id| call.input(id)), slots.next())
        {
            (Some(given), _) => Bound::Input(given, wanted),
            (None, Some(Type::Boolean)) => Bound::Constant(Value::Boolean(false), wanted),
            (None, _) => empty_slot(wanted),
        },
        InputKind::Stack => Bound::Stack(None),
        InputKind::Callback(proccode) => Bound::Callback(proccode),
    };
    Ok(declaration.inputs.iter().map(bind).collect())
}

pub fn bind_extension<'a>(
    declaration: &'a Declaration,
    call: &'a Block,
    position: Position,
) -> Result<Vec<Bound<'a>>, String> {
    check_position(declaration.shape, position)?;
    let declared =
        declaration.inputs.iter().filter(|input| !matches!(input.kind, InputKind::Callback(_)));
    let declared: Vec<&str> = declared.map(|input| input.name.as_str()).collect();
    let inputs = call.inputs.iter().map(|(name, _)| name);
    let mut given = inputs.chain(call.fields.iter().map(|(name, _)| name));
    if let Some(extra) = given.find(|name| !declared.contains(&name.as_str())) {
        return Err(format!("is given the input {extra:?}, and declares {declared:?}"));
    }
    let bind = |Input { name, kind }: &'a Input| {
        Ok(match (kind, call.input(name), call.field(name)) {
            (InputKind::Callback(proccode), ..) => Bound::Callback(proccode),
            (InputKind::Stack, Some(&project::Input::Block(first)), _) => Bound::Stack(Some(first)),
            (InputKind::Stack, None, None) => Bound::Stack(None),
            (InputKind::Stack, ..) => {
                return Err(format!("takes blocks in {name:?}, and is given a value"));
            }
            (&InputKind::Value(wanted), Some(given), _) => Bound::Input(given, wanted),
            (&InputKind::Value(wanted), None, Some(field)) => {
                Bound::Constant(field.value.clone(), wanted)
            }
            // Only a slot for a condition is saved with nothing in it.
            (&InputKind::Value(wanted @ (Type::Any | Type::Boolean)), None, None) => {
                empty_slot(wanted)
            }
            (InputKind::Value(_), None, None) => {
                return Err(format!("is not given its input {name:?}"));
            }
        })
    };
    declaration.inputs.iter().map(bind).collect()
}

fn empty_slot<'a>(wanted: Type) -> Bound<'a> {
    let value =
        if wanted == Type::Boolean { Value::Boolean(false) } else { Value::Text(String::new()) };
    Bound::Constant(value, wanted)
}
