//! Every kind of file that people have, and the files that are too large or broken.

mod containers;
mod files;
mod fuzz;
mod limits;
mod mutator;
mod names;
mod oddities;
mod scratch2;
