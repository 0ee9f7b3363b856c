//! Edited folders, through the commands that take them.

mod deep;
mod folders;
mod mistakes;
mod patterns;
mod playing;

use crate::support::Sandbox;

/// A sandbox in which `source` has been built to `out`.
fn built(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox
        .project("project.sb3", source)
        .transpile(&["build", "project.sb3", "-o", "out"])
        .success();
    sandbox
}

#[track_caller]
fn edit(sandbox: &Sandbox, path: &str, old: &str, new: &str) {
    let code = sandbox.read(path);
    assert!(code.contains(old), "no {old} in\n{code}");
    sandbox.write(path, code.replace(old, new));
}

fn replay(sandbox: &Sandbox, flags: &[&str]) -> crate::support::Finished {
    sandbox.write("scenario.json", r#"{"frames": 200}"#);
    sandbox.transpile(&[&["run", "out", "--scenario", "scenario.json"], flags].concat())
}

/// The bubbles of a run of `out`.
#[track_caller]
fn said(sandbox: &Sandbox) -> String {
    replay(sandbox, &[]).success().stdout
}

/// The same, with the folder run as it stands.
#[track_caller]
fn said_unrefreshed(sandbox: &Sandbox) -> String {
    sandbox.node(&["out"]).success().stdout
}
