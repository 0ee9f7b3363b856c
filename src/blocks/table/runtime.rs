//! The names of the runtime that no block stands for. A slot is listed only if a check reads it.

use super::words::*;

/// The methods and properties of `Sprite`.
pub static MEMBERS: &[Row] = &[
    runtime(Gives::Other).getter("actor"),
    runtime(Gives::Other).getter("vars").with(HoldsData),
    runtime(Gives::Other).getter("lists").with(HoldsData),
    runtime(Gives::Other).getter("globals").with(HoldsData),
    runtime(Gives::Other).getter("globalLists").with(HoldsData),
    runtime(Gives::Other).getter("stage"),
    runtime(Gives::Other).getter("scope"),
    runtime(Gives::Other).getter("host"),
    runtime(Gives::Other).method("sprite", &[Object("name")]),
    runtime(Gives::Text).getter("spriteName").with(Quiet),
    runtime(Gives::Boolean).getter("isClone").with(Quiet),
    runtime(Gives::Whole).method("hashCode", &[]).with(Quiet),
    runtime(Gives::Text).method("toString", &[]).with(Quiet),
    runtime(Gives::Boolean).getter("visible"),
    runtime(Gives::Nothing).setter("visible", &[]),
    runtime(Gives::Boolean).getter("draggable"),
    runtime(Gives::Text).getter("rotationStyle"),
    runtime(Gives::Other).method("recurse", &[]),
    runtime(Gives::Other).method("warp", &[]),
    runtime(Gives::Other).method("withoutRefresh", &[]),
    runtime(Gives::Boolean).getter("warping"),
    runtime(Gives::Nothing).method("leaveWarp", &[]),
    runtime(Gives::Other).method("countTurns", &[]),
    runtime(Gives::Other).method("waitFor", &[]).timed(Promise),
];

/// What runtime/index.js exports.
pub static EXPORTS: &[Row] = &[
    runtime(Gives::Other).function("Sprite", &[]),
    runtime(Gives::Other).function("StageBase", &[]),
    runtime(Gives::Other).function("scriptsOf", &[]),
    runtime(Gives::Other).function("anyValues", &[]),
    runtime(Gives::Fraction).function("toNumber", &[]),
    runtime(Gives::Boolean).function("toBoolean", &[]),
    // For the blocks of libraries.
    runtime(Gives::Value).function("toValue", &[]),
    runtime(Gives::Other).function("Leave", &[]),
    runtime(Gives::Other).function("untilLeft", &[]).timed(Waits),
    runtime(Gives::Other).function("libraryVariables", &[]),
    runtime(Gives::Other).function("whenStartedBy", &[]),
    runtime(Gives::Other).function("whenTrue", &[]),
];
