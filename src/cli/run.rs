//! `transpile run`

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::engine::{EngineFlags, Job, Limits, Program, Record};
use super::flags::CompileFlags;
use super::report::printable;
use super::scenario::Scenario;
use super::{Exit, Reporter, trace, write};

#[derive(clap::Args)]
pub struct Args {
    /// An .sb3, .sb2, .sprite3, project.json, unpacked folder or built folder
    project: PathBuf,
    /// Replay this scenario. Without one, the project runs in real time and `ask` reads standard input
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Write what changes in each frame, as JSON Lines; compressed if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write the stage after the last frame, as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    compile: CompileFlags,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let inputs = [&args.project].into_iter().chain(&args.scenario).chain(&args.compile.libraries);
    write::check_apart(inputs, args.trace.iter().chain(&args.screenshot))?;
    let scenario = args.scenario.as_deref().map(Scenario::read).transpose()?;
    let engine = args.engine.choose(Limits::default())?;
    let mut options = args.compile.options()?;
    options.screenshots = args.screenshot.is_some();
    let message = format_args!("Building {}", args.project.display());
    let (program, diagnostics) =
        reporter.while_waiting(message, || Program::prepare(&args.project, &options))?;
    if !reporter.accept(&diagnostics) {
        return Ok(Exit::Failed);
    }

    let cannot_write =
        || format!("cannot write {}", args.trace.clone().unwrap_or_default().display());
    let mut trace =
        args.trace.as_deref().map(create_trace).transpose().with_context(cannot_write)?;
    let job = Job {
        scenario: scenario.as_ref(),
        trace: trace.is_some(),
        screenshot: args.screenshot.is_some(),
        ..Job::default()
    };
    let mut exit = Exit::Success;
    let mut stdout = Console::new(io::stdout());
    let mut stderr = Console::new(io::stderr());
    let has_files = args.trace.is_some() || args.screenshot.is_some();
    engine.run(&program, &job, |record| {
        match record {
            // With files to write, the run is still of use when nobody reads what it says.
            Record::Out(line) if has_files && job.scenario.is_some() => drop(stdout.print(&line)),
            Record::Out(line) => stdout.print(&line)?,
            Record::Err(line) => drop(stderr.print(&line)),
            Record::Problem(problem) => {
                reporter.show(&problem);
                if problem.is_error() {
                    exit = Exit::for_code(problem.code);
                }
            }
            Record::Trace(line) => {
                trace.iter_mut().try_for_each(|file| file.add(line)).with_context(cannot_write)?
            }
            Record::Picture(png) => {
                args.screenshot.iter().try_for_each(|p| write::file(p, &png))?
            }
            Record::Started | Record::Verdicts(_) => {}
        }
        Ok(())
    })?;
    trace.map(trace::Writer::finish).transpose().with_context(cannot_write)?;
    Ok(exit)
}

fn create_trace(path: &Path) -> io::Result<trace::Writer<fs::File>> {
    write::make_parent(path)?;
    Ok(trace::Writer::new(path, fs::File::create(path)?))
}

/// A stream that gets a project's text as it is, unless it leads to a terminal.
struct Console<Stream> {
    stream: Stream,
    is_terminal: bool,
}

impl<Stream: Write + IsTerminal> Console<Stream> {
    fn new(stream: Stream) -> Self {
        Self { is_terminal: stream.is_terminal(), stream }
    }

    fn print(&mut self, line: &str) -> io::Result<()> {
        let line = if self.is_terminal { printable(line) } else { line.into() };
        self.stream.write_all(format!("{line}\n").as_bytes())
    }
}
