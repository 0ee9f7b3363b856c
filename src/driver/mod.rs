//! The compiler's entry points, which take bytes, run the passes in order and give back files.

pub mod api;
pub mod check;
pub mod compile;
pub mod explain;
pub mod folder;
pub mod input;
pub mod plain;
