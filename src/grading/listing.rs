//! A project's scripts as lines of text, one for each block in a stack, in the editor's words.

use serde::{Deserialize, Serialize};

use crate::blocks::{self, Gives, Row};
use crate::diagnostic::printable;
use crate::ir::Program;
use crate::project::{Block, BlockId, Input, Project, Target};

/// A line is cut after this many characters.
const LONGEST_LINE: usize = 160;

#[derive(Serialize, Deserialize)]
pub struct Script {
    pub sprite: String,
    /// Its hat, or its `define` block.
    pub label: String,
    pub lines: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    /// How many C blocks are round it.
    pub depth: usize,
    pub text: String,
    /// The places of its target and its block in the project. `else` and `end` have none.
    pub block: Option<(usize, BlockId)>,
}

/// The scripts and custom blocks that hold any block. A stack with no hat is none of them.
pub fn scripts(project: &Project, program: &Program) -> Vec<Script> {
    let mut scripts = Vec::new();
    for (index, (target, sprite)) in project.targets.iter().zip(&program.sprites).enumerate() {
        let tops: std::collections::HashMap<_, _> =
            target.scripts.iter().map(|&id| (&*target.blocks[id].origin.id, id)).collect();
        for routine in sprite.routines.iter().map(|&id| &program.routines[id]) {
            let first = tops.get(&*routine.origin.id).and_then(|&top| target.blocks[top].next);
            let mut writer = Writer { target, index, lines: Vec::new() };
            writer.stack(first, 0);
            if !writer.lines.is_empty() {
                let (sprite, label) = (one_line(&sprite.name), one_line(&routine.label));
                scripts.push(Script { sprite, label, lines: writer.lines });
            }
        }
    }
    scripts
}

pub fn row_of(block: &Block) -> Option<&'static Row> {
    blocks::find(&block.opcode, |name| {
        block.field(name).map(|field| field.value.to_string()).unwrap_or_default()
    })
}

fn one_line(text: &str) -> String {
    let text = printable(text).replace(['\n', '\t'], " ");
    match text.char_indices().nth(LONGEST_LINE) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

struct Writer<'a> {
    target: &'a Target,
    index: usize,
    lines: Vec<Line>,
}

impl Writer<'_> {
    fn stack(&mut self, first: Option<BlockId>, depth: usize) {
        let blocks = &self.target.blocks;
        for id in std::iter::successors(first, |&id| blocks[id].next) {
            let block = &blocks[id];
            let wording = self.wording(block);
            let text = one_line(wording.strip_suffix(", else").unwrap_or(&wording));
            self.lines.push(Line { depth, text, block: Some((self.index, id)) });
            let mut is_c_block = false;
            for name in ["SUBSTACK", "SUBSTACK2"] {
                let Some(&Input::Block(inner)) = block.input(name) else { continue };
                if name == "SUBSTACK2" {
                    self.lines.push(Line { depth, text: "else".to_owned(), block: None });
                }
                self.stack(Some(inner), depth + 1);
                is_c_block = true;
            }
            self.lines.extend(is_c_block.then(|| Line { depth, text: "end".into(), block: None }));
        }
    }

    fn wording(&self, block: &Block) -> String {
        if let Some(call) = block.mutation.as_ref().filter(|it| !it.proccode.is_empty()) {
            let mut arguments = call.argument_ids.iter().map(|id| self.slot(block, id));
            let word = |word| match word {
                "%s" | "%b" | "%n" => arguments.next().unwrap_or_default(),
                _ => word.to_owned(),
            };
            return call.proccode.split(' ').map(word).collect::<Vec<_>>().join(" ");
        }
        let Some(row) = row_of(block) else {
            let inputs = block.inputs.iter().map(|(name, _)| name);
            let names = inputs.chain(block.fields.iter().map(|(name, _)| name));
            let slots = names.filter(|name| !name.starts_with("SUBSTACK"));
            return slots
                .fold(block.opcode.clone(), |text, name| text + " " + &self.slot(block, name));
        };
        let mut parts = row.wording.split('{');
        let start = parts.next().unwrap_or_default().to_owned();
        let slots = parts.filter_map(|part| part.split_once('}'));
        slots.fold(start, |text, (name, rest)| text + &self.slot(block, name) + rest)
    }

    fn slot(&self, block: &Block, name: &str) -> String {
        let inner = match block.input(name) {
            Some(&Input::Block(inner)) => &self.target.blocks[inner],
            Some(Input::Literal(value)) => return format!("({value})"),
            Some(Input::Variable(it) | Input::List(it)) => return format!("({})", it.value),
            Some(Input::Message(message)) => return format!("[{}]", message.value),
            None => return block.field(name).map_or("()".into(), |it| format!("[{}]", it.value)),
        };
        match (row_of(inner), &inner.fields[..]) {
            // A menu. Scratch saves its special choices as "_mouse_" and the like.
            (None, [(_, choice)]) if inner.inputs.is_empty() => {
                format!("[{}]", choice.value.to_string().trim_matches('_'))
            }
            // A parameter or a variable, whose whole wording is its name.
            (Some(row), [(_, field)])
                if row.wording.starts_with('{') && !row.wording.contains(' ') =>
            {
                format!("({})", field.value)
            }
            (Some(row), _) if row.gives == Gives::Boolean => format!("<{}>", self.wording(inner)),
            _ => format!("({})", self.wording(inner)),
        }
    }
}
