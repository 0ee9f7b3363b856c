//! The front end for edited JavaScript.

pub mod destructuring;
mod nesting;
pub mod source;
pub mod syntax;
