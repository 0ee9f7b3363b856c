//! A project's scripts as the editor shows them, for the studio to draw.

use serde::Serialize;

use crate::blocks::{self, Gives, Meaning, Row, Slot};
use crate::project::{Block, BlockId, Field, Input, Mutation, Project, Target, Value};

#[derive(Serialize)]
pub struct Sprite<'a> {
    name: &'a str,
    scripts: Vec<Vec<Drawn<'a>>>,
}

#[derive(Serialize)]
struct Drawn<'a> {
    /// Empty for a variable or a list in a slot, which the file does not save as a block.
    id: &'a str,
    opcode: &'a str,
    shape: Shape,
    parts: Vec<Part<'a>>,
    comment: Option<&'a str>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Hat,
    Definition,
    Stack,
    Reporter,
    Boolean,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Part<'a> {
    Label(String),
    Text(String),
    Menu(String),
    Color(String),
    /// A slot for a condition, with nothing in it.
    Hexagon(()),
    Block(Drawn<'a>),
    Stack(Vec<Drawn<'a>>),
}

pub fn sprites(project: &Project) -> Vec<Sprite<'_>> {
    project.targets.iter().map(sprite).collect()
}

fn sprite(target: &Target) -> Sprite<'_> {
    let scripts = target.scripts.iter().map(|&first| stack(target, first)).collect();
    Sprite { name: &target.name, scripts }
}

fn stack(target: &Target, first: BlockId) -> Vec<Drawn<'_>> {
    let ids = std::iter::successors(Some(first), |&id| target.blocks[id].next);
    ids.map(|id| draw(target, &target.blocks[id], Shape::Stack)).collect()
}

/// `fitting` is the shape that the block's place asks for, which serves where the table has none.
fn draw<'a>(target: &'a Target, block: &'a Block, fitting: Shape) -> Drawn<'a> {
    let row = blocks::find(&block.opcode, |name| block.field(name).map(spelt).unwrap_or_default());
    let prototype = match block.input("custom_block") {
        Some(&Input::Block(id)) => target.blocks[id].mutation.as_deref(),
        _ => None,
    };
    let (shape, parts) = match (prototype, &block.mutation, row) {
        (Some(signature), ..) => (Shape::Definition, definition(signature)),
        (_, Some(signature), Some(Row { meaning: Meaning::Call, .. })) => {
            (fitting, call(target, block, signature))
        }
        (.., Some(row)) => (shape_of(row, fitting), worded(target, block, row)),
        (.., None) => (fitting, unworded(target, block)),
    };
    let comment = block.comment.as_deref();
    Drawn { id: &block.origin.id, opcode: &block.opcode, shape, parts, comment }
}

fn shape_of(row: &Row, fitting: Shape) -> Shape {
    match row.meaning {
        Meaning::Hat(_) => Shape::Hat,
        Meaning::Command | Meaning::Statement(_) => Shape::Stack,
        Meaning::Call | Meaning::Obsolete | Meaning::NoBlock => fitting,
        Meaning::Reporter | Meaning::Attribute(_) | Meaning::Expression(_) => {
            let is_boolean = row.gives == Gives::Boolean || row.opcode.ends_with("boolean");
            if is_boolean { Shape::Boolean } else { Shape::Reporter }
        }
    }
}

fn worded<'a>(target: &'a Target, block: &'a Block, row: &Row) -> Vec<Part<'a>> {
    // A variable, a list and a parameter show their name alone, and not as a menu.
    if let [(name, field)] = &block.fields[..]
        && row.wording == format!("{{{name}}}")
    {
        return vec![Part::Label(spelt(field))];
    }
    let (wording, between_stacks) = row
        .wording
        .split_once(", ")
        .filter(|_| row.slots.len() > 2 && row.slots.ends_with(&[Slot::Stack("SUBSTACK2")]))
        .unwrap_or((row.wording, ""));
    let mut parts = Vec::new();
    for (index, piece) in wording.split(['{', '}']).enumerate() {
        let slot = row.slots.iter().find(|slot| slot.name() == piece).copied();
        match (index % 2 == 1, block.field(piece)) {
            (false, _) => parts.extend(label(piece)),
            (true, Some(field)) => parts.push(Part::Menu(spelt(field))),
            (true, None) => parts.push(input(target, block.input(piece), slot)),
        }
    }
    let stacks = row.slots.iter().filter(|slot| matches!(slot, Slot::Stack(_)));
    for (index, &slot) in stacks.enumerate() {
        parts.extend(label(between_stacks).filter(|_| index > 0));
        parts.push(input(target, block.input(slot.name()), Some(slot)));
    }
    parts
}

