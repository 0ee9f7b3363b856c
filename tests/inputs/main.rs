//! Every kind of file that people have, and the files that are too large or broken.

#[path = "../support/mod.rs"]
mod support;

mod containers;
mod files;
mod fuzz;
mod limits;
mod mutator;
mod names;
mod oddities;
mod scratch2;
