//! What the integration tests share. `README.md` in this folder describes it.

// Each test binary uses only some of this.
#![allow(dead_code, unused_imports)]

pub mod blocks;
mod sandbox;
mod trace;

pub use blocks::{Assembly, assemble, scenario};
pub use sandbox::{ENGINES, Finished, Sandbox, replay, repository};
pub use trace::{State, Trace};
