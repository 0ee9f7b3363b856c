//! Runs the binary in a temporary folder.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use super::blocks;
use super::trace::Trace;

pub const ENGINES: [&str; 2] = ["node", "embedded"];

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Replays `.blocks` source under the scenario that it gives.
pub fn replay(source: &str, engine: &str) -> Trace {
    let scenario = blocks::scenario(source);
    Sandbox::new().replay(&blocks::assemble(source), &scenario, &["--engine", engine])
}

/// A working folder that is removed when the value is dropped.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Finished {
    /// `None` when a signal ended the process.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Finished {
    /// Runs a command to its end, with `input` on standard input.
    pub fn run(command: &mut Command, input: &str) -> Self {
        let mut stdin = tempfile::tempfile().unwrap();
        stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
        let output = command.stdin(stdin).output();
        let output = output.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        Self { code: output.status.code(), stdout, stderr }
    }

    /// Panics, showing what was printed, unless the exit code is 0.
    #[track_caller]
    pub fn success(self) -> Self {
        assert!(self.code == Some(0), "exit code {:?}\n{}{}", self.code, self.stdout, self.stderr);
        self
    }
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Writes a file, and makes the folders above it.
    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(&path, bytes)).unwrap();
        self
    }

    /// Writes the project that `.blocks` source describes.
    pub fn project(&self, name: &str, source: &str) -> &Self {
        self.write(name, blocks::assemble(source))
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).expect(name)
    }

    /// The binary, ready to start in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_transpile"));
        command.args(arguments).current_dir(&self.0).env("NO_COLOR", "1");
        command
    }

    pub fn transpile(&self, arguments: &[&str]) -> Finished {
        Finished::run(&mut self.command(arguments), "")
    }

    pub fn node(&self, arguments: &[&str]) -> Finished {
        Finished::run(Command::new("node").args(arguments).current_dir(&self.0), "")
    }

    #[track_caller]
    pub fn replay(&self, project: &[u8], scenario: &Value, flags: &[&str]) -> Trace {
        self.write("project.sb3", project).write("scenario.json", scenario.to_string());
        let run = ["run", "project.sb3", "--scenario", "scenario.json", "--trace", "trace.jsonl"];
        self.transpile(&[&run, flags].concat()).success();
        Trace::read(&self.path("trace.jsonl"))
    }
}
