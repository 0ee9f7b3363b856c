//! Runs one project under one scenario or test. Nothing that goes wrong reaches another case.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use anyhow::Result;

use super::discover::Subject;
use super::snapshot::{self, TraceSnapshot};
use crate::cli::engine::{Engine, Program, Record};
use crate::cli::report::to_diagnostic;
use crate::cli::{Reporter, input};
use crate::diagnostic::{Code, Diagnostic};
use crate::grading::outcome::Outcome;
use crate::grading::sitting::{MOST_KEPT, Sitting};
use crate::grading::suite::Suite;
use crate::options::Options;

pub struct Case<'a> {
    number: usize,
    subject: &'a Subject,
    suite: Option<&'a Suite>,
    /// The first of a project's cases builds it, and the last lets it go.
    program: Arc<OnceLock<Result<Program, Vec<Diagnostic>>>>,
}

impl<'a> Case<'a> {
    /// A project with no scenario has one case, which is skipped.
    pub fn all_of((number, subject): (usize, &'a Subject)) -> Vec<Self> {
        let program = Arc::default();
        let case = |suite| Self { number, subject, suite, program: Arc::clone(&program) };
        match &subject.suites[..] {
            [] => vec![case(None)],
            files => files.iter().map(|file| case(Some(file))).collect(),
        }
    }
}

pub struct Runner<'a> {
    pub engine: Engine,
    pub options: Options,
    pub update: bool,
    /// Whether several projects are tested under the same scenarios.
    pub is_class: bool,
    /// Whether each failure gets a picture of the stage.
    pub pictures: bool,
    pub reporter: &'a Reporter,
}

impl Runner<'_> {
    pub fn run(&self, case: Case) -> Outcome {
        let project = input::spell(case.subject.path.as_os_str());
        let Some(suite) = case.suite else {
            return Outcome { number: case.number, project, ..Outcome::default() };
        };
        let (start, mut sitting) = (Instant::now(), Sitting::new(case.number, project, suite));
        let attempt = AssertUnwindSafe(|| {
            let built = case.program.get_or_init(|| self.build(case.subject));
            let played =
                self.play(built.as_ref().map_err(Vec::clone)?, case.subject, suite, &mut sitting);
            played.map_err(|error| vec![to_diagnostic(&error)])
        });
        let crash =
            |_| Err(vec![Diagnostic::error(Code::Bug, "transpile crashed on this project")]);
        let errors = catch_unwind(attempt).unwrap_or_else(crash).err();
        errors.into_iter().flatten().for_each(|error| sitting.add_error(error));
        Outcome { time: start.elapsed(), ..sitting.outcome() }
    }

    fn build(&self, subject: &Subject) -> Result<Program, Vec<Diagnostic>> {
        let mut options = Options { screenshots: self.pictures, ..self.options.clone() };
        subject.suites.iter().for_each(|suite| suite.prepare(&mut options));
        input::check_ordinary(&subject.path).map_err(|error| vec![error])?;
        let (program, diagnostics) = self
            .engine
            .build(&subject.path, &options)
            .map_err(|error| vec![to_diagnostic(&error)])?;
        let refusals: Vec<_> =
            self.reporter.refusals(&diagnostics).take(MOST_KEPT).cloned().collect();
        program.filter(|_| refusals.is_empty()).ok_or(refusals)
    }

    fn play(
        &self,
        program: &Program,
        subject: &Subject,
        suite: &Suite,
        sitting: &mut Sitting,
    ) -> Result<()> {
        let [trace_path, picture_path] = snapshot::paths(subject, suite);
        let has_saved_state = suite.scenario().is_some_and(|it| it.snapshot.has_saved_state());
        let mut trace =
            trace_path.map(|path| TraceSnapshot::open(path, has_saved_state, self.update));
        let mut picture = Vec::new();
        program.blocks_to_cover().into_iter().for_each(|blocks| sitting.cover(blocks));
        self.engine.run(program, &suite.job(self.pictures), |record| {
            match record {
                Record::Trace(line) => trace.iter_mut().try_for_each(|trace| trace.add(line))?,
                Record::Picture(png) => picture = png,
                record => sitting.hear(record),
            }
            Ok(())
        })?;

        if !sitting.is_complete() || self.update && sitting.has_errors() {
            return Ok(());
        }
        if let Some(trace) = trace {
            sitting.add_snapshot(trace.finish()?);
        }
        if let Some(path) = picture_path {
            let project = self.is_class.then_some(sitting.project());
            let verdict = snapshot::picture(&path, &picture, project, self.update)?;
            sitting.add_snapshot(verdict);
        }
        Ok(())
    }
}
