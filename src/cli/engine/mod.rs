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
mod program;
mod records;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Serialize;

use super::scenario::{Expectation, Scenario};
use super::write;
use crate::diagnostic::Diagnostic;
use crate::output::File;
pub use embedded::{WorkerArgs, work};
pub use limits::Limits;
pub use program::Program;
pub use records::{Record, Unmet};

pub const WORKER_COMMAND: &str = "embedded-worker";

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
                    .hint("Install Node 20 or later, or use --engine embedded.")
            })?),
            None => which::which("node").ok(),
        };
        let time = self.timeout.or(defaults.time);
        let limits = Limits { time, megabytes: self.max_memory.or(defaults.megabytes) };
        Ok(Engine { node, limits })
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
        mut listen: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let scratch = tempfile::Builder::new().prefix("transpile-").tempdir();
        let scratch = scratch.context("cannot make a temporary folder")?;
        let job_file = File::new("job.json", serde_json::to_vec(job)?);
        let root = write::scratch(scratch.path(), [&job_file])
            .and_then(|()| program.lay_out(scratch.path()))
            .with_context(|| format!("cannot write {}", scratch.path().display()))?;
        let mut command = self.command(&root, program)?;
        command.arg(scratch.path().join(job_file.path));

        let mut scratch = Some(scratch);
        let is_live = job.scenario.is_none();
        process::supervise(command, self.limits, is_live, |record| match record {
            // Ctrl-C then leaves nothing behind. Only hand-written code may import more later.
            Record::Started => {
                scratch.take_if(|_| !matches!(program, Program::Mended { .. }));
                Ok(())
            }
            // A line of generated code means nothing to the author of the blocks.
            Record::Problem(error)
                if matches!(program, Program::Generated(_)) && error.code == "ScriptError" =>
            {
                listen(Record::Problem(Diagnostic { hint: None, ..error }))
            }
            record => listen(record),
        })
    }

    fn command(&self, root: &Path, program: &Program) -> Result<Command> {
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
        command.args(matches!(program, Program::Mended { .. }).then_some("--enable-source-maps"));
        command.arg(root.join("runtime/headless/node-worker.js"));
        Ok(command)
    }
}
