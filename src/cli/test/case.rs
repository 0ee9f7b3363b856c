//! Runs one project under one scenario. Nothing that goes wrong reaches another case.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::Result;

use super::discover::{ScenarioFile, Subject};
use super::outcome::{Check, Outcome, Verdict};
use super::snapshot::{self, TraceSnapshot};
use crate::cli::Reporter;
use crate::cli::engine::{Engine, Job, Program, Record};
use crate::cli::report::to_diagnostic;
use crate::cli::scenario::Scenario;
use crate::diagnostic::Diagnostic;
use crate::options::Options;

/// An outcome keeps no more errors than this, and no more notes.
const MOST_KEPT: usize = 5;
const LONGEST_NOTE: usize = 300;

pub struct Case<'a> {
    subject: &'a Subject,
    scenario: Option<&'a ScenarioFile>,
    /// The first of a project's cases builds it, and the last lets it go.
    program: Arc<OnceLock<Result<Program, Vec<Diagnostic>>>>,
}

impl<'a> Case<'a> {
    /// A project with no scenario has one case, which is skipped.
    pub fn all_of(subject: &'a Subject) -> Vec<Self> {
        let program = Arc::default();
        let case = |scenario| Self { subject, scenario, program: Arc::clone(&program) };
        match &subject.scenarios[..] {
            [] => vec![case(None)],
            files => files.iter().map(|file| case(Some(file))).collect(),
        }
    }
}

/// The expectations, then the trace, then the picture. With none, running to the end is the check.
pub fn check_names(scenario: &Scenario) -> Vec<String> {
    let expectations = scenario.expect.iter().enumerate().map(|(index, expectation)| {
        expectation.name().map_or_else(|| format!("expectation {}", index + 1), str::to_owned)
    });
    let mut names: Vec<_> = expectations.collect();
    names.extend(scenario.snapshot.trace.as_ref().map(|_| "trace".to_owned()));
    names.extend(scenario.snapshot.picture.as_ref().map(|_| "picture".to_owned()));
    if names.is_empty() { vec!["runs".to_owned()] } else { names }
}

pub struct Runner<'a> {
    pub engine: Engine,
    pub options: Options,
    pub update: bool,
    pub reporter: &'a Reporter,
}

impl Runner<'_> {
    pub fn run(&self, case: Case) -> Outcome {
        let project = case.subject.path.display().to_string();
        let mut outcome = Outcome { project, ..Outcome::default() };
        let Some(file) = case.scenario else { return outcome };
        let start = Instant::now();
        let mut verdicts = Vec::new();
        let attempt =
            AssertUnwindSafe(|| match case.program.get_or_init(|| self.build(case.subject)) {
                Ok(program) => {
                    self.play(program, case.subject, file, &mut outcome).map(|v| verdicts = v)
                }
                Err(errors) => {
                    outcome.errors.clone_from(errors);
                    Ok(())
                }
            });
        match catch_unwind(attempt) {
            Ok(result) => outcome.errors.extend(result.err().as_ref().map(to_diagnostic)),
            Err(_) => {
                outcome.errors.push(Diagnostic::error("Bug", "transpile crashed on this project"))
            }
        }
        let verdicts = verdicts.into_iter().chain(std::iter::repeat_with(|| Verdict::Open));
        let checks = check_names(&file.scenario).into_iter().zip(verdicts);
        outcome.checks = checks.map(|(name, verdict)| Check { name, verdict }).collect();
        Outcome { scenario: file.name.clone(), time: start.elapsed(), ..outcome }
    }

    fn build(&self, subject: &Subject) -> Result<Program, Vec<Diagnostic>> {
        let screenshots = subject.scenarios.iter().any(|f| f.scenario.snapshot.picture.is_some());
        let options = Options { screenshots, ..self.options.clone() };
        let (program, diagnostics) = Program::prepare(&subject.path, &options)
            .map_err(|error| vec![to_diagnostic(&error)])?;
        let refusals: Vec<_> =
            self.reporter.refusals(&diagnostics).take(MOST_KEPT).cloned().collect();
        if refusals.is_empty() { Ok(program) } else { Err(refusals) }
    }

    /// Gives verdicts in the order of `check_names`, for as far as the run went.
    fn play(
        &self,
        program: &Program,
        subject: &Subject,
        file: &ScenarioFile,
        outcome: &mut Outcome,
    ) -> Result<Vec<Verdict>> {
        let [trace_path, picture_path] = snapshot::paths(subject, file);
        let mut trace = trace_path.map(|path| TraceSnapshot::open(path, self.update));
        let job = Job {
            scenario: Some(&file.scenario),
            expect: Some(&file.scenario.expect),
            trace: trace.is_some(),
            screenshot: picture_path.is_some(),
            ..Job::default()
        };
        let (mut verdicts, mut picture) = (None, Vec::new());
        self.engine.run(program, &job, |record| {
            match record {
                Record::Problem(error) => {
                    // The last is kept, since it may be the one that ended the run.
                    outcome.errors.truncate(MOST_KEPT - 1);
                    outcome.errors.push(error);
                }
                Record::Err(line) if outcome.notes.len() < MOST_KEPT => {
                    outcome.notes.push(line.chars().take(LONGEST_NOTE).collect());
                }
                Record::Trace(line) => trace.iter_mut().try_for_each(|trace| trace.add(line))?,
                Record::Picture(png) => picture = png,
                Record::Verdicts(all) => verdicts = Some(all),
                Record::Started | Record::Out(_) | Record::Err(_) => {}
            }
            Ok(())
        })?;

        // The verdicts come last, so without them the run was cut short.
        let Some(verdicts) = verdicts else { return Ok(Vec::new()) };
        let mut verdicts: Vec<_> =
            verdicts.into_iter().map(|unmet| unmet.map_or(Verdict::Met, Verdict::Unmet)).collect();
        let is_sound = outcome.errors.is_empty();
        if self.update && !is_sound {
            return Ok(verdicts);
        }
        verdicts.extend(trace.map(TraceSnapshot::finish).transpose()?);
        let picture = picture_path.map(|path| snapshot::picture(&path, &picture, self.update));
        verdicts.extend(picture.transpose()?);
        if verdicts.is_empty() && is_sound {
            verdicts.push(Verdict::Met);
        }
        Ok(verdicts)
    }
}
