//! The Rust API: bytes in, files and diagnostics out.

pub use crate::diagnostic::{Diagnostic, Severity};
