//! The front end for edited JavaScript.

pub mod deep;
pub mod destructuring;
pub mod edits;
mod nesting;
pub mod source;
mod stamp;
pub mod syntax;

pub use stamp::shapes_stamp;
