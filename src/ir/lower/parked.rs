//! Parked stacks: those with no hat, where people keep work for later.
//!
//! They never run, so they must not change what is proven of the project. They are therefore
//! lowered to a program of their own, in which each is a script.

use super::{Lowering, lower_with, row_of};
use crate::blocks::{self, Meaning};
use crate::declarations::Libraries;
use crate::ir::{Action, Entry, Op, Program, Routine, each_stmt};
use crate::options::Options;
use crate::project::{Block, Project};

/// The program has the project's variables and custom blocks under the same ids. Gives `None` if no
/// stack is parked.
pub fn lower_parked(project: &Project, libraries: &Libraries) -> Option<Program> {
    let mut targets = project.targets.iter();
    targets
        .any(|target| target.scripts.iter().any(|&id| is_parked(&target.blocks[id])))
        .then(|| lower_with(project, libraries, &Options::default(), &mut Vec::new(), add_parked))
}

/// For the first block of a stack.
pub(super) fn is_parked(first: &Block) -> bool {
    let meaning = row_of(first).map(|row| row.meaning);
    matches!(meaning, Some(Meaning::Command | Meaning::Statement(_) | Meaning::Call))
}

fn add_parked(lowering: &mut Lowering) {
    let (target, definitions) = (lowering.target, lowering.declare_custom_blocks());
    let flag = blocks::export("whenFlagClicked").expect("the table has the green flag");
    let mut calls = false;
    for &id in target.scripts.iter().filter(|&&id| is_parked(&target.blocks[id])) {
        let first = &target.blocks[id];
        let body = lowering.stack(Some(id));
        let added = lowering.program.add_routine(Routine {
            sprite: lowering.sprite,
            origin: first.origin.clone(),
            label: String::new(),
            entry: Entry::Hat { block: flag, input: None },
            comments: Vec::new(),
            body,
        });
        let routine = &lowering.program.routines[added];
        each_stmt(&routine.body, &mut |stmt| calls |= matches!(stmt.action, Action::Call(_)));
        routine.each_expr(&mut |expr| calls |= matches!(expr.op, Op::Call(_)));
    }
    // Only its body tells whether a call of a custom block needs `yield*`.
    for (routine, block) in definitions.into_iter().filter(|_| calls) {
        lowering.custom_block_body(routine, block);
    }
    lowering.parameters.clear();
}
