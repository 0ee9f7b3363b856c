//! What a project is tested with: a scenario, or a test in JavaScript.

use std::path::{Path, PathBuf};

use super::job::Job;
use super::outcome::{Criterion, Rubric};
use super::records::Record;
use super::scenario::Scenario;
use super::test_file::{self, Plan, TestFile};
use crate::diagnostic::{Code, Diagnostic};
use crate::options::Options;

pub const SCENARIO_ENDING: &str = ".scenario.json";

pub struct Suite {
    pub path: PathBuf,
    pub rubric: Rubric,
    pub kind: Kind,
}

pub enum Kind {
    Scenario(Scenario),
    Test(TestFile),
}

/// A test that has been read, and whose checks are not known yet. Run `job` in the folder that
/// `build::without_project` gives, pass on each record, and `finish`.
pub struct Listing {
    plan: Option<Plan>,
    /// Why there is no plan.
    reason: String,
}

impl Suite {
    pub fn of_scenario(path: &Path, scenario: Scenario) -> Self {
        // The expectations, then the trace, then the picture. With none, running is the check.
        let expectations = scenario.expect.iter().zip(1..);
        let mut criteria: Vec<_> = expectations.map(|(it, number)| it.criterion(number)).collect();
        criteria.extend(scenario.snapshot.trace.as_ref().map(|_| Criterion::named("trace")));
        criteria.extend(scenario.snapshot.picture.as_ref().map(|_| Criterion::named("picture")));
        if criteria.is_empty() {
            criteria.push(Criterion::named("runs"));
        }
        Self::new(path, criteria, Kind::Scenario(scenario))
    }

    fn new(path: &Path, criteria: Vec<Criterion>, kind: Kind) -> Self {
        let file = path.file_name().unwrap_or_default().to_string_lossy();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let name = without_ending(&file).unwrap_or(&stem).to_owned();
        Self { path: path.to_owned(), rubric: Rubric { name, criteria }, kind }
    }

    pub fn scenario(&self) -> Option<&Scenario> {
        match &self.kind {
            Kind::Scenario(scenario) => Some(scenario),
            Kind::Test(_) => None,
        }
    }

    /// Adds to the options of a build what running this takes.
    pub fn prepare(&self, options: &mut Options) {
        match &self.kind {
            Kind::Scenario(scenario) => {
                scenario.prepare(options);
                options.screenshots |= scenario.snapshot.picture.is_some();
            }
            Kind::Test(test) => {
                (options.inspected, options.screenshots) = (true, true);
                options.tests.extend(test.files());
            }
        }
    }

    /// `pictures` asks for the stage at each failure, which needs a build for screenshots.
    pub fn job(&self, pictures: bool) -> Job<'_> {
        match &self.kind {
            Kind::Scenario(scenario) => Job {
                scenario: Some(scenario),
                expect: Some(&scenario.expect),
                trace: scenario.snapshot.trace.is_some(),
                screenshot: scenario.snapshot.picture.is_some(),
                pictures,
                ..Job::default()
            },
            Kind::Test(test) => Job { test: Some(test.job(false)), pictures, ..Job::default() },
        }
    }
}

impl Listing {
    pub fn start(test: &TestFile) -> (Self, Job<'_>) {
        let job = Job { test: Some(test.job(true)), ..Job::default() };
        (Self { plan: None, reason: String::new() }, job)
    }

    pub fn hear(&mut self, record: Record) {
        match record {
            Record::Plan(plan) => self.plan = Some(plan),
            Record::Problem(problem) if problem.kind == Code::Timeout => {
                self.reason = "the code outside its checks never ends".to_owned();
            }
            Record::Problem(problem) => self.reason = problem.message,
            _ => {}
        }
    }

    pub fn finish(self, path: &Path, test: TestFile) -> Result<Suite, Diagnostic> {
        let message = format!("cannot load {}: {}", path.display(), self.reason);
        let criteria =
            test.criteria(self.plan.ok_or(Diagnostic::error(Code::BadTest, message))?)?;
        Ok(Suite::new(path, criteria, Kind::Test(test)))
    }
}

/// Whether a file that was named as a scenario is a test in JavaScript.
pub fn is_javascript(path: &Path) -> bool {
    path.extension()
        .is_some_and(|it| it.eq_ignore_ascii_case("js") || it.eq_ignore_ascii_case("mjs"))
}

/// The `game` of `game.scenario.json` or `game.test.js`.
pub fn without_ending(file: &str) -> Option<&str> {
    file.strip_suffix(SCENARIO_ENDING).or(file.strip_suffix(test_file::ENDING))
}
