//! `transpile test`: runs each project under each of its scenarios. docs/testing.md describes it.

mod case;
mod difference;
mod discover;
mod frames;
mod gradebook;
mod junit;
mod outcome;
mod people;
mod snapshot;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::Result;

use super::engine::{EngineFlags, Limits};
use super::flags::CompileFlags;
use super::{Exit, Reporter, STACK_BYTES, write};
use case::{Case, Runner};
use discover::Subject;
use outcome::{Outcome, Status};
use people::People;

/// One endless submission must not hold up a class.
const DEFAULT_LIMITS: Limits =
    Limits { time: Some(Duration::from_secs(30)), megabytes: Some(1024) };

#[derive(clap::Args)]
#[command(after_help = "Unless they are given, --timeout is 30 and --max-memory is 1024.")]
pub struct Args {
    /// Projects, and folders to search for them
    #[arg(default_value = ".")]
    projects: Vec<PathBuf>,
    /// A scenario for every project, or a folder of them [default: NAME.scenario.json and
    /// NAME.*.scenario.json beside each project]
    #[arg(long = "scenario", alias = "scenarios", value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// Store what the projects do now as their snapshots
    #[arg(long)]
    update: bool,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a CSV report with a row for each project
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Test only share K of N shares of the projects
    #[arg(long, value_name = "K/N", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// How many to run at once [default: the number of cores]
    #[arg(long, short, value_name = "COUNT")]
    jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    compile: CompileFlags,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    parts
        .filter(|(k, n)| (1..=*n).contains(k))
        .ok_or("expected K/N with K from 1 to N, such as 2/4")
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let shared = discover::shared_scenarios(&args.scenarios)?;
    let (mut subjects, warnings) = discover::subjects(&args.projects, &shared)?;
    if !reporter.accept(&warnings) {
        return Ok(Exit::Failed);
    }
    let inputs = subjects.iter().flat_map(Subject::paths).chain(&args.compile.libraries);
    write::check_apart(inputs, args.junit.iter().chain(&args.csv))?;
    if args.update {
        snapshot::check_owners(&subjects)?;
    }
    if let Some((share, shares)) = args.shard {
        subjects = subjects.into_iter().skip(share - 1).step_by(shares).collect();
    }
    let runner = Runner {
        engine: args.engine.choose(DEFAULT_LIMITS)?,
        options: args.compile.options()?,
        update: args.update,
        reporter,
    };
    let cases: Vec<Case> = subjects.iter().flat_map(Case::all_of).collect();
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    let people = People::new(reporter, cases.len());
    let outcomes = run_all(&runner, cases, jobs, &people)?;
    people.sum_up(&outcomes);
    if let Some(path) = &args.junit {
        write::file(path, &junit::report(&outcomes)?)?;
    }
    if let Some(path) = &args.csv {
        write::file(path, &gradebook::report(&outcomes, &shared)?)?;
    }
    let is_fine = |outcome: &Outcome| outcome.status() <= Status::Passed;
    Ok(if outcomes.iter().all(is_fine) { Exit::Success } else { Exit::TestsFailed })
}

/// Shows the outcomes in the order of the cases, whichever ends first. These threads mostly wait
/// for a worker, so they are not rayon's, which the compiler needs.
fn run_all(
    runner: &Runner,
    cases: Vec<Case>,
    jobs: usize,
    people: &People,
) -> Result<Vec<Outcome>> {
    let threads = jobs.min(cases.len());
    let queue = Mutex::new(cases.into_iter().enumerate());
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        let (sender, finished) = mpsc::channel();
        for sender in vec![sender; threads] {
            thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, move || {
                std::iter::from_fn(next)
                    .try_for_each(|(at, case)| sender.send((at, runner.run(case))).ok())
            })?;
        }
        let (mut outcomes, mut early) = (Vec::new(), BTreeMap::new());
        for (index, outcome) in finished {
            people.count_one();
            early.insert(index, outcome);
            while let Some(outcome) = early.remove(&outcomes.len()) {
                people.show(&outcome);
                outcomes.push(outcome);
            }
        }
        Ok(outcomes)
    })
}
