//! A sprite's stacks: which of them are scripts, and what starts each.

use super::parked::is_parked;
use super::{Lowering, field_text, row_of};
use crate::blocks::{self, Event, Meaning, Row};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{Entry, Expr, Routine, Value};
use crate::project::{Block, BlockId, Input};

/// How the opcodes of Scratch's own blocks begin, menus and boxes to type in included.
const CORE_CATEGORIES: [&str; 13] = [
    "motion",
    "looks",
    "sound",
    "event",
    "control",
    "sensing",
    "operator",
    "data",
    "procedures",
    "argument",
    "pen",
    "music",
    "math",
];

impl<'a> Lowering<'a> {
    pub(super) fn scripts(&mut self) {
        for (routine, block) in self.declare_custom_blocks() {
            self.custom_block_body(routine, block);
        }
        self.parameters.clear();
        for &id in &self.target.scripts {
            let block = &self.target.blocks[id];
            if block.opcode != "procedures_definition" && !is_parked(block) {
                self.script(id, block);
            }
        }
    }

    fn script(&mut self, id: BlockId, block: &'a Block) {
        self.comments.clear();
        self.is_in_hat = true;
        let entry = if let Some(row) = row_of(block)
            && let Meaning::Hat(event) = row.meaning
        {
            self.label = row.label(|field| format!("[{}]", field_text(block, field)));
            self.hat(block, row, event)
        } else {
            self.label.clone_from(&block.opcode);
            self.foreign_hat(block)
        };
        self.is_in_hat = false;
        let Some(entry) = entry else { return self.keep_comments(id) };
        let mut comments: Vec<_> = block.comment.iter().cloned().collect();
        comments.append(&mut self.comments);
        let body = self.stack(block.next);
        let (sprite, origin, label) = (self.sprite, block.origin.clone(), self.label.clone());
        self.program.add_routine(Routine { sprite, origin, label, entry, comments, body });
    }

    /// Gives `None` if the script can never start.
    fn hat(&mut self, block: &'a Block, row: &'static Row, event: Event) -> Option<Entry> {
        let input = match event {
            Event::Flag | Event::Click | Event::Clone => None,
            Event::Key | Event::Message | Event::Backdrop => {
                let field = row.slots.first().map(|slot| field_text(block, slot.name()));
                field.map(|text| self.literal(block, Value::Text(text)))
            }
            Event::Polled => {
                let [input] = self.inputs(block, row);
                Some(self.checked_hat_input(input)?)
            }
            Event::Never => return None,
        };
        Some(Entry::Hat { block: row, input })
    }

    /// For a first block that is none of Scratch's hats. Gives `None` unless it is a library's hat.
    fn foreign_hat(&mut self, block: &'a Block) -> Option<Entry> {
        let opcode = block.opcode.as_str();
        if self.library_block(opcode).is_some() {
            return self.library_hat(block);
        }
        let (category, name) = opcode.split_once('_').unwrap_or(("", opcode));
        let is_known = CORE_CATEGORIES.contains(&category) || blocks::has(opcode);
        // Only the extension knows which of its blocks are hats, so go by their look.
        if !is_known && (block.next.is_some() || name.to_lowercase().starts_with("when")) {
            self.unsupported(block);
            // The script is left out, but any other block that it lacks is reported in this run.
            self.stack(block.next);
        }
        None
    }

    /// A hat's input is evaluated between threads, where nothing can yield.
    pub(super) fn checked_hat_input(&mut self, input: Expr) -> Option<Expr> {
        let may_yield = input.may_yield(self.libraries);
        if may_yield {
            let message =
                "the hat holds a reporter that may have to wait, so the script is left out";
            let hint = "Have another script keep the value in a variable, and use that in the hat.";
            self.report(Diagnostic::warning(Code::WaitingHat, message).hint(hint));
        }
        (!may_yield).then_some(input)
    }

    /// A script that can never start is not built, but the comments on its blocks are kept.
    pub(super) fn keep_comments(&mut self, first: BlockId) {
        let mut pending = vec![first];
        while let Some(id) = pending.pop() {
            let block = &self.target.blocks[id];
            self.program.sprites[self.sprite].comments.extend(block.comment.clone());
            pending.extend(block.next);
            for (_, input) in block.inputs.iter().rev() {
                if let &Input::Block(id) = input {
                    pending.push(id);
                }
            }
        }
    }
}
