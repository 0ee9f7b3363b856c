//! Scratch 3's table of blocks, whose links become indices.

use std::borrow::Cow;
use std::collections::HashMap;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess};
use serde::{Deserialize, Deserializer};

use super::safe_id;
use crate::project::comments::{self, Loose};
use crate::project::json::{Entries, Row, Scalar, Shape};
use crate::project::references::Kind;
use crate::project::{Block, BlockId, BlockOrigin, Field, Input, Mutation, Target, Value};

/// A literal or a reference in short form: its type, its value and its id.
type Primitive<'a> = Row<Scalar<'a>, Scalar<'a>, Scalar<'a>>;

/// How the input is filled, the block in it, and the shadow which that block hides.
type SavedInput<'a> = Row<Scalar<'a>, Slot<'a>, Slot<'a>>;

/// The first item of an input that shows its shadow, and of one that has none.
const ONLY_SHADOW: Scalar = Scalar::Number(1.0);
const NO_SHADOW: Scalar = Scalar::Number(2.0);

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
struct SavedBlock<'a> {
    opcode: Scalar<'a>,
    next: Scalar<'a>,
    inputs: Entries<'a, SavedInput<'a>>,
    fields: Entries<'a, Slot<'a>>,
    shadow: Scalar<'a>,
    top_level: Scalar<'a>,
    x: Scalar<'a>,
    y: Scalar<'a>,
    mutation: Option<Box<SavedMutation<'a>>>,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a"), expecting = "a mutation")]
struct SavedMutation<'a> {
    proccode: Scalar<'a>,
    argumentids: Arguments,
    argumentnames: Arguments,
    argumentdefaults: Arguments,
    warp: Scalar<'a>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", bound(deserialize = "'de: 'a"))]
#[serde(expecting = "a comment")]
pub struct SavedComment<'a> {
    block_id: Scalar<'a>,
    text: Scalar<'a>,
    x: Scalar<'a>,
    y: Scalar<'a>,
    width: Scalar<'a>,
    height: Scalar<'a>,
}

/// An array with an item for each argument, which Scratch saves as JSON inside a string.
#[derive(Default)]
struct Arguments(Vec<Value>);

impl<'de> Shape<'de> for Arguments {
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E> {
        let text = scalar.into_text();
        let text = crate::project::text::standard_json(&text);
        let items: Vec<Scalar> = serde_json::from_str(&text).unwrap_or_default();
        Ok(Self(items.into_iter().map(Scalar::into_default).collect()))
    }

    fn array<A: SeqAccess<'de>>(mut items: A) -> Result<Self, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.map(|item| item.map(Scalar::into_default)).collect::<Result<_, _>>().map(Self)
    }
}

#[derive(Default)]
enum Slot<'a> {
    #[default]
    Empty,
    Id(Cow<'a, str>),
    Array(Primitive<'a>),
}

impl<'de: 'a, 'a> Shape<'de> for Slot<'a> {
    fn scalar<E: Error>(scalar: Scalar<'de>) -> Result<Self, E> {
        Ok(if scalar.is_nothing() { Self::Empty } else { Self::Id(scalar.into_text()) })
    }

    fn array<A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        Row::array(items).map(Self::Array)
    }
}

/// A block, or a variable or list reporter that lies loose and is saved in short form.
pub struct Entry<'a>(SavedBlock<'a>);

impl<'de: 'a, 'a> Shape<'de> for Entry<'a> {
    fn scalar<E: Error>(_: Scalar<'de>) -> Result<Self, E> {
        Err(E::custom("expected a block"))
    }

    fn array<A: SeqAccess<'de>>(items: A) -> Result<Self, A::Error> {
        let Row(tag, value, id) = Primitive::array(items)?;
        let kind = reference_kind(&tag);
        let field = kind.map_or("TEXT", Kind::field);
        Ok(Self(SavedBlock {
            opcode: Scalar::Text(kind.map_or("text", Kind::reporter).into()),
            fields: Entries(vec![(field.into(), Slot::Array(Row(value, id, Scalar::Missing)))]),
            ..SavedBlock::default()
        }))
    }

    fn object<A: MapAccess<'de>>(entries: A) -> Result<Self, A::Error> {
        SavedBlock::deserialize(MapAccessDeserializer::new(entries)).map(Self)
    }
}

impl<'de> Deserialize<'de> for Arguments {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Slot<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Entry<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read(deserializer)
    }
}

/// A target with only its blocks, scripts and comments.
pub fn code(saved: Entries<Entry>, comments: Entries<SavedComment>) -> Target {
    let mut links = Links { ids: HashMap::with_capacity(saved.0.len()) };
    let mut table: Vec<SavedBlock> = Vec::with_capacity(saved.0.len());
    for (id, Entry(block)) in saved.0 {
        match *links.ids.entry(id).or_insert(table.len()) {
            index if index < table.len() => table[index] = block,
            _ => table.push(block),
        }
    }
    links.restore_lost_shadows(&mut table);

    let mut target = Target { blocks: Vec::with_capacity(table.len()), ..Target::default() };
    for (id, saved) in table.into_iter().enumerate() {
        // Scratch finds a definition wherever it lies.
        if (saved.top_level.is_set() && !saved.shadow.is_set())
            || saved.opcode.as_str() == Some("procedures_definition")
        {
            target.scripts.push(id);
        }
        target.blocks.push(links.block(saved));
    }
    for (id, &index) in &links.ids {
        target.blocks[index].origin.id = id.as_ref().into();
    }
    let mut loose = Vec::new();
    for SavedComment { block_id, text, x, y, width, height } in comments.into_map().into_values() {
        let bounds = comments::bounds([x, y, width, height].map(|it| it.number()));
        match links.find(&block_id).map(|id| &mut target.blocks[id].comment) {
            Some(comment @ None) => *comment = Some(text.into_name()),
            _ => loose.push(Loose { text: text.into_name(), bounds }),
        }
    }
    comments::place(&mut target, loose);
    target
}

