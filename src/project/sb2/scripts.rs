//! Scratch 2's scripts, which are nested arrays, as linked blocks.

use std::collections::{BTreeMap, BTreeSet};

use super::names::{Names, STAGE};
use super::selectors::{Slot, translate};
use super::tree::Node;
use crate::diagnostic::{Code, Diagnostic};
use crate::project::comments::{self, Loose};
use crate::project::json::Scalar;
use crate::project::references::Kind;
use crate::project::{Block, BlockId, BlockOrigin, Field, Input, Mutation, Target, Value};

/// Where the next block of a stack is attached.
enum Tail {
    Script,
    /// The input's place among those of its block, when it holds a default until then.
    Input {
        parent: BlockId,
        name: String,
        index: Option<usize>,
    },
    After(BlockId),
}

struct Pending<'a> {
    block: Node<'a>,
    /// An index into `Reader::tails`.
    tail: usize,
    in_condition: bool,
}

pub struct Reader<'a> {
    owner: usize,
    names: &'a mut Names,
    code: Target,
    tails: Vec<Tail>,
    /// The blocks still to read, with the next one last.
    pending: Vec<Pending<'a>>,
    unknown: BTreeSet<String>,
    /// Where the script that is being read lies.
    place: [f32; 2],
}

impl<'a> Reader<'a> {
    pub fn new(owner: usize, names: &'a mut Names) -> Self {
        let (code, tails, pending, unknown, place) = Default::default();
        Self { owner, names, code, tails, pending, unknown, place }
    }

    /// A target with only its blocks, scripts and comments, and a warning for each kind of block
    /// that was left out.
    pub fn read(mut self, scripts: Node<'a>, comments: Node) -> (Target, Vec<Diagnostic>) {
        // A comment names its block by counting all blocks in reading order.
        let (mut by_position, mut loose) = (BTreeMap::new(), Vec::new());
        for comment in comments.items() {
            let text = comment.item(6).scalar().into_name();
            match comment.item(5).scalar().number().filter(|&position| position >= 0.0) {
                Some(position) => {
                    self.code.comments.extend(by_position.insert(position as usize, text));
                }
                None => {
                    let saved = [0, 1, 2, 3].map(|at| comment.item(at).scalar().number());
                    loose.push(Loose { text, bounds: comments::bounds(saved) });
                }
            }
        }
        let mut position = 0;
        for script in scripts.items() {
            self.place = [0, 1].map(|at| script.item(at).scalar().number().unwrap_or(0.0) as f32);
            self.queue(script.item(2).items(), Tail::Script, false);
            self.pending.reverse();
            while let Some(pending) = self.pending.pop() {
                let queued = self.pending.len();
                if let Some(id) = self.block(&pending) {
                    self.code.blocks[id].comment = by_position.remove(&position);
                    self.attach(pending.tail, id);
                }
                self.pending[queued..].reverse();
                position += 1;
            }
        }
        self.code.comments.extend(by_position.into_values());
        comments::place(&mut self.code, loose);
        let warning = |selector| {
            let message = format!("the Scratch 2 block {selector:?} is left out, as in Scratch 3");
            Diagnostic::warning(Code::DroppedBlock, message)
        };
        (self.code, self.unknown.into_iter().map(warning).collect())
    }

    fn queue(&mut self, stack: impl Iterator<Item = Node<'a>>, start: Tail, in_condition: bool) {
        let tail = self.tails.len();
        self.tails.push(start);
        self.pending.extend(stack.map(|block| Pending { block, tail, in_condition }));
    }

    fn attach(&mut self, tail: usize, id: BlockId) {
        match std::mem::replace(&mut self.tails[tail], Tail::After(id)) {
            Tail::Script => self.code.scripts.push(id),
            Tail::After(previous) => self.code.blocks[previous].next = Some(id),
            Tail::Input { parent, index: Some(index), .. } => {
                self.code.blocks[parent].inputs[index].1 = Input::Block(id);
            }
            Tail::Input { parent, name, index: None } => {
                self.code.blocks[parent].inputs.push((name, Input::Block(id)));
            }
        }
    }

    fn add(&mut self, opcode: &str) -> BlockId {
        let origin =
            BlockOrigin { id: self.code.blocks.len().to_string().into(), stack: self.place };
        self.code.blocks.push(Block { origin, opcode: opcode.into(), ..Block::default() });
        self.code.blocks.len() - 1
    }

    fn block(&mut self, pending: &Pending<'a>) -> Option<BlockId> {
        let block = pending.block;
        let selector = block.item(0).as_str()?;
        let Some((opcode, slots)) = translate(selector, block.item(1).as_str()) else {
            self.unknown.insert(selector.into());
            return None;
        };
        let id = self.add(match selector {
            "whenClicked" if self.owner == STAGE => "event_whenstageclicked",
            "getParam" if pending.in_condition || block.item(2).as_str() == Some("b") => {
                "argument_reporter_boolean"
            }
            _ => opcode,
        });
        let mut arguments = block.items().skip(1);
        for &slot in slots {
            self.fill(id, slot, arguments.next().unwrap_or_default());
        }
        match selector {
            "procDef" => self.define(id, block),
            "call" => self.call(id, block),
            _ => {}
        }
        Some(id)
    }

    fn define(&mut self, definition: BlockId, saved: Node) {
        let prototype = self.add("procedures_prototype");
        self.code.blocks[prototype].mutation = Some(Box::new(Mutation {
            argument_names: saved.item(2).items().map(|it| it.scalar().into_string()).collect(),
            argument_defaults: saved.item(3).items().map(|it| it.scalar().into_default()).collect(),
            warp: saved.item(4).scalar().is_set(),
            ..signature(saved)
        }));
        self.code.blocks[definition].inputs.push(("custom_block".into(), Input::Block(prototype)));
    }

