//! Turns a target's linked blocks into trees of bounded depth, which later passes can walk blindly.

use super::limits::{self, MAX_COPIES, MAX_NESTING};
use super::references::Kind;
use super::{Block, BlockId, Input, Target, Value};
use crate::diagnostic::{Code, Diagnostic};

pub fn plant(target: &mut Target) -> Result<(), Diagnostic> {
    refuse_cycles(&target.blocks, &target.scripts)?;
    unshare(&mut target.blocks, &target.scripts)
}

/// The input that a literal, a variable or the like stands for, when it was saved as a whole block.
fn leaf(block: &Block) -> Option<Input> {
    if let Some(kind) = Kind::of_reporter(&block.opcode) {
        return Some(kind.input(block.field(kind.field())?.clone()));
    }
    match (block.opcode.as_str(), block.fields.as_slice()) {
        (
            "text"
            | "colour_picker"
            | "math_number"
            | "math_positive_number"
            | "math_whole_number"
            | "math_integer"
            | "math_angle",
            [(_, field)],
        ) => Some(Input::Literal(field.value.clone())),
        _ => None,
    }
}

fn children(block: &Block) -> impl Iterator<Item = BlockId> {
    let inputs = block.inputs.iter().filter_map(|(_, input)| match input {
        Input::Block(id) => Some(*id),
        _ => None,
    });
    inputs.chain(block.next)
}

fn refuse_cycles(blocks: &[Block], scripts: &[BlockId]) -> Result<(), Diagnostic> {
    #[derive(Clone, Copy, PartialEq)]
    enum Visit {
        Due,
        Open,
        Done,
    }
    let mut visits = vec![Visit::Due; blocks.len()];
    let mut path = Vec::new();
    for &script in scripts {
        visits[script] = Visit::Open;
        path.push((script, children(&blocks[script])));
        while let Some((id, rest)) = path.last_mut() {
            match rest.next().map(|child| (child, visits[child])) {
                Some((child, Visit::Due)) => {
                    visits[child] = Visit::Open;
                    path.push((child, children(&blocks[child])));
                }
                Some((child, Visit::Open)) => {
                    let opcode = &blocks[child].opcode;
                    let message = format!("a {opcode:?} block comes after or inside itself");
                    return Err(Diagnostic::error(Code::BlockCycle, message).hint(
                        "No editor can make such a script. Mend the tool that wrote the file.",
                    ));
                }
                Some((_, Visit::Done)) => {}
                None => {
                    visits[*id] = Visit::Done;
                    path.pop();
                }
            }
        }
    }
    Ok(())
}

/// Generated projects put one block in several places, and Scratch runs it in each. Each gets a copy.
fn unshare(blocks: &mut Vec<Block>, scripts: &[BlockId]) -> Result<(), Diagnostic> {
    let mut forest = Forest { placed: vec![false; blocks.len()], blocks, copies: 0 };
    scripts.iter().for_each(|&script| forest.placed[script] = true);
    let mut pending: Vec<_> = scripts.iter().map(|&script| (script, 0, script)).collect();
    while let Some((id, depth, top)) = pending.pop() {
        forest.blocks[id].origin.stack = forest.blocks[top].origin.stack;
        if depth > MAX_NESTING {
            return Err(limits::too_deep());
        }
        if let Some(next) = forest.blocks[id].next {
            let next = forest.place(next)?;
            forest.blocks[id].next = Some(next);
            pending.push((next, depth, top));
        }
        for index in 0..forest.blocks[id].inputs.len() {
            let (_, Input::Block(child)) = forest.blocks[id].inputs[index] else { continue };
            let child = forest.place(child)?;
            forest.blocks[id].inputs[index].1 = leaf(&forest.blocks[child]).unwrap_or_else(|| {
                pending.push((child, depth + 1, top));
                Input::Block(child)
            });
        }
        // A branch that holds only a value runs nothing.
        forest.blocks[id].inputs.retain(|(name, input)| {
            matches!(input, Input::Block(_)) || !name.starts_with("SUBSTACK")
        });
    }
    Ok(())
}

struct Forest<'a> {
    blocks: &'a mut Vec<Block>,
    placed: Vec<bool>,
    copies: usize,
}

impl Forest<'_> {
    /// The block itself the first time, and after that a copy.
    fn place(&mut self, id: BlockId) -> Result<BlockId, Diagnostic> {
        if !std::mem::replace(&mut self.placed[id], true) {
            return Ok(id);
        }
        self.copies += weight(&self.blocks[id]);
        if self.copies > MAX_COPIES {
            return Err(limits::too_large(format!(
                "blocks that stand in several places at once come to more than {MAX_COPIES} copies"
            )));
        }
        self.blocks.push(Block { comment: None, ..self.blocks[id].clone() });
        self.placed.push(true);
        Ok(self.blocks.len() - 1)
    }
}

/// One for an ordinary block, and one more for each kilobyte of text or inputs that it carries.
fn weight(block: &Block) -> usize {
    const ENTRY_BYTES: usize = 100;
    let text = |value: &Value| if let Value::Text(text) = value { text.len() } else { 0 };
    let inputs = block.inputs.iter().map(|(name, input)| match input {
        Input::Literal(value) => name.len() + text(value),
        Input::Variable(it) | Input::List(it) | Input::Message(it) => name.len() + text(&it.value),
        Input::Block(_) => name.len(),
    });
    let fields = block.fields.iter().map(|(name, field)| name.len() + text(&field.value));
    let signature = block.mutation.iter().flat_map(|mutation| {
        let names = mutation.argument_ids.iter().chain(&mutation.argument_names);
        let names = names.chain([&mutation.proccode]).map(String::len);
        names.chain(mutation.argument_defaults.iter().map(text))
    });
    let bytes: usize = inputs.chain(fields).chain(signature).map(|it| it + ENTRY_BYTES).sum();
    1 + (block.opcode.len() + bytes) / 1024
}
