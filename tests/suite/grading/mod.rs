//! Tests in JavaScript, the reports, and the tools that look into a run.

mod api;
mod examples;
mod inspecting;
mod mistakes;
mod reports;

use crate::support::{Finished, Sandbox};

/// Runs a command line whose words hold no spaces.
fn transpile(sandbox: &Sandbox, line: &str) -> Finished {
    sandbox.transpile(&line.split_whitespace().collect::<Vec<_>>())
}

/// A test file, whose first line is its import.
fn test_file(checks: &str) -> String {
    format!("import {{ expect, test }} from \"sb3-transpile/test\";\n{checks}")
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
