//! Projects that call libraries, run through the binary.

mod built_in;
mod examples;
mod extensions;
mod javascript;
mod sprites;
mod turbowarp;

use crate::support::{ENGINES, Finished, Sandbox, Trace, assemble, scenario};

/// A folder with `project.sb3` and the library `lib.js`.
fn with_library(library: &str, project: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("lib.js", library).project("project.sb3", project);
    sandbox
}

/// Runs `project.sb3` in each engine and with no fast form, which must all print the same.
#[track_caller]
fn run(sandbox: &Sandbox, flags: &[&str]) -> Finished {
    let ways = [&["--engine", ENGINES[0]][..], &["--engine", ENGINES[1]], &["--no-optimize"]];
    let [first, others @ ..] =
        ways.map(|way| sandbox.transpile(&[&["run", "project.sb3"], way, flags].concat()));
    for other in others {
        assert_eq!((other.code, &other.stdout), (first.code, &first.stdout), "{}", other.stderr);
    }
    first
}

fn trace(sandbox: &Sandbox, project: &str, flags: &[&str]) -> Trace {
    sandbox.replay(&assemble(project), &scenario(project), flags)
}

/// The frame of each bubble, with its text.
fn bubbles(trace: &Trace) -> Vec<(u64, &str)> {
    let lines = trace.0.iter().filter_map(|(&frame, line)| Some((frame, line["said"].as_array()?)));
    lines
        .flat_map(|(frame, said)| said.iter().map(move |pair| (frame, pair[1].as_str().unwrap())))
        .collect()
}
