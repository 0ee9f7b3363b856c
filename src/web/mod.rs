//! The compiler as the studio and the npm package call it, in wasm: one message in, one message out.
//! studio/npm/compiler.js is the other side.

mod drawing;
mod exports;
mod grading;
mod message;
mod modules;
mod requests;
mod submissions;
mod vocabulary;
mod writing;
