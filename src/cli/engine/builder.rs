//! Reads and compiles a project in a process of its own, so that the limits hold for that too.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;

use super::process::{self, Ending};
use super::program::{self, Report};
use super::{BUILDER_COMMAND, Limits, heap};
use crate::cli::report::to_diagnostic;
use crate::cli::{Exit, input, write};
use crate::diagnostic::{Code, Diagnostic};
use crate::options::Options;
use crate::output::File;

const OPTIONS: &str = "options.json";

#[derive(clap::Args)]
pub struct BuilderArgs {
    #[arg(long)]
    megabytes: Option<u32>,
    scratch: PathBuf,
    project: PathBuf,
}

/// Does what `program::lay_out` does, under the limits.
pub fn lay_out(
    project: &Path,
    options: &Options,
    scratch: &Path,
    limits: Limits,
) -> Result<Report> {
    write::scratch(scratch, [&File::new(OPTIONS, serde_json::to_vec(options)?)])?;
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(BUILDER_COMMAND).args(limits.megabytes.map(|size| format!("--megabytes={size}")));
    // The project may be /dev/stdin.
    command.arg("--").arg(scratch).arg(project).stdin(Stdio::inherit());
    let read = |line: &str| Ok(ControlFlow::Break(serde_json::from_str(line)?));
    let problem = match process::supervise(command, limits, read)? {
        Ending::Finished(report) => return Ok(report),
        Ending::Late => limits.timed_out_building(),
        Ending::Full => limits.out_of_memory_building(),
        Ending::Died { status, complaints } => {
            let message = format!("transpile crashed on this project ({status})\n{complaints}");
            Diagnostic::error(Code::Bug, message.trim_end())
        }
    };
    Ok(Report::failed(problem))
}

/// The builder's own side. It answers with one line of JSON.
pub fn build(BuilderArgs { megabytes, scratch, project }: BuilderArgs) -> Result<Exit> {
    let options = serde_json::from_slice(&input::read(&scratch.join(OPTIONS))?)?;
    megabytes.into_iter().for_each(heap::limit);
    let report = program::lay_out(&project, &options, &scratch)
        .unwrap_or_else(|error| Report::failed(to_diagnostic(&error)));
    writeln!(io::stdout(), "{}", serde_json::to_string(&report)?)?;
    Ok(Exit::Success)
}
