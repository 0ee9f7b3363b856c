//! Runs a built project in a process of its own: Node, or this binary again with QuickJS in it.
//!
//! Either reads a job from a file and writes records to its standard output, so that a runaway or
//! crashing project can be ended without harm to the command. runtime-js/headless is the other side.
//! Under limits, the project is also read and compiled in a process of its own.

mod allocator;
mod builder;
mod embedded;
mod heap;
mod modules;
mod process;
mod program;
mod records;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result};

use super::interrupt::Scratch;
use super::write;
use crate::diagnostic::{Code, Diagnostic};
pub use crate::grading::job::Job;
use crate::grading::limits;
pub use crate::grading::limits::Limits;
use crate::grading::records::Message;
pub use crate::grading::records::Record;
use crate::options::Options;
use crate::output::File;
pub use builder::{BuilderArgs, build};
pub use embedded::{WorkerArgs, work};
pub use heap::Heap;
use process::Ending;
pub use program::Program;
use program::Report;

pub const WORKER_COMMAND: &str = "embedded-worker";
pub const BUILDER_COMMAND: &str = "submission-worker";
/// What both engines end with when there is nothing left to wait for and the job is not done.
const STALLED: i32 = 0;
/// How long a late worker has to say which script it is in, before it is killed.
const TIME_TO_REPORT: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct EngineFlags {
    /// What runs the JavaScript [default: node if it is on the PATH, or else embedded]
    #[arg(long, value_enum)]
    engine: Option<Kind>,
    /// Stop a build or a run that takes longer than this, such as 10, 500ms or 2m
    #[arg(long, value_name = "SECONDS", value_parser = limits::duration)]
    timeout: Option<Duration>,
    /// Stop a build or a run whose heap grows past this, such as 256 or 2GB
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
                Diagnostic::error(Code::NoNode, "there is no `node` on the PATH")
                    .hint("Install Node 20 or later, or use --engine embedded.")
            })?),
            None => which::which("node").ok(),
        };
        let time = self.timeout.or(defaults.time);
        let limits = Limits { time, megabytes: self.max_memory.or(defaults.megabytes) };
        Ok(Engine { node, limits })
    }
}

pub struct Engine {
    /// `None` stands for the embedded engine.
    node: Option<PathBuf>,
    limits: Limits,
}

impl Engine {
    /// Compiles a project under the limits. There is no program if a diagnostic is an error.
    pub fn build(
        &self,
        path: &Path,
        options: &Options,
    ) -> Result<(Option<Program>, Vec<Diagnostic>)> {
        let scratch = Scratch::new()?;
        let Report { origin, diagnostics } = match self.limits {
            Limits { time: None, megabytes: None } => {
                program::lay_out(path, options, scratch.path())
            }
            limits => builder::lay_out(path, options, scratch.path(), limits),
        }?;
        let program = origin.map(|origin| Program::new(path, origin, scratch)).transpose()?;
        Ok((program, diagnostics))
    }

    /// Whatever goes wrong with the project, a limit included, comes as a `Record::Problem`. An
    /// error from `listen` ends the run.
    pub fn run(
        &self,
        program: &Program,
        job: &Job,
        mut listen: impl FnMut(Record) -> Result<()>,
    ) -> Result<()> {
        let scratch = Scratch::new()?;
        let now = SystemTime::UNIX_EPOCH.elapsed()?;
        let deadline = self.limits.time.map(|time| (now + time).as_millis() as u64);
        let job_file = File::new("job.json", job.to_json(deadline)?);
        write::scratch(scratch.path(), [&job_file])
            .with_context(|| format!("cannot write {}", scratch.path().display()))?;
        let mut command = self.command(program)?;
        command.arg(scratch.path().join(job_file.path));
        if job.is_replay() {
            // A replay's local time is UTC, also for code that asks `Date`.
            command.stdin(Stdio::null()).env("TZ", "UTC");
        }

        let time = self.limits.time.map(|time| time + TIME_TO_REPORT);
        let ending = process::supervise(command, Limits { time, ..self.limits }, |line| {
            match records::parse(line, program).context("cannot understand the engine")? {
                Message::Record(record) => listen(record)?,
                Message::Full => return Ok(ControlFlow::Break(Some(self.limits.out_of_memory()))),
                Message::End(Some(place)) if place.kind == Code::Timeout => {
                    let Diagnostic { sprite, script, labels, .. } = place;
                    let late = Diagnostic { sprite, script, labels, ..self.limits.timed_out() };
                    return Ok(ControlFlow::Break(Some(late)));
                }
                Message::End(problem) => return Ok(ControlFlow::Break(problem)),
            }
            Ok(ControlFlow::Continue(()))
        })?;
        let problem = match ending {
            Ending::Finished(problem) => problem,
            Ending::Late => Some(self.limits.timed_out()),
            Ending::Full => Some(self.limits.out_of_memory()),
            Ending::Died { status, complaints } => Some(early_end(status, &complaints)),
        };
        problem.map_or(Ok(()), |problem| listen(Record::Problem(problem)))
    }

    fn command(&self, program: &Program) -> Result<Command> {
        let Some(node) = &self.node else {
            let mut command = Command::new(std::env::current_exe()?);
            command.arg(WORKER_COMMAND).arg(self.limits.megabytes.unwrap_or(4096).to_string());
            command.arg(&program.root);
            return Ok(command);
        };
        let mut command = Command::new(node);
        // In KB: about half of a main thread's stack, where Node by itself takes an eighth.
        command.arg("--stack-size=3900");
        command.args(self.limits.megabytes.map(|size| format!("--max-old-space-size={size}")));
        command.arg(program.root.join("runtime").join("headless").join("node-worker.js"));
        Ok(command)
    }
}

/// Why an engine ended before its last record.
fn early_end(status: ExitStatus, complaints: &str) -> Diagnostic {
    if status.code() == Some(STALLED) {
        let message = "a script waits for a promise that nothing can settle";
        return Diagnostic::error(Code::ScriptError, message);
    }
    let message = format!("the engine ended early ({status})\n{complaints}");
    Diagnostic::error(Code::RunFailed, message.trim_end())
}
