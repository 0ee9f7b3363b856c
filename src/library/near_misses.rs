//! Finds the blocks of a project that nearly have the key of a library's block, as `shout %s` has
//! for `Shout %s`. Such a call does nothing, and a definition with an empty body hides that.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::blocks;
use crate::declarations::{Libraries, canonical, words};
use crate::diagnostic::{Code, Diagnostic};
use crate::project::{Block, Input, Project, Target};

/// Each is compared with every key, so no more are looked at than anyone would mend at once.
const MOST_MISSES: usize = 200;

pub fn near_misses(project: &Project, libraries: &Libraries) -> Vec<Diagnostic> {
    if libraries.given().next().is_none() {
        return Vec::new();
    }
    let wanted =
        project.targets.iter().flat_map(|it| wanted(it).into_iter().map(move |key| (it, key)));
    let (found, missed): (Vec<_>, Vec<_>) =
        wanted.partition(|(_, key)| libraries.find(key).is_some());
    let found: HashSet<_> = found.into_iter().map(|(_, key)| key).collect();
    let unused =
        libraries.given().filter(|&block| !found.contains(&canonical(&libraries[block].key)));
    let unused: Vec<_> =
        unused.map(|block| (block, libraries[block].words().to_lowercase())).collect();

    let report = |(target, key): (&Target, String)| {
        let own = words(&key).to_lowercase();
        let distances =
            unused.iter().map(|(block, other)| (strsim::osa_distance(&own, other), *block));
        let (distance, block) = distances.min()?;
        (distance <= (own.chars().count() / 4).min(2)).then_some(())?;
        let (library, near) = (libraries.library_name(block), &libraries[block].key);
        let message =
            format!("no library has the block {key:?}, but library {library:?} has {near:?}");
        let hint =
            "The two must be spelled alike, in the same letter case. Change the block or the key.";
        Some(Diagnostic::warning(Code::LibraryCall, message).in_sprite(&target.name).hint(hint))
    };
    // The same words with other slots are an error, which lowering reports.
    let missed = missed.into_iter().filter(|(_, key)| libraries.find_by_words(key).is_none());
    missed.take(MOST_MISSES).filter_map(report).collect()
}

/// The keys of the blocks that a sprite uses, and that neither Scratch nor the sprite defines.
fn wanted(target: &Target) -> IndexSet<String> {
    let proccode = |block: &Block| Some(canonical(&block.mutation.as_ref()?.proccode));
    let defined = |block: &Block| match block.input("custom_block")? {
        &Input::Block(prototype) if block.next.is_some() => proccode(&target.blocks[prototype]),
        _ => None,
    };
    let defined: HashSet<_> = target.blocks.iter().filter_map(defined).collect();
    let key = |block: &Block| match &*block.opcode {
        "procedures_call" => proccode(block).filter(|key| !defined.contains(key)),
        opcode => (!blocks::has(opcode)).then(|| opcode.to_owned()),
    };
    target.blocks.iter().filter_map(key).collect()
}
