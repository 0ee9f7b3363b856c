//! What the integration tests share. `README.md` in this folder describes it.

pub mod blocks;
mod sandbox;
mod trace;

pub use blocks::{Assembly, assemble, scenario};
pub use sandbox::{ENGINES, Finished, Sandbox, replay, repository};
pub use trace::Trace;
