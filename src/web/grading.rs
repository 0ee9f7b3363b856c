//! Grades a class for studio/src/grading, which runs the jobs and brings back what they sent.
//!
//! One instance keeps the tests and the outcomes. Others build the submissions, so that one which
//! hangs or crashes the compiler costs nothing but its own result.

use std::cell::RefCell;
use std::path::Path;

use serde::Deserialize;
use serde_json::{Value, json};

use super::message::Message;
use super::modules;
use super::requests::read_input;
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::folder::{self, Host};
use crate::driver::input::Input;
use crate::grading::job::Job;
use crate::grading::limits::Limits;
use crate::grading::outcome::{self, Outcome};
use crate::grading::records::{self, Record};
use crate::grading::scenario::Scenario;
use crate::grading::sitting::Sitting;
use crate::grading::suite::{self, Listing, Suite};
use crate::grading::test_file::{self, TestFile};
use crate::grading::{build, gradebook, html};
use crate::link::references::is_javascript;
use crate::options::Options;
use crate::output::File;
use crate::output::manifest::Manifest;

/// A browser sets its own limit on memory.
const LIMITS: Limits = Limits { megabytes: None, ..Limits::FOR_TESTS };

/// The group `entry` has the module that starts a job, and `tests` the teacher's files.
#[derive(Deserialize)]
#[serde(tag = "step", rename_all = "camelCase")]
pub enum Step {
    /// Gives a program that lists the next test's checks. When all are listed, it gives the options
    /// to build with and the jobs to run.
    Prepare {
        listed: Option<Run>,
    },
    Build {
        options: Box<Options>,
    },
    /// There is a run for each job, unless there are errors from building.
    Mark {
        number: usize,
        project: String,
        errors: Vec<BuildError>,
        runs: Vec<Run>,
    },
    Report,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    records: Vec<(String, String)>,
    cut_short: Option<CutShort>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum CutShort {
    Timeout,
    Memory,
    Failure(String),
}

#[derive(Deserialize)]
pub struct BuildError {
    code: String,
    message: String,
    hint: Option<String>,
    sprite: Option<String>,
    script: Option<String>,
}

#[derive(Default)]
struct Class {
    suites: Vec<Suite>,
    outcomes: Vec<Outcome>,
}

thread_local! {
    static CLASS: RefCell<Class> = RefCell::default();
}

pub fn answer(step: Step, mut message: Message) -> Result<Message, Diagnostic> {
    CLASS.with_borrow_mut(|class| match step {
        Step::Prepare { listed } => class.prepare(listed, message),
        Step::Build { options } => {
            let output = match read_input(&mut message)? {
                Input::Project(project) => build::blocks(*project, &options),
                Input::Built(files) => {
                    let mended =
                        folder::compile(&files, &options, Host::Either, &Manifest::default());
                    build::folder(mended, &options)
                }
            };
            if output.has_errors() { Ok(output.into()) } else { program(output.files, message) }
        }
        Step::Mark { number, project, errors, runs } => {
            class.mark(number, &project, &errors, runs);
            Ok(Message::new(json!({}), &[]))
        }
        Step::Report => Ok(class.report()),
    })
}

impl Class {
    fn prepare(
        &mut self,
        mut listed: Option<Run>,
        mut message: Message,
    ) -> Result<Message, Diagnostic> {
        let files = message.take("tests");
        let read = |path: &Path| {
            let file = files.iter().find(|file| Path::new(&file.path) == path);
            let missing = || format!("{} was not chosen together with the test", path.display());
            file.map(|file| file.bytes.clone()).ok_or_else(missing)
        };
        // Beside a NAME.test.js, other modules are what it imports.
        let has_named_tests = files.iter().any(|file| file.path.ends_with(test_file::ENDING));
        let is_helper = |path: &str| {
            has_named_tests && is_javascript(path) && !path.ends_with(test_file::ENDING)
        };
        for file in files.iter().filter(|file| !is_helper(&file.path)).skip(self.suites.len()) {
            let path = Path::new(&file.path);
            if !suite::is_javascript(path) {
                self.suites.push(Suite::of_scenario(path, scenario(file)?));
                continue;
            }
            let test = TestFile::load(path, read)?;
            let (mut listing, job) = Listing::start(&test);
            let Some(run) = listed.take() else {
                let mut answer = program(build::without_project(&test), message)?;
                answer.value["listing"] = to_value(&job);
                answer.value["seconds"] = json!(LIMITS.time.map(|time| time.as_secs()));
                return Ok(answer);
            };
            run.replay(|record| listing.hear(record));
            self.suites.push(listing.finish(path, test)?);
        }
        let mut options = Options { screenshots: true, ..Options::default() };
        self.suites.iter().for_each(|suite| suite.prepare(&mut options));
        let jobs: Vec<_> = self.suites.iter().map(|suite| to_value(&suite.job(true))).collect();
        let seconds = LIMITS.time.map(|time| time.as_secs());
        Ok(Message::new(json!({ "options": options, "jobs": jobs, "seconds": seconds }), &[]))
    }