/// The table has no wording for a library's block, so it shows its opcode's last part.
fn unworded<'a>(target: &'a Target, block: &'a Block) -> Vec<Part<'a>> {
    let name = block.opcode.split_once('_').map_or(&*block.opcode, |(_extension, name)| name);
    let (stacks, values): (Vec<_>, Vec<_>) =
        block.inputs.iter().partition(|(name, _)| name.starts_with("SUBSTACK"));
    let fields = block.fields.iter().map(|(_, field)| Part::Menu(spelt(field)));
    let values = values.into_iter().map(|(_, value)| input(target, Some(value), None));
    let stacks =
        stacks.into_iter().map(|(_, first)| input(target, Some(first), Some(Slot::Stack(""))));
    label(name).into_iter().chain(fields).chain(values).chain(stacks).collect()
}

fn input<'a>(target: &'a Target, input: Option<&'a Input>, slot: Option<Slot>) -> Part<'a> {
    let named = |opcode, field| {
        let parts = vec![Part::Label(spelt(field))];
        Part::Block(Drawn { id: "", opcode, shape: Shape::Reporter, parts, comment: None })
    };
    match (input, slot) {
        (Some(&Input::Block(first)), Some(Slot::Stack(_))) => Part::Stack(stack(target, first)),
        (_, Some(Slot::Stack(_))) => Part::Stack(Vec::new()),
        (None, Some(Slot::Condition(_))) => Part::Hexagon(()),
        (None, _) => Part::Text(String::new()),
        (Some(Input::Literal(value)), Some(Slot::Color(_))) => Part::Color(text(value)),
        (Some(Input::Literal(value)), _) => Part::Text(text(value)),
        (Some(Input::Variable(field)), _) => named("data_variable", field),
        (Some(Input::List(field)), _) => named("data_listcontents", field),
        (Some(Input::Message(field)), _) => Part::Menu(spelt(field)),
        (Some(&Input::Block(id)), _) => match &target.blocks[id] {
            Block { opcode, fields, inputs, .. }
                if fields.len() == 1 && inputs.is_empty() && !blocks::has(opcode) =>
            {
                Part::Menu(spelt(&fields[0].1))
            }
            block if matches!(slot, Some(Slot::Condition(_))) => {
                Part::Block(draw(target, block, Shape::Boolean))
            }
            block => Part::Block(draw(target, block, Shape::Reporter)),
        },
    }
}

fn definition(signature: &Mutation) -> Vec<Part<'_>> {
    custom_block(signature, |index, is_boolean| {
        let name = signature.argument_names.get(index).cloned().unwrap_or_default();
        let shape = if is_boolean { Shape::Boolean } else { Shape::Reporter };
        Part::Block(Drawn {
            id: "",
            opcode: "argument",
            shape,
            parts: vec![Part::Label(name)],
            comment: None,
        })
    })
}

fn call<'a>(target: &'a Target, block: &'a Block, signature: &Mutation) -> Vec<Part<'a>> {
    custom_block(signature, |index, is_boolean| {
        let given = signature.argument_ids.get(index).and_then(|id| block.input(id));
        input(target, given, is_boolean.then_some(Slot::Condition("")))
    })
}

/// The words of a custom block, with `slot` giving what stands for each `%s`, `%n` and `%b`.
fn custom_block<'a>(signature: &Mutation, slot: impl Fn(usize, bool) -> Part<'a>) -> Vec<Part<'a>> {
    let mut indexes = 0..;
    let part = |word| match word {
        "%s" | "%n" | "%b" => indexes.next().map(|index| slot(index, word == "%b")),
        word => label(word),
    };
    signature.proccode.split(' ').filter_map(part).collect()
}

fn label<'a>(words: &str) -> Option<Part<'a>> {
    Some(words.trim()).filter(|words| !words.is_empty()).map(|words| Part::Label(words.to_owned()))
}

fn spelt(field: &Field) -> String {
    text(&field.value)
}

fn text(value: &Value) -> String {
    match value {
        Value::Number(number) => ryu_js::Buffer::new().format(*number).to_owned(),
        Value::Text(text) => text.clone(),
        Value::Boolean(boolean) => boolean.to_string(),
    }
}
