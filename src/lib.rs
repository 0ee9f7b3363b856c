//! Compiles Scratch projects to JavaScript that is readable, exact and fast.

// Without the command, the parts of the compiler that only it calls are unused.
#![cfg_attr(all(feature = "compiler", not(feature = "cli")), allow(dead_code, unused_imports))]

#[cfg(not(all(feature = "maths", not(feature = "compiler"))))]
#[doc(hidden)]
pub mod runtime;

#[cfg(feature = "maths")]
mod maths;

#[cfg(feature = "compiler")]
mod analysis;
#[cfg(feature = "compiler")]
mod blocks;
#[cfg(feature = "compiler")]
mod call_graph;
#[cfg(feature = "compiler")]
mod declarations;
#[cfg(feature = "compiler")]
mod diagnostic;
#[cfg(feature = "compiler")]
mod driver;
#[cfg(feature = "compiler")]
mod edited;
#[cfg(feature = "compiler")]
mod emit;
#[cfg(feature = "compiler")]
mod explain;
#[cfg(feature = "compiler")]
mod grading;
#[cfg(feature = "compiler")]
mod ir;
#[cfg(feature = "compiler")]
mod library;
#[cfg(feature = "compiler")]
mod link;
#[cfg(feature = "compiler")]
mod media;
#[cfg(feature = "compiler")]
mod options;
#[cfg(feature = "compiler")]
mod output;
#[cfg(feature = "compiler")]
mod project;
#[cfg(feature = "compiler")]
mod select;
#[cfg(feature = "compiler")]
mod shapes;
#[cfg(feature = "compiler")]
mod slips;
#[cfg(feature = "compiler")]
mod syntax;
#[cfg(feature = "compiler")]
mod threads;

#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "compiler")]
pub use driver::api::*;

#[cfg(all(test, feature = "compiler"))]
#[path = "../tests/support/blocks/mod.rs"]
mod assembler;
