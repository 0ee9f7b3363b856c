//! What the repository ships beside the binary: the Rust API, examples and generated files.

mod api;
mod credits;
mod generated;
mod harness;
