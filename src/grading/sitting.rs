//! One project under one scenario or test: gathers what its run sends, and makes the outcome.

use super::coverage::Coverage;
use super::outcome::{Check, Outcome, Verdict};
use super::records::{Finding, Record};
use super::suite::{Kind, Suite};
use crate::diagnostic::Diagnostic;

/// An outcome keeps no more errors than this, and no more notes.
pub const MOST_KEPT: usize = 5;
const MOST_LOGGED: usize = 100;
const LONGEST_NOTE: usize = 300;

pub struct Sitting<'a> {
    suite: &'a Suite,
    outcome: Outcome,
    /// In the order of the checks, for as far as the run has come.
    verdicts: Vec<Verdict>,
    is_complete: bool,
    /// The project's blocks, until the run has said which it reached.
    uncounted: Option<Coverage>,
}

impl<'a> Sitting<'a> {
    /// `number` is the project's place in the class.
    pub fn new(number: usize, project: String, suite: &'a Suite) -> Self {
        let outcome = Outcome {
            number,
            project,
            scenario: suite.rubric.name.clone(),
            has_separate_checks: suite.scenario().is_none(),
            ..Outcome::default()
        };
        Self { suite, outcome, verdicts: Vec::new(), is_complete: false, uncounted: None }
    }

    /// Call it before the run of a build for coverage.
    pub fn cover(&mut self, blocks: Coverage) {
        self.uncounted = Some(blocks);
    }

    /// Takes each record of a run of `Suite::job`. Those for snapshots are left to the caller.
    pub fn hear(&mut self, record: Record) {
        let Outcome { notes, log, coverage, .. } = &mut self.outcome;
        match (record, &self.suite.kind) {
            (Record::Problem(error), _) => self.add_error(error),
            (Record::Coverage(counts), _) => {
                *coverage = self.uncounted.take();
                coverage.iter_mut().for_each(|it| it.add(&counts));
            }
            (Record::Err(line), Kind::Scenario(_)) => keep(notes, &line, MOST_KEPT),
            (Record::Verdicts(all), Kind::Scenario(_)) => {
                let verdict = |unmet: Option<_>| unmet.map_or(Verdict::Met, Verdict::from);
                self.verdicts.extend(all.into_iter().map(verdict));
                self.is_complete = true;
            }
            (Record::Out(line) | Record::Err(line), Kind::Test(_)) => keep(log, &line, MOST_LOGGED),
            (Record::Plan(plan), Kind::Test(test)) => {
                test.criteria(plan).err().into_iter().for_each(|error| self.add_error(error));
            }
            (Record::Check(finding), Kind::Test(test)) => self.verdicts.push(match finding {
                Finding::Passed => Verdict::Met,
                Finding::Failure(failure) => failure.into(),
                Finding::Mistake(mistake) => Verdict::Mistake(Box::new(test.diagnose(mistake))),
            }),
            _ => {}
        }
    }

    /// For whatever keeps the project from being built, or ends its run.
    pub fn add_error(&mut self, error: Diagnostic) {
        // The last is kept, since it may be the one that ended the run.
        self.outcome.errors.truncate(MOST_KEPT - 1);
        self.outcome.errors.push(error);
    }

    /// Whether a scenario's run came to its end.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub fn project(&self) -> &str {
        &self.outcome.project
    }

    pub fn has_errors(&self) -> bool {
        !self.outcome.errors.is_empty()
    }

    /// For a complete run: the trace's verdict, and then the picture's.
    pub fn add_snapshot(&mut self, verdict: Verdict) {
        self.verdicts.push(verdict);
    }

    pub fn outcome(mut self) -> Outcome {
        let only_runs = self.suite.scenario().is_some_and(|it| !it.has_checks());
        if only_runs && self.is_complete && !self.has_errors() {
            self.verdicts.push(Verdict::Met);
        }
        let verdicts = self.verdicts.into_iter().chain(std::iter::repeat_with(|| Verdict::Open));
        let checks = self.suite.rubric.criteria.iter().cloned().zip(verdicts);
        let checks = checks.map(|(criterion, verdict)| Check { criterion, verdict }).collect();
        Outcome { checks, ..self.outcome }
    }
}

fn keep(lines: &mut Vec<String>, line: &str, most: usize) {
    if lines.len() < most {
        lines.push(line.chars().take(LONGEST_NOTE).collect());
    }
}
