//! The toolkit for JavaScript: it parses, edits, transforms and prints code, and knows no blocks.

pub mod build;
mod causes;
pub mod destructuring;
pub mod edits;
pub mod mentions;
mod nesting;
pub mod nodes;
pub mod print;
pub mod source;
pub mod twins;
