//! The integration tests, in one binary so that they link once.

#[path = "../support/mod.rs"]
mod support;

mod cases;
mod commands;
mod compiler;
mod editing;
mod grading;
mod inputs;
mod layers;
mod libraries;
mod released;
mod ship;