    fn call(&mut self, id: BlockId, saved: Node<'a>) {
        let signature = signature(saved);
        let mut arguments = saved.items().skip(2);
        for (name, kind) in signature.argument_ids.iter().zip(argument_kinds(&signature.proccode)) {
            let slot = match kind {
                'n' => Slot::Number(name),
                's' => Slot::Text(name),
                'b' => Slot::Condition(name),
                _ => Slot::Branch(name),
            };
            self.fill(id, slot, arguments.next().unwrap_or_default());
        }
        self.code.blocks[id].mutation = Some(Box::new(signature));
    }

    fn fill(&mut self, id: BlockId, slot: Slot, argument: Node<'a>) {
        let mut reference = |kind: Kind| self.names.reference(self.owner, kind, argument.scalar());
        let plain = |value| Field { value, id: None };
        let (name, field) = match slot {
            Slot::Variable => (Kind::Variable.field(), reference(Kind::Variable)),
            Slot::List => (Kind::List.field(), reference(Kind::List)),
            Slot::Received => (Kind::Message.field(), reference(Kind::Message)),
            Slot::Calendar => ("CURRENTMENU", plain(calendar_part(argument.scalar()))),
            Slot::Field(name) => (name, plain(argument.scalar().into_value())),
            Slot::Fixed(name, value) => (name, plain(Value::Text(value.into()))),
            Slot::Number(name)
            | Slot::Text(name)
            | Slot::Colour(name)
            | Slot::Condition(name)
            | Slot::Branch(name) => return self.input(id, name, slot, argument),
            Slot::Note => return self.input(id, "NOTE", slot, argument),
            Slot::Object => return self.input(id, "OBJECT", slot, argument),
            Slot::Sent => return self.input(id, "BROADCAST_INPUT", slot, argument),
            Slot::Unused => return,
        };
        self.code.blocks[id].fields.push((name.into(), field));
    }

    fn input(&mut self, parent: BlockId, name: &str, slot: Slot, argument: Node<'a>) {
        let shown = if argument.is_array() {
            hidden_default(slot).map(Input::Literal)
        } else {
            self.literal(slot, argument.scalar())
        };
        let inputs = &mut self.code.blocks[parent].inputs;
        let index = shown.is_some().then_some(inputs.len());
        inputs.extend(shown.map(|input| (name.into(), input)));
        let tail = Tail::Input { parent, name: name.into(), index };
        let in_condition = matches!(slot, Slot::Condition(_));
        if argument.item(0).is_array() {
            self.queue(argument.items(), tail, in_condition);
        } else if argument.is_array() {
            self.queue([argument].into_iter(), tail, in_condition);
        }
    }

    fn literal(&mut self, slot: Slot, value: Scalar) -> Option<Input> {
        Some(Input::Literal(match slot {
            _ if value == Scalar::Missing => return None,
            Slot::Condition(_) | Slot::Branch(_) => return None,
            Slot::Sent => {
                return Some(Input::Message(self.names.reference(
                    self.owner,
                    Kind::Message,
                    value,
                )));
            }
            Slot::Colour(_) => Value::Text(hex_colour(value.number().unwrap_or(0.0) as i64)),
            Slot::Object if value.as_str() == Some("Stage") => Value::Text("_stage_".into()),
            _ => value.into_value(),
        }))
    }
}

/// What an input holds behind its reporter, which shows when that reporter is left out.
fn hidden_default(slot: Slot) -> Option<Value> {
    Some(match slot {
        Slot::Condition(_) | Slot::Branch(_) => return None,
        Slot::Number(_) => Value::Number(10.0),
        Slot::Note => Value::Number(60.0),
        Slot::Colour(_) => Value::Text("#990000".into()),
        Slot::Object => Value::Text("_stage_".into()),
        _ => Value::Text(String::new()),
    })
}

/// A negative number is an opaque colour. One that is out of range gives text that names no colour.
fn hex_colour(number: i64) -> String {
    match if number < 0 { number + (1 << 24) } else { number } {
        number @ 0.. => format!("#{number:06x}"),
        number => format!("#{:0>6}", format!("-{:x}", number.unsigned_abs())),
    }
}

pub fn calendar_part(name: Scalar) -> Value {
    Value::Text(name.into_text().replace("day of week", "dayofweek").to_uppercase())
}

fn signature(saved: Node) -> Mutation {
    let proccode = saved.item(1).scalar().into_string();
    let count = argument_kinds(&proccode).count();
    let argument_ids = (0..count).map(|index| format!("input{index}")).collect();
    Mutation { proccode, argument_ids, ..Mutation::default() }
}

/// The letter after each `%` that begins an argument. The label is cut one character before each
/// `%n`, `%s` or `%b` that no backslash escapes, and a part counts when it then starts with `%`.
fn argument_kinds(proccode: &str) -> impl Iterator<Item = char> {
    let cuts = proccode.char_indices().filter(|&(at, character)| {
        let after = &proccode.as_bytes()[at + character.len_utf8()..];
        at == 0 || (character != '\\' && matches!(after, [b'%', b'n' | b's' | b'b', ..]))
    });
    let starts = cuts.map(|(at, _)| at);
    let ends = starts.clone().skip(1).chain([proccode.len()]);
    starts.zip(ends).filter_map(|(start, end)| {
        Some(proccode[start..end].trim().strip_prefix('%')?.chars().next().unwrap_or('%'))
    })
}
