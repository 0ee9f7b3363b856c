//! `transpile run`

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::engine::{EngineFlags, Job, Limits, Record};
use super::flags::CompileFlags;
use super::report::{check_printed, printable};
use super::scenario::{self, Scenario, Seed};
use super::{Exit, Reporter, trace, write};
use crate::grading::generated::Recording;
use crate::grading::profile;

#[derive(clap::Args)]
pub struct Args {
    /// An .sb3, .sb2, .sprite3, project.json, unpacked folder or built folder
    project: PathBuf,
    /// Replay this scenario. Without one, the project runs in real time and `ask` reads standard input
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Replay with made-up input, from the keys, clicks and questions that the project listens for.
    /// By default it has 900 frames and the seed 1
    #[arg(long, conflicts_with = "scenario")]
    generate_input: bool,
    /// Write the made-up input as a scenario
    #[arg(long, value_name = "FILE", requires = "generate_input")]
    save_input: Option<PathBuf>,
    /// Replay this many frames, whatever a scenario says
    #[arg(long, value_name = "COUNT")]
    frames: Option<u32>,
    /// A whole number that decides `pick random`, whatever a scenario says
    #[arg(long, value_name = "NUMBER", allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Write what changes in each frame, as JSON Lines; compressed if the name ends in .gz
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Write the stage after the last frame, as a PNG
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// At the end, show the time and the calls of each script and custom block
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    compile: CompileFlags,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let inputs = [&args.project].into_iter().chain(&args.scenario).chain(&args.compile.libraries);
    write::check_apart(inputs, args.trace.iter().chain(&args.screenshot).chain(&args.save_input))?;
    let scenario = args.scenario.as_deref().map(scenario::read).transpose()?;
    let scenario = match args.generate_input {
        true => Some(Scenario::generated(args.frames, args.seed.as_ref())),
        false => Scenario::adjusted(scenario, args.frames, args.seed.as_ref()),
    };
    let engine = args.engine.choose(Limits::default())?;
    let mut options = args.compile.options()?;
    (options.screenshots, options.inspected) = (args.screenshot.is_some(), args.profile);
    scenario.iter().for_each(|scenario| scenario.prepare(&mut options));
    let message = format_args!("Building {}", args.project.display());
    let (program, diagnostics) =
        reporter.while_waiting(message, || engine.build(&args.project, &options))?;
    let is_accepted = reporter.accept(&diagnostics);
    let Some(program) = program.filter(|_| is_accepted) else {
        let limit = diagnostics.iter().map(|error| Exit::for_code(error.kind)).find(Exit::is_limit);
        return Ok(limit.unwrap_or(Exit::Failed));
    };

    let cannot_write =
        || format!("cannot write {}", args.trace.clone().unwrap_or_default().display());
    let mut trace =
        args.trace.as_deref().map(create_trace).transpose().with_context(cannot_write)?;
    let job = Job {
        scenario: scenario.as_ref(),
        seed: args.seed.as_ref(),
        trace: trace.is_some(),
        screenshot: args.screenshot.is_some(),
        profile: args.profile,
        ..Job::default()
    };
    let mut exit = Exit::Success;
    let mut stdout = Console::new(io::stdout());
    let mut stderr = Console::new(io::stderr());
    let has_files = args.trace.is_some() || args.screenshot.is_some() || args.save_input.is_some();
    let (mut unprinted, mut recording) = (Ok(()), Recording::default());
    engine.run(&program, &job, |record| {
        match record {
            // With files to write, the run is still of use when nobody reads what it says.
            Record::Out(line) if has_files && job.scenario.is_some() => {
                unprinted =
                    std::mem::replace(&mut unprinted, Ok(())).and_then(|()| stdout.print(&line));
            }
            Record::Out(line) => stdout.print(&line)?,
            Record::Err(line) => drop(stderr.print(&line)),
            Record::Problem(problem) => {
                reporter.show(&problem);
                if problem.is_error() {
                    exit = Exit::for_code(problem.kind);
                }
            }
            Record::Trace(line) => {
                trace.iter_mut().try_for_each(|file| file.add(line)).with_context(cannot_write)?
            }
            Record::Picture(png) => {
                args.screenshot.iter().try_for_each(|p| write::file(p, &png))?
            }
            Record::Input(input) => recording.add(input),
            Record::Profile(costs) => stdout.print(&profile::table(costs))?,
            _ => {}
        }
        Ok(())
    })?;
    if let Some((path, scenario)) = args.save_input.as_ref().zip(scenario.as_ref()) {
        write::file(path, recording.to_scenario(scenario).as_bytes())?;
    }
    trace.map(trace::Writer::finish).transpose().with_context(cannot_write)?;
    check_printed(unprinted).map(|()| exit)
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
