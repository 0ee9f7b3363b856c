//! Runs the compiler's work on large stacks and, with the `threads` feature, on several cores.
//! The results are the same either way.

#[cfg_attr(feature = "threads", path = "pool.rs")]
#[cfg_attr(not(feature = "threads"), path = "single.rs")]
mod chosen;

pub use chosen::{join, map, on_large_stack};

/// The passes recurse as deeply as blocks nest. Only the part that is used takes up memory.
pub const STACK_BYTES: usize = 256 << 20;
