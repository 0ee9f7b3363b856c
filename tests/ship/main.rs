//! What the repository ships beside the binary: the Rust API, examples and generated files.

#[path = "../support/mod.rs"]
mod support;

mod api;
mod generated;
mod harness;