struct Links<'a> {
    ids: HashMap<Cow<'a, str>, BlockId>,
}

impl<'a> Links<'a> {
    fn find(&self, id: &Scalar) -> Option<BlockId> {
        self.ids.get(id.as_str()?).copied()
    }

    fn is_dangling(&self, slot: &Slot) -> bool {
        matches!(slot, Slot::Id(id) if !self.ids.contains_key(id))
    }

    /// Whether the input's shadow was lost in saving, with no block in front of it.
    fn shows_lost_shadow(&self, input: &SavedInput) -> bool {
        let Row(_, shown, _) = input;
        self.is_dangling(shadow(input)) && (matches!(shown, Slot::Empty) || self.is_dangling(shown))
    }

    /// Scratch fills such an input from the first block of the same kind that has its shadow, or
    /// else with empty text.
    fn restore_lost_shadows(&self, table: &mut [SavedBlock<'a>]) {
        let mut lost = Vec::new();
        for (id, block) in table.iter().enumerate() {
            let inputs = block.inputs.0.iter().enumerate();
            let inputs = inputs.filter(|(_, (_, input))| self.shows_lost_shadow(input));
            lost.extend(inputs.map(|(index, _)| (id, index)));
        }
        if lost.is_empty() {
            return;
        }
        let mut peers = HashMap::new();
        for block in table.iter() {
            for (name, input) in &block.inputs.0 {
                if let Slot::Array(primitive) = shadow(input) {
                    peers.entry((block.opcode.as_str(), name)).or_insert(primitive);
                }
            }
        }
        let empty = Row(Scalar::Number(10.0), Scalar::Text("".into()), Scalar::Missing);
        let peer = |&(id, index): &(BlockId, usize)| {
            let key = (table[id].opcode.as_str(), &table[id].inputs.0[index].0);
            peers.get(&key).copied().unwrap_or(&empty).clone()
        };
        let shadows: Vec<Primitive> = lost.iter().map(peer).collect();
        for ((id, index), shadow) in lost.into_iter().zip(shadows) {
            table[id].inputs.0[index].1.1 = Slot::Array(shadow);
        }
    }

    fn block(&self, saved: SavedBlock) -> Block {
        let opcode = saved.opcode.into_name();
        // A prototype's inputs only draw its arguments.
        let inputs = if opcode == "procedures_prototype" { Vec::new() } else { saved.inputs.0 };
        let inputs = inputs
            .into_iter()
            .filter_map(|(name, Row(_, shown, _))| Some((name.into_owned(), self.input(shown)?)));
        let fields = saved.fields.0.into_iter().filter_map(|(name, slot)| {
            let Slot::Array(Row(value, id, _)) = slot else { return None };
            let field = match Kind::of_field(&name) {
                Some(_) => reference(value, id),
                None => Field { value: value.into_value(), id: None },
            };
            Some((name.into_owned(), field))
        });
        let stack = [saved.x, saved.y].map(|it| it.number().unwrap_or(0.0) as f32);
        Block {
            origin: BlockOrigin { stack, ..BlockOrigin::default() },
            opcode,
            next: self.find(&saved.next),
            inputs: inputs.collect(),
            fields: fields.collect(),
            mutation: saved.mutation.and_then(|saved| mutation(*saved)),
            comment: None,
        }
    }

    fn input(&self, slot: Slot) -> Option<Input> {
        match slot {
            Slot::Empty => None,
            Slot::Id(id) => self.ids.get(&id).copied().map(Input::Block),
            Slot::Array(Row(tag, value, id)) => match reference_kind(&tag) {
                Some(kind) => Some(kind.input(reference(value, id))),
                None if (4.0..=10.0).contains(&tag.number()?) => {
                    Some(Input::Literal(value.into_value()))
                }
                None => None,
            },
        }
    }
}

fn shadow<'s, 'a>(Row(fill, shown, hidden): &'s SavedInput<'a>) -> &'s Slot<'a> {
    if *fill == ONLY_SHADOW {
        shown
    } else if *fill == NO_SHADOW {
        &Slot::Empty
    } else {
        hidden
    }
}

fn reference_kind(tag: &Scalar) -> Option<Kind> {
    match tag.number()? {
        11.0 => Some(Kind::Message),
        12.0 => Some(Kind::Variable),
        13.0 => Some(Kind::List),
        _ => None,
    }
}

/// Scratch uses the id as a key, so references that have none share the id "null" or "undefined".
fn reference(name: Scalar, id: Scalar) -> Field {
    Field { value: name.into_value(), id: Some(safe_id(id.into_text())) }
}

fn mutation(saved: SavedMutation) -> Option<Box<Mutation>> {
    let texts = |Arguments(values)| values.iter().map(Value::to_string).collect();
    (!saved.proccode.is_nothing()).then(|| {
        Box::new(Mutation {
            proccode: saved.proccode.into_string(),
            argument_ids: texts(saved.argumentids),
            argument_names: texts(saved.argumentnames),
            argument_defaults: saved.argumentdefaults.0,
            warp: saved.warp.is_set(),
        })
    })
}
