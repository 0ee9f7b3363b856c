//! Runs a built project in a process of its own: Node, or this binary again with QuickJS in it.
//!
//! Either reads a job from a file and writes records to its standard output, so that a runaway or
//! crashing project can be ended without harm to the command. runtime-js/headless is the other side.

mod allocator;
mod embedded;
mod limits;
mod math;
mod modules;
mod process;
mod records;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use super::input::{self, Input};
use super::scenario::{Expectation, Scenario};
use super::write;
use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::output::File;
pub use embedded::{WorkerArgs, work};
pub use limits::Limits;
pub use records::{Record, Unmet};

pub const WORKER_COMMAND: &str = "embedded-worker";
const OLDEST_NODE: u32 = 20;

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct EngineFlags {
    /// What runs the JavaScript [default: node if it is on the PATH, or else embedded]
    #[arg(long, value_enum)]
    engine: Option<Kind>,
    /// Stop a run that takes longer than this, such as 10, 500ms or 2m
    #[arg(long, value_name = "SECONDS", value_parser = limits::duration)]
    timeout: Option<Duration>,
    /// Stop a run whose JavaScript heap grows past this, such as 256 or 2GB
    #[arg(long, value_name = "MEGABYTES", value_parser = limits::megabytes)]
    max_memory: Option<u32>,
}

#[derive(clap::ValueEnum, Clone, Copy)]
enum Kind {
    /// Node 20 or later
    Node,
    /// QuickJS, which is built in: slower, and with no way to reach a file or the network
    Embedded,
}

impl EngineFlags {
    pub fn choose(&self, defaults: Limits) -> Result<Engine, Diagnostic> {
        let node = match self.engine {
            Some(Kind::Embedded) => None,
            Some(Kind::Node) => Some(which::which("node").map_err(|_| {
                Diagnostic::error("NoNode", "there is no `node` on the PATH")
                    .hint(format!("Install Node {OLDEST_NODE} or later, or use --engine embedded."))
            })?),
            None => which::which("node").ok(),
        };
        let time = self.timeout.or(defaults.time);
        let limits = Limits { time, megabytes: self.max_memory.or(defaults.megabytes) };
        Ok(Engine { node, limits })
    }
}

/// The modules to run.
pub enum Program {
    Compiled(Vec<File>),
    Folder(PathBuf),
}

impl Program {
    /// Compiles a project, or takes a built folder as it is.
    pub fn prepare(path: &Path, options: &Options) -> Result<(Self, Vec<Diagnostic>)> {
        let Input::Project(project) = input::load(path)? else {
            let Options { allow_unsupported, no_optimize, expose, libraries, .. } = options;
            let has_flags =
                *allow_unsupported || *no_optimize || expose.len() + libraries.len() > 0;
            let message = "a built folder runs as it is, so the flags for compiling do nothing";
            let warning = has_flags.then(|| Diagnostic::warning("FlagsUnused", message));
            return Ok((Self::Folder(std::path::absolute(path)?), Vec::from_iter(warning)));
        };
        let mut output = crate::compile::compile(&project, options);
        let is_for_pages = |path: &str| {
            ["assets/", "runtime/player/"].iter().any(|folder| path.starts_with(folder))
                || [".d.ts", ".map", ".html"].iter().any(|ending| path.ends_with(ending))
        };
        output.files.retain(|file| !is_for_pages(&file.path));
        Ok((Self::Compiled(output.files), output.diagnostics))
    }
}

/// As runtime-js/headless/job.js reads it.
#[derive(Serialize)]
pub struct Job<'a> {
    pub format: u32,
    pub scenario: Option<&'a Scenario>,
    pub expect: Option<&'a [Expectation]>,
    pub trace: bool,
    pub screenshot: bool,
}

impl Default for Job<'_> {
    fn default() -> Self {
        Self { format: 1, scenario: None, expect: None, trace: false, screenshot: false }
    }
}

pub struct Engine {
    /// `None` stands for the embedded engine.
    node: Option<PathBuf>,
    limits: Limits,
}

impl Engine {
    /// Whatever goes wrong with the project, a limit included, comes as a `Record::Problem`. An
    /// error from `listen` ends the run.
    pub fn run(
        &self,
        program: &Program,
        job: &Job,
        listen: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let scratch = tempfile::Builder::new().prefix("transpile-").tempdir();
        let scratch = scratch.context("cannot make a temporary folder")?;
        let job_file = File::new("job.json", serde_json::to_vec(job)?);
        let (root, files) = match program {
            Program::Compiled(files) => (scratch.path(), &files[..]),
            Program::Folder(root) => (root.as_path(), &[][..]),
        };
        write::scratch(scratch.path(), files.iter().chain([&job_file]))
            .with_context(|| format!("cannot write {}", scratch.path().display()))?;
        let mut command = self.command(root)?;
        command.arg(scratch.path().join(job_file.path));
        let is_live = job.scenario.is_none();
        process::supervise(command, self.limits, is_live, scratch, listen)
    }

    fn command(&self, root: &Path) -> Result<Command> {
        let Some(node) = &self.node else {
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(WORKER_COMMAND).arg(self.limits.megabytes.unwrap_or(4096).to_string());
            command.arg(root);
            return Ok(command);
        };
        let mut command = Command::new(node);
        // In KB: about half of a main thread's stack, where Node by itself takes an eighth.
        command.arg("--stack-size=3900");
        command.args(self.limits.megabytes.map(|size| format!("--max-old-space-size={size}")));
        command.arg(root.join("runtime/headless/node-worker.js"));
        Ok(command)
    }
}