    fn mark(&mut self, number: usize, project: &str, errors: &[BuildError], runs: Vec<Run>) {
        let mut runs = runs.into_iter();
        for suite in &self.suites {
            let mut sitting = Sitting::new(number, project.to_owned(), suite);
            errors.iter().for_each(|error| sitting.add_error(error.into()));
            if let Some(run) = runs.next() {
                run.replay(|record| sitting.hear(record));
            }
            self.outcomes.push(sitting.outcome());
        }
    }

    fn report(&mut self) -> Message {
        self.outcomes.sort_by_key(|outcome| outcome.number);
        let rubrics: Vec<_> = self.suites.iter().map(|suite| suite.rubric.clone()).collect();
        let csv = gradebook::report(&self.outcomes, &rubrics).expect("memory can be written");
        let mistakes = outcome::mistakes(&self.outcomes).into_iter().map(|(it, _)| it.clone());
        let files = vec![
            File::new("report.html", html::report(&self.outcomes)),
            File::new("grades.csv", csv),
        ];
        Message::new(json!({}), &Vec::from_iter(mistakes)).with("files", files)
    }
}

impl Run {
    /// Passes on each record, and then whatever ended the run, as the command's engines do.
    fn replay(self, mut hear: impl FnMut(Record)) {
        let failed = |message| Diagnostic::error(Code::RunFailed, message);
        let ending = self.records.iter().find_map(|(kind, json)| {
            match records::parse(kind, json, |error, _stack| error) {
                Ok(Some(records::Message::Record(record))) => hear(record),
                Ok(Some(records::Message::Full)) => return Some(Some(out_of_memory())),
                Ok(Some(records::Message::End(problem))) => return Some(problem),
                Ok(None) => {}
                Err(error) => return Some(Some(failed(error.to_string()))),
            }
            None
        });
        let cut_short = self.cut_short.map(|why| match why {
            CutShort::Timeout => timed_out(),
            CutShort::Memory => out_of_memory(),
            CutShort::Failure(message) => failed(message),
        });
        ending.unwrap_or(cut_short).into_iter().map(Record::Problem).for_each(hear);
    }
}

impl From<&BuildError> for Diagnostic {
    fn from(BuildError { code, message, hint, sprite, script }: &BuildError) -> Self {
        let error = Self::error(code.parse().unwrap_or(Code::Bug), message);
        Self { hint: hint.clone(), sprite: sprite.clone(), script: script.clone(), ..error }
    }
}

/// The command's own hints for these two name flags, which the studio does not have.
fn timed_out() -> Diagnostic {
    LIMITS.timed_out().hint("Look for a loop that never ends.")
}

fn out_of_memory() -> Diagnostic {
    LIMITS.out_of_memory().hint("Look for a list, a text or a recursion that grows without end.")
}

fn scenario(file: &File) -> Result<Scenario, Diagnostic> {
    let scenario = Scenario::parse(&file.path, &file.bytes)?;
    if scenario.snapshot.trace.is_none() && scenario.snapshot.picture.is_none() {
        return Ok(scenario);
    }
    let message = format!("{} has snapshots, which the studio cannot compare", file.path);
    Err(Diagnostic::error(Code::BadScenario, message).hint("Run it with `transpile test`."))
}

/// A folder as the studio's sandbox loads it.
fn program(mut files: Vec<File>, mut message: Message) -> Result<Message, Diagnostic> {
    files.extend(message.take("entry"));
    let answer = Message::new(json!({ "modules": modules::of(&files)? }), &[]);
    files.retain(|file| !is_javascript(&file.path));
    Ok(answer.with("files", files))
}

fn to_value(job: &Job) -> Value {
    job.to_json(None).and_then(|json| serde_json::from_slice(&json)).expect("a job is always JSON")
}
