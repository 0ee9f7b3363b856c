//! The command line, as its users meet it.

mod build;
#[cfg(unix)]
mod class;
mod engines;
mod expectations;
mod grading;
#[cfg(unix)]
mod keeping;
mod plain;
mod run;
mod serving;
mod snapshots;

use crate::support::{Finished, Sandbox};

/// Asks for a name and greets it.
const GREETER: &str = r#"
(stage (var greeted 0))
(sprite Cat (script (flag) (ask "Name?") (say (join "Hello, " (answer))) (change greeted 1)))"#;

/// Says one thing, and then never ends its first frame.
const ENDLESS: &str = r#"
(sprite Cat (var n 0)
  (warp (spin) (until (< n 0) (change n 1)))
  (script (flag) (say "starting") (call spin)))"#;

const UNSUPPORTED: &str = r#"(sprite Cat (script (flag) (block robot_dance) (say "after")))"#;

/// Runs a command line whose words hold no spaces.
fn transpile(sandbox: &Sandbox, line: &str) -> Finished {
    sandbox.transpile(&line.split_whitespace().collect::<Vec<_>>())
}

/// Checks the exit code, and gives standard error.
#[track_caller]
fn fails(finished: Finished, code: i32, words: &str) -> String {
    let Finished { stdout, stderr, .. } = &finished;
    assert_eq!(finished.code, Some(code), "{stdout}{stderr}");
    assert!(stderr.contains(words), "{words:?} is not in:\n{stderr}");
    finished.stderr
}
