//! Reads the files that Scratch saves into one model.

mod model;

pub use model::*;
