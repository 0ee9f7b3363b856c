//! What the compiler and the scheduler promise beyond Scratch's traces.

mod explain;
mod running;
