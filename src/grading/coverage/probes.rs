//! Puts a counting block in front of each block in a stack. The counter is an ordinary library
//! block, so no pass of the compiler knows of coverage, and an ordinary build pays nothing for it.

use crate::grading::listing::Script;
use crate::output::File;
use crate::project::{Block, BlockOrigin, Input, Project, Value};

const OPCODE: &str = "coverage_reached";

/// The library that has the counting block.
pub fn library() -> File {
    File::new("coverage.js", include_str!("counter.js"))
}

/// The probes are numbered in the order of the scripts' lines. One never comes last in a stack, and
/// never yields, so the project does what it did.
pub fn insert(project: &mut Project, scripts: &[Script]) {
    let places = scripts.iter().flat_map(|script| &script.lines).filter_map(|line| line.block);
    for (number, (target, id)) in (0..).zip(places) {
        let blocks = &mut project.targets[target].blocks;
        let probe = Block {
            origin: BlockOrigin { id: format!("{OPCODE} {number}").into(), ..blocks[id].origin },
            opcode: OPCODE.to_owned(),
            next: Some(blocks.len()),
            inputs: vec![("NUMBER".to_owned(), Input::Literal(Value::Number(number.into())))],
            ..Block::default()
        };
        // The probe takes the block's place, so whatever led to the block now leads to the probe.
        let counted = std::mem::replace(&mut blocks[id], probe);
        blocks.push(counted);
    }
}
