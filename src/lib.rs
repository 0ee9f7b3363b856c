//! Compiles Scratch projects to JavaScript that is readable, exact and fast.

#[doc(hidden)]
pub mod runtime;

#[cfg(feature = "compiler")]
mod analysis;
#[cfg(feature = "compiler")]
mod api;
#[cfg(feature = "compiler")]
mod assets;
#[cfg(feature = "compiler")]
mod compile;
#[cfg(feature = "compiler")]
mod diagnostic;
#[cfg(feature = "compiler")]
mod emit;
#[cfg(feature = "compiler")]
mod explain;
#[cfg(feature = "compiler")]
mod ir;
#[cfg(feature = "compiler")]
mod js;
#[cfg(feature = "compiler")]
mod library;
#[cfg(feature = "compiler")]
mod media;
#[cfg(feature = "compiler")]
mod options;
#[cfg(feature = "compiler")]
mod output;
#[cfg(feature = "compiler")]
mod page;
#[cfg(feature = "compiler")]
mod paths;
#[cfg(feature = "compiler")]
mod print;
#[cfg(feature = "compiler")]
mod project;
#[cfg(feature = "compiler")]
mod scaffold;
#[cfg(feature = "compiler")]
mod screenshot;
#[cfg(feature = "compiler")]
mod ship;

#[cfg(feature = "compiler")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "compiler")]
pub use api::*;

#[cfg(all(test, feature = "compiler"))]
#[path = "../tests/support/blocks/mod.rs"]
mod blocks;
