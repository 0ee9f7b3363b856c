//! `transpile build --plain`: the replays that decide which conversions stay, and that check the result.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::cli::Reporter;
use crate::cli::engine::{Engine, EngineFlags, Job, Limits, Program, Record};
use crate::cli::input::{self, Input};
use crate::cli::report::count;
use crate::cli::scenario;
use crate::diagnostic::{Code, Diagnostic};
use crate::driver;
use crate::grading::scenario::Scenario;
use crate::options::Options;
use crate::options::plain::{Findings, Plain};
use crate::output::Output;
use crate::select::plain::{self, Tally};

/// A project that never ends a frame must not hold up a build for ever.
const LIMITS: Limits = Limits { time: Some(Duration::from_secs(300)), megabytes: None };

pub fn compile(
    path: &Path,
    options: &Options,
    flags: &EngineFlags,
    reporter: &Reporter,
) -> Result<Output> {
    let Input::Project(project) = input::load(path)? else {
        let message = "--plain is for blocks, and does nothing to JavaScript";
        return Err(Diagnostic::error(Code::Usage, message).into());
    };
    let engine = flags.choose(LIMITS)?;
    let files = scenarios_beside(path)?;
    let mut scenarios =
        files.iter().map(|file| scenario::read(file)).collect::<Result<Vec<_>>>()?;
    if scenarios.is_empty() {
        scenarios.push(Scenario::generated(None, None));
    }
    let mut replayed = Options { inspected: true, ..options.clone() };
    scenarios.iter().for_each(|scenario| scenario.prepare(&mut replayed));
    let build = |plain| engine.build(path, &Options { plain, ..replayed.clone() });

    let probing = match build(Some(Plain::Probe))? {
        (Some(program), _) => program,
        (None, diagnostics) => return Ok(Output::failed(diagnostics)),
    };
    let mut findings = Findings::default();
    let exact = scenarios.iter().map(|scenario| replay(&engine, &probing, scenario, &mut findings));
    let exact = exact.collect::<Result<Vec<_>>>()?;

    let plain = Some(Plain::Apply(findings));
    let program = match build(plain.clone())? {
        (Some(program), _) => program,
        (None, diagnostics) => return Ok(Output::failed(diagnostics)),
    };
    for (index, (scenario, exact)) in scenarios.iter().zip(exact).enumerate() {
        if replay(&engine, &program, scenario, &mut Findings::default())? != exact {
            return Err(differs(files.get(index)).into());
        }
    }
    let (output, tally) = driver::plain::compile(&project, &Options { plain, ..options.clone() });
    reporter.status(summary(tally, files.len()));
    Ok(output)
}

/// `game.scenario.json`, and any like `game.jump.scenario.json`.
fn scenarios_beside(project: &Path) -> Result<Vec<PathBuf>> {
    let start = input::name(project) + ".";
    let is_own = |path: &PathBuf| {
        let name = input::spell(path.file_name().unwrap_or_default());
        name.starts_with(&start) && name.ends_with(".scenario.json") && path.is_file()
    };
    let folder = std::path::absolute(project)?.with_file_name("");
    Ok(input::entries(&folder)?.into_iter().filter(is_own).collect())
}

/// Gives a hash of all that the project did.
fn replay(
    engine: &Engine,
    program: &Program,
    scenario: &Scenario,
    findings: &mut Findings,
) -> Result<u64> {
    let mut hasher = DefaultHasher::new();
    let job = Job { scenario: Some(scenario), trace: true, ..Job::default() };
    engine.run(program, &job, |record| {
        match record {
            Record::Trace(line) => line.hash(&mut hasher),
            Record::Out(line) => line.hash(&mut hasher),
            Record::Err(line) => plain::hear(findings, &line),
            Record::Problem(problem) if problem.is_error() => {
                let hint = "--plain needs replays that run to their end. Give the project a scenario \
                            that does, or build without --plain.";
                return Err(problem.hint(hint).into());
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(hasher.finish())
}

fn differs(file: Option<&PathBuf>) -> Diagnostic {
    let input = file.map_or("generated input".to_owned(), |file| file.display().to_string());
    let message = format!("the plain form does not do what the exact one does under {input}");
    Diagnostic::error(Code::RunFailed, message)
        .hint("A library may be reading the real clock or the network. Build without --plain.")
}

fn summary(tally: Tally, scenarios: usize) -> String {
    let Tally { blocks, blocks_reached, conversions, kept, assumed } = tally;
    let input =
        if scenarios == 0 { "generated input".to_owned() } else { count(scenarios, "scenario") };
    format!(
        "Replayed {input}, which reached {blocks_reached} of {} ({}%).\n\
         Kept {kept} of {}. Of those left out, {assumed} had never been reached.",
        count(blocks, "block"),
        (100 * blocks_reached).checked_div(blocks).unwrap_or(100),
        count(conversions, "conversion"),
    )
}
