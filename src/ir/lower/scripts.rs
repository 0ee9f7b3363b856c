//! A sprite's stacks: which of them are scripts, and what starts each.

use super::expressions::Want;
use super::{Lowering, field_text};
use crate::diagnostic::Diagnostic;
use crate::ir::primitives;
use crate::ir::{Entry, Expr, Hat, Op, Routine};
use crate::project::{Block, BlockId, Input};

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
        let first = self.program.routines.len();
        let definitions = self.declare_custom_blocks();
        for (routine, block) in (first..).zip(definitions) {
            self.custom_block_body(routine, block);
        }
        self.parameters.clear();
        for &id in &self.target.scripts {
            let block = &self.target.blocks[id];
            if block.opcode != "procedures_definition" {
                self.script(id, block);
            }
        }
        self.program.sprites[self.sprite].routines = first..self.program.routines.len();
    }

    fn script(&mut self, id: BlockId, block: &'a Block) {
        self.label = label(block);
        self.comments.clear();
        self.is_in_hat = true;
        let hat = self.hat(block);
        self.is_in_hat = false;
        let Some(hat) = hat else { return self.keep_comments(id) };
        let mut comments: Vec<_> = block.comment.iter().cloned().collect();
        comments.append(&mut self.comments);
        let body = self.stack(block.next);
        let (sprite, label) = (self.sprite, self.label.clone());
        self.program.routines.push(Routine {
            sprite,
            label,
            entry: Entry::Hat(hat),
            comments,
            body,
        });
    }

    /// `None` for a loose stack, which never runs.
    fn hat(&mut self, block: &'a Block) -> Option<Hat> {
        Some(match block.opcode.as_str() {
            "event_whenflagclicked" => Hat::Flag,
            "event_whenthisspriteclicked" | "event_whenstageclicked" => Hat::Click,
            "control_start_as_clone" => Hat::Clone,
            "event_whenkeypressed" => Hat::Key(field_text(block, "KEY_OPTION")),
            "event_whenbroadcastreceived" => Hat::Message(field_text(block, "BROADCAST_OPTION")),
            "event_whenbackdropswitchesto" => Hat::Backdrop(field_text(block, "BACKDROP")),
            "event_whentouchingobject" => {
                Hat::Touching(self.hat_input(block, "TOUCHINGOBJECTMENU", Want::Text)?)
            }
            "event_whengreaterthan" => {
                let limit = self.hat_input(block, "VALUE", Want::Number)?;
                match field_text(block, "WHENGREATERTHANMENU").to_lowercase().as_str() {
                    "timer" => Hat::TimerAbove(limit),
                    "loudness" => Hat::LoudnessAbove(limit),
                    _ => return None,
                }
            }
            opcode if self.libraries.has(opcode) => return self.library_hat(block),
            opcode => {
                let (category, name) = opcode.split_once('_').unwrap_or(("", opcode));
                let is_known = CORE_CATEGORIES.contains(&category)
                    || primitives::reporter(opcode, |_| String::new()).is_some();
                // Only the extension knows which of its blocks are hats, so go by their look.
                if !is_known && (block.next.is_some() || name.to_lowercase().starts_with("when")) {
                    self.unsupported(block);
                    // The script is left out, but what else it lacks is named in the same run.
                    self.stack(block.next);
                }
                return None;
            }
        })
    }

    fn hat_input(&mut self, block: &'a Block, name: &str, want: Want) -> Option<Expr> {
        let input = self.input(block, name, want);
        self.checked_hat_input(input)
    }

    /// A hat is asked between threads, where nothing can yield.
    pub(super) fn checked_hat_input(&mut self, input: Expr) -> Option<Expr> {
        let may_yield = input.any(&mut |expr| match expr.op {
            Op::Call(_) => true,
            Op::Library(block) => self.libraries[block].form != crate::library::Form::Plain,
            _ => false,
        });
        if may_yield {
            let message =
                "the hat holds a reporter that may have to wait, so the script is left out";
            let hint = "Have another script keep the value in a variable, and use that in the hat.";
            self.report(Diagnostic::warning("WaitingHat", message).hint(hint));
        }
        (!may_yield).then_some(input)
    }

    /// A stack that never runs is not built, but what its author wrote beside it is kept.
    pub(super) fn keep_comments(&mut self, first: BlockId) {
        let mut pending = vec![first];
        while let Some(id) = pending.pop() {
            let block = &self.target.blocks[id];
            self.program.sprites[self.sprite].comments.extend(block.comment.clone());
            pending.extend(block.next);
            pending.extend(block.inputs.iter().rev().filter_map(|(_, input)| match input {
                Input::Block(id) => Some(id),
                _ => None,
            }));
        }
    }
}

fn label(hat: &Block) -> String {
    let field = |name| field_text(hat, name);
    match hat.opcode.as_str() {
        "event_whenflagclicked" => "when flag clicked".to_owned(),
        "event_whenthisspriteclicked" | "event_whenstageclicked" => "when clicked".to_owned(),
        "control_start_as_clone" => "when I start as a clone".to_owned(),
        "event_whenkeypressed" => format!("when [{}] key pressed", field("KEY_OPTION")),
        "event_whenbroadcastreceived" => format!("when I receive [{}]", field("BROADCAST_OPTION")),
        "event_whenbackdropswitchesto" => {
            format!("when backdrop switches to [{}]", field("BACKDROP"))
        }
        "event_whentouchingobject" => "when touching".to_owned(),
        "event_whengreaterthan" => {
            format!("when {} >", field("WHENGREATERTHANMENU").to_lowercase())
        }
        opcode => opcode.to_owned(),
    }
}
