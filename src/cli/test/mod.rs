//! `transpile test`: runs each project under each of its scenarios. docs/testing.md describes it.

mod case;
mod difference;
mod discover;
mod frames;
mod lcov;
mod people;
mod snapshot;
mod watch;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use anyhow::Result;

use super::engine::{EngineFlags, Limits};
use super::flags::CompileFlags;
use super::report::to_diagnostic;
use super::{Exit, Reporter, write};
use crate::diagnostic::Diagnostic;
use crate::grading::outcome::{self, Outcome, Status};
use crate::grading::scenario::Scenario;
use crate::grading::suite::Suite;
use crate::grading::{gradebook, html, junit};
use crate::options::Options;
use case::{Case, Runner};
use discover::Subject;
use people::People;

#[derive(clap::Args)]
#[command(after_help = "Unless they are given, --timeout is 30 and --max-memory is 1024.")]
pub struct Args {
    /// Projects, and folders to search for them
    #[arg(default_value = ".")]
    projects: Vec<PathBuf>,
    /// A scenario or a NAME.test.js for every project, or a folder of them [default:
    /// NAME.scenario.json, NAME.*.scenario.json and NAME.test.js beside each project]
    #[arg(long = "scenario", alias = "scenarios", value_name = "PATH")]
    scenarios: Vec<PathBuf>,
    /// Play each project with made-up input, from the keys, clicks and questions that it listens for
    #[arg(long)]
    generate_input: bool,
    /// Store what the projects do now as their snapshots
    #[arg(long)]
    update: bool,
    /// Test again whenever a project, a scenario or a library changes
    #[arg(long)]
    watch: bool,
    /// Write a JUnit XML report
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Write a CSV report with a row for each project
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page with the marks, the hints and a picture of each failure
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Show which scripts and blocks never ran
    #[arg(long)]
    coverage: bool,
    /// Write the coverage as LCOV, and the scripts that it refers to in a folder beside it
    #[arg(long, value_name = "FILE", conflicts_with = "watch")]
    lcov: Option<PathBuf>,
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

impl Args {
    fn reports(&self) -> impl Iterator<Item = &PathBuf> {
        self.junit.iter().chain(&self.csv).chain(&self.html).chain(&self.lcov)
    }
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let parts = text.split_once('/').and_then(|(k, n)| k.parse().ok().zip(n.parse().ok()));
    parts
        .filter(|(k, n)| (1..=*n).contains(k))
        .ok_or("expected K/N with K from 1 to N, such as 2/4")
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    if args.watch { watch::run(&args, reporter) } else { test(&args, reporter) }
}

fn test(args: &Args, reporter: &Reporter) -> Result<Exit> {
    let engine = args.engine.choose(Limits::FOR_TESTS)?;
    let mut shared = discover::shared_suites(&args.scenarios, &engine)?;
    if args.generate_input {
        let scenario = Scenario::generated(None, None);
        shared.push(Arc::new(Suite::of_scenario(Path::new("generated input"), scenario)));
    }
    let coverage = args.coverage || args.lcov.is_some();
    let (mut subjects, warnings) = discover::subjects(&args.projects, &shared, &engine)?;
    if !reporter.accept(&warnings) {
        return Ok(Exit::Failed);
    }
    let inputs = subjects.iter().flat_map(Subject::paths).chain(&args.compile.libraries);
    write::check_apart(inputs, args.reports())?;
    if args.update {
        snapshot::check_owners(&subjects)?;
    }
    let is_class = !shared.is_empty() && subjects.len() > 1;
    if let Some((share, shares)) = args.shard {
        subjects = subjects.into_iter().skip(share - 1).step_by(shares).collect();
    }
    let runner = Runner {
        engine,
        options: Options { coverage, inspected: coverage, ..args.compile.options()? },
        update: args.update,
        is_class,
        pictures: args.html.is_some(),
        reporter,
    };
    let cases: Vec<Case> = subjects.iter().enumerate().flat_map(Case::all_of).collect();
    let jobs = args.jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);

    let people = People::new(reporter, cases.len());
    let outcomes = run_all(&runner, cases, jobs, &people)?;
    if coverage {
        outcome::by_project(&outcomes).for_each(|own| people.show_coverage(own));
    }
    let rubrics: Vec<_> = shared.iter().map(|suite| suite.rubric.clone()).collect();
    let mistakes = outcome::mistakes(&outcomes);
    for (mistake, projects) in &mistakes {
        let hint = format!(
            "It came out with {}, and no mark is given for that check.",
            outcome::some_of(projects)
        );
        reporter.show(&Diagnostic::clone(mistake).hint(hint));
    }
    // Each report is written, whatever has become of the others.
    let reports = [
        people.sum_up(&outcomes),
        save(args.csv.as_deref(), || Ok(gradebook::report(&outcomes, &rubrics)?)),
        args.lcov.as_deref().map_or(Ok(()), |path| lcov::write(path, &outcomes)),
        save(args.html.as_deref(), || Ok(html::report(&outcomes).into_bytes())),
        save(args.junit.as_deref(), || Ok(junit::report(&outcomes)?)),
    ];
    let failures: Vec<_> = reports.iter().filter_map(|report| report.as_ref().err()).collect();
    if !failures.is_empty() {
        failures.into_iter().for_each(|error| reporter.show(&to_diagnostic(error)));
        return Ok(Exit::Failed);
    }
    if !mistakes.is_empty() {
        return Ok(Exit::Usage);
    }
    let is_fine = |outcome: &Outcome| outcome.status() <= Status::Passed;
    Ok(if outcomes.iter().all(is_fine) { Exit::Success } else { Exit::TestsFailed })
}

fn save(path: Option<&Path>, report: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    path.map_or(Ok(()), |path| write::file(path, &report()?))
}

/// Shows the outcomes in the order of the cases, whichever ends first. These threads mostly wait
/// for a worker, so they need no large stacks.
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
            thread::Builder::new().spawn_scoped(scope, move || {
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
