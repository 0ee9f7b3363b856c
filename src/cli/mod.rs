//! The command line: the only part that touches files. docs/commands.md describes it.

mod build;
mod check;
mod engine;
mod exit;
mod explain;
mod flags;
mod input;
mod interrupt;
mod library;
mod refresh;
mod report;
mod run;
mod scenario;
mod serve;
mod test;
mod trace;
mod watch;
mod write;

use std::ffi::OsString;
use std::fmt::Display;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::{panic, thread};

use anyhow::anyhow;
use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser, Subcommand};

use crate::threads::STACK_BYTES;
pub use engine::Heap;
use exit::Exit;
use report::Reporter;

/// Compiles Scratch projects to JavaScript that is readable, exact and fast
#[derive(Parser)]
#[command(
    name = "transpile",
    version,
    override_usage = "transpile <COMMAND> [OPTIONS]\n       transpile <PROJECT> [OPTIONS]    (the same as `transpile build`)",
    after_help = exit::HELP
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    reporter: Reporter,
}

#[derive(Subcommand)]
enum Command {
    /// Write a project as JavaScript modules, or as one HTML file
    Build(build::Args),
    /// Run a project without a browser, as a console program or from a scenario
    Run(run::Args),
    /// Check projects against scenarios with expectations and snapshots
    Test(test::Args),
    /// Play a project in the browser, and reload it when it changes
    Serve(serve::Args),
    /// Bring a built folder up to date after its JavaScript was edited
    Refresh(refresh::Args),
    /// Report the problems of a project or an edited folder, and write nothing
    Check(check::Args),
    /// Show what was compiled to a fast form, and why the rest was not
    Explain(explain::Args),
    /// Precompile a library of blocks
    Lib(library::Args),
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    #[command(name = engine::WORKER_COMMAND, hide = true)]
    Worker(engine::WorkerArgs),
    #[command(name = engine::BUILDER_COMMAND, hide = true)]
    Builder(engine::BuilderArgs),
}

pub fn main() -> ExitCode {
    let Cli { command, reporter } = parse(std::env::args_os().collect());
    // A class is spread over processes, and each thread counts against a memory cap with its stack.
    let is_spread = matches!(command, Command::Test(_) | Command::Worker(_) | Command::Builder(_));
    let exit = on_large_stacks(is_spread.then_some(1), || dispatch(command, &reporter));
    exit.unwrap_or_else(|error| reporter.failure(&error)).into()
}

/// `work` may wait for long, so it gets a thread of its own beside rayon's `threads`, which
/// are by default one for each core.
fn on_large_stacks(
    threads: Option<usize>,
    work: impl FnOnce() -> anyhow::Result<Exit> + Send,
) -> anyhow::Result<Exit> {
    let refused = |cause: &dyn Display| {
        anyhow!(
            "cannot start a thread: {cause}. Each reserves {} MiB of address space, so raise the \
             memory cap (ulimit) or set RAYON_NUM_THREADS=1",
            STACK_BYTES >> 20
        )
    };
    let pool =
        rayon::ThreadPoolBuilder::new().num_threads(threads.unwrap_or(0)).stack_size(STACK_BYTES);
    pool.build_global().map_err(|error| refused(&error))?;
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let outcome = worker.map_err(|error| refused(&error))?.join();
        outcome.unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

/// Reads `transpile game.sb3` as `transpile build game.sb3`.
fn parse(mut arguments: Vec<OsString>) -> Cli {
    let is_path = |word: &str| word.contains(['.', '/', '\\']) || Path::new(word).exists();
    let is_command = |word: &OsString| Cli::command().find_subcommand(word).is_some();
    Cli::try_parse_from(&arguments).unwrap_or_else(|error| {
        let lacks_command = match error.get(ContextKind::InvalidSubcommand) {
            Some(word) => is_path(&word.to_string()),
            None => error.kind() == ErrorKind::UnknownArgument && !arguments.iter().any(is_command),
        };
        if !lacks_command {
            error.exit();
        }
        arguments.insert(1, "build".into());
        Cli::parse_from(arguments)
    })
}

fn dispatch(command: Command, reporter: &Reporter) -> anyhow::Result<Exit> {
    match command {
        Command::Build(args) => build::run(args, reporter),
        Command::Run(args) => run::run(args, reporter),
        Command::Test(args) => test::run(args, reporter),
        Command::Serve(args) => serve::run(args, reporter),
        Command::Refresh(args) => refresh::run(args, reporter),
        Command::Check(args) => check::run(args, reporter),
        Command::Explain(args) => explain::run(args, reporter),
        Command::Lib(args) => library::run(args, reporter),
        Command::Completions { shell } => completions(shell),
        Command::Worker(args) => engine::work(args),
        Command::Builder(args) => engine::build(args),
    }
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    // The generators list hidden commands too, so they get a copy without any.
    let all = Cli::command();
    let public = all.get_subcommands().filter(|command| !command.is_hide_set());
    let mut command = clap::Command::new("transpile").args(all.get_arguments()).subcommands(public);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "transpile", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}
