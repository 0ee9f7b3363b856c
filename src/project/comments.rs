//! Finds the stack that a loose comment lies beside.

use super::settings::MARK;
use super::{BlockId, Input, Target};

/// About the size of a block in the workspace, whose units Scratch 2 and 3 nearly share.
const BLOCK_SIZE: [f32; 2] = [300.0, 48.0];
/// A comment that is further than this from every stack is about the whole sprite.
const REACH: f32 = 200.0;
/// Each comment is compared with each stack. Past this many pairs, all comments stay loose.
const MOST_PAIRS: usize = 1_000_000;

/// A comment that is attached to no block.
pub struct Loose {
    pub text: String,
    /// Its x, y, width and height, if it was saved with a place.
    pub bounds: Option<[f32; 4]>,
}

/// Gives each comment to the first block of the nearest stack, or else to the target.
pub fn place(target: &mut Target, comments: Vec<Loose>) {
    let pairs = comments.len() * target.scripts.len();
    let firsts = if (1..=MOST_PAIRS).contains(&pairs) { &target.scripts[..] } else { &[] };
    let mut seen = vec![false; if firsts.is_empty() { 0 } else { target.blocks.len() }];
    let stack = |&first: &BlockId| {
        let [x, y] = target.blocks[first].origin.stack;
        let height = BLOCK_SIZE[1] * count_rows(target, first, &mut seen) as f32;
        (first, [x, y, BLOCK_SIZE[0], height])
    };
    let stacks: Vec<_> = firsts.iter().map(stack).collect();
    for Loose { text, bounds } in comments {
        let bounds = bounds.filter(|_| !text.contains(MARK));
        let gaps = stacks.iter().filter_map(|&(first, stack)| Some((first, gap(bounds?, stack))));
        match gaps.filter(|&(_, gap)| gap <= REACH).min_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((first, _)) => match &mut target.blocks[first].comment {
                Some(earlier) => *earlier += &format!("\n{text}"),
                none => *none = Some(text),
            },
            None => target.comments.push(text),
        }
    }
}

/// A damaged project may have a cycle, so no block is counted twice.
fn count_rows(target: &Target, first: BlockId, seen: &mut [bool]) -> usize {
    let (mut pending, mut rows) = (vec![first], 0);
    while let Some(id) = pending.pop() {
        if std::mem::replace(&mut seen[id], true) {
            continue;
        }
        rows += 1;
        pending.extend(target.blocks[id].next);
        for (name, input) in &target.blocks[id].inputs {
            if let &Input::Block(inner) = input
                && name.starts_with("SUBSTACK")
            {
                pending.push(inner);
            }
        }
    }
    rows
}

/// The distance between two rectangles, which is 0 if they overlap.
fn gap(a: [f32; 4], b: [f32; 4]) -> f32 {
    let along = |at: usize| (a[at] - b[at] - b[at + 2]).max(b[at] - a[at] - a[at + 2]).max(0.0);
    along(0).hypot(along(1))
}

/// The bounds of a comment from its saved x, y, width and height.
pub fn bounds([x, y, width, height]: [Option<f64>; 4]) -> Option<[f32; 4]> {
    Some([x?, y?, width.unwrap_or(0.0), height.unwrap_or(0.0)].map(|it| it as f32))
}
