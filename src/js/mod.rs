//! The front end for edited JavaScript.

pub mod deep;
pub mod destructuring;
mod edits;
mod nesting;
pub mod source;
pub mod syntax;
