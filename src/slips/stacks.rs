//! Stacks that nothing starts, and how a message shows a block.

use std::collections::HashSet;

use super::{Scripts, Slips, field, row_of, slip};
use crate::blocks::{Meaning, Slot};
use crate::diagnostic::Code;
use crate::project::{Block, Input, Target};

/// Enough of a typed text to know it again.
const LONGEST_SHOWN: usize = 24;

/// A single block is a leftover, and a stack with a comment has been put aside on purpose.
pub fn without_a_hat(scripts: &Scripts, slips: &mut Slips) {
    let routines = scripts.program.routines.iter();
    let started: HashSet<_> = routines.map(|it| (it.sprite, &*it.origin.id)).collect();
    for (sprite, target) in scripts.program.sprites.indices().zip(&scripts.project.targets) {
        for block in target.scripts.iter().map(|&id| &target.blocks[id]) {
            let Some(row) = row_of(block) else { continue };
            let is_filled =
                |slot: &Slot| matches!(slot, Slot::Stack(it) if block.input(it).is_some());
            if matches!(row.meaning, Meaning::Command | Meaning::Statement(_) | Meaning::Call)
                && (block.next.is_some() || row.slots.iter().any(is_filled))
                && block.comment.is_none()
                && !started.contains(&(sprite, &*block.origin.id))
            {
                let start = shown(target, block);
                let message =
                    format!("the stack that starts with `{start}` has no hat, so it never runs");
                let hint = "Put a hat such as `when flag clicked` on top, join it to a script, or delete it.";
                slips.add(scripts, sprite, &block.origin, slip(Code::NoHat, message, hint));
            }
        }
    }
}

/// A block in the editor's words, such as `move (10) steps`. A reporter in it is shown as `(...)`.
pub fn shown(target: &Target, block: &Block) -> String {
    if let Some(signature) = block.mutation.as_ref().filter(|it| !it.proccode.is_empty()) {
        return signature.proccode.replace("%s", "()").replace("%n", "()").replace("%b", "<>");
    }
    let slot = |name: &str| match choice(target, block, name) {
        Some(text) if text.chars().count() <= LONGEST_SHOWN => {
            format!("({})", text.replace('\n', " "))
        }
        _ => "(...)".to_owned(),
    };
    row_of(block).map_or_else(|| block.opcode.clone(), |row| row.label(slot))
}

/// What is typed or chosen in a slot, or the name of the variable that lies there.
pub fn choice(target: &Target, block: &Block, slot: &str) -> Option<String> {
    match block.input(slot) {
        None => field(block, slot),
        Some(Input::Literal(value)) => Some(value.to_string()),
        Some(Input::Variable(it) | Input::List(it) | Input::Message(it)) => {
            Some(it.value.to_string())
        }
        Some(&Input::Block(id)) => match &target.blocks[id].fields[..] {
            [(_, menu)] if row_of(&target.blocks[id]).is_none() => Some(menu.value.to_string()),
            _ => None,
        },
    }
}
