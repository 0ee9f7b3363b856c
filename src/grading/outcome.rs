//! What came of one project under one scenario or test file.

use std::fmt;
use std::time::Duration;

use serde::Deserialize;

use super::coverage::Coverage;
use crate::diagnostic::{Code, Diagnostic};

/// A scenario or a test file, as the reports know it.
#[derive(Clone, Default)]
pub struct Rubric {
    pub name: String,
    pub criteria: Vec<Criterion>,
}

/// A check as its author declared it.
#[derive(Clone, Debug, Deserialize)]
pub struct Criterion {
    pub name: String,
    /// `None` counts as one point. Reports speak of points only if some check has them.
    pub points: Option<f64>,
    /// What the pupil is told if the check fails.
    pub hint: Option<String>,
}

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Skipped,
    Passed,
    Failed,
    /// The test has a mistake, which came out with this project.
    Unmarked,
    TimedOut,
    OutOfMemory,
    Error,
}

pub struct Check {
    pub criterion: Criterion,
    pub verdict: Verdict,
}

pub enum Verdict {
    Met,
    /// A snapshot was written.
    Updated,
    Unmet(Unmet),
    /// The check itself is wrong, which says nothing about the project.
    Mistake(Box<Diagnostic>),
    /// The run did not get far enough to tell.
    Open,
}

/// Why a check failed.
#[derive(Default)]
pub struct Unmet {
    pub frame: Option<u32>,
    pub problem: String,
    /// What a test in JavaScript had done by then, worded to follow "the test".
    pub did: Option<String>,
    pub scene: Option<Scene>,
}

/// The stage at the moment of a failure.
pub struct Scene {
    pub png: Vec<u8>,
    /// Names and values. The picture has no monitors.
    pub variables: Vec<(String, String)>,
}

#[derive(Default)]
pub struct Outcome {
    /// Its project's place in the class. Two projects may have names that read alike.
    pub number: usize,
    pub project: String,
    /// Empty when the project has none.
    pub scenario: String,
    /// Whether each check was played by itself, as those of a test in JavaScript are.
    pub has_separate_checks: bool,
    pub checks: Vec<Check>,
    /// What kept the project from being built or from running to its end, and its scripts' errors.
    pub errors: Vec<Diagnostic>,
    /// The first lines that it wrote to standard error, such as an assertion's message.
    pub notes: Vec<String>,
    /// The first lines that a test wrote with `console.log`.
    pub log: Vec<String>,
    /// For a run that was built for coverage, and came to its end.
    pub coverage: Option<Coverage>,
    pub time: Duration,
}

/// Points earned, out of those that could be.
#[derive(Clone, Copy, Default)]
pub struct Mark {
    pub earned: Points,
    pub possible: Points,
}

/// Shown without the error that adding fractions such as 0.1 leaves.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Points(pub f64);

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Adding 0 turns the minus zero of an empty sum into zero.
        ((self.0 * 1e6).round() / 1e6 + 0.0).fmt(f)
    }
}

impl Criterion {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), points: None, hint: None }
    }

    pub fn worth(&self) -> Points {
        Points(self.points.unwrap_or(1.0))
    }
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Unmarked => "unmarked",
            Self::TimedOut => "timeout",
            Self::OutOfMemory => "memory",
            Self::Error => "error",
        }
    }

    fn of_error(error: &Diagnostic) -> Self {
        match error.kind {
            Code::Timeout => Self::TimedOut,
            Code::OutOfMemory => Self::OutOfMemory,
            Code::ScriptError | Code::AssertionFailed => Self::Failed,
            Code::BadTest => Self::Unmarked,
            _ => Self::Error,
        }
    }
}

impl Check {
    pub fn has_passed(&self) -> bool {
        self.status() == Status::Passed
    }

    pub fn status(&self) -> Status {
        match self.verdict {
            Verdict::Met | Verdict::Updated => Status::Passed,
            Verdict::Unmet(_) | Verdict::Open => Status::Failed,
            Verdict::Mistake(_) => Status::Unmarked,
        }
    }

    pub fn mark(&self) -> Mark {
        let possible = self.criterion.worth();
        Mark { earned: if self.has_passed() { possible } else { Points(0.0) }, possible }
    }

    /// Why it failed, with its hint, or why it has no mark.
    pub fn problem(&self) -> Option<String> {
        let Criterion { name, hint, .. } = &self.criterion;
        match &self.verdict {
            Verdict::Unmet(Unmet { frame, problem, did, .. }) => {
                let frame = frame.map(|frame| format!(", frame {frame}")).unwrap_or_default();
                let mut lines = vec![format!("{name}{frame}: {problem}")];
                lines.extend(did.iter().map(|did| format!("  The test {did}.")));
                lines.extend(hint.iter().map(|hint| format!("  hint: {hint}")));
                Some(lines.join("\n"))
            }
            Verdict::Mistake(mistake) => Some(format!("{name}: {}", in_one_line(mistake))),
            Verdict::Met | Verdict::Updated | Verdict::Open => None,
        }
    }
}

impl Outcome {
    pub fn status(&self) -> Status {
        let of_errors = self.errors.iter().map(Status::of_error);
        of_errors.chain(self.checks.iter().map(Check::status)).max().unwrap_or(Status::Skipped)
    }

    pub fn passed(&self) -> usize {
        self.checks.iter().filter(|check| check.has_passed()).count()
    }

    /// What went wrong with the run as a whole.
    pub fn troubles(&self) -> Vec<String> {
        self.errors.iter().map(in_one_line).chain(self.notes.iter().cloned()).collect()
    }

    /// Why it did not pass: errors, and then the checks that failed. Where they share one run, the
    /// earliest comes first.
    pub fn problems(&self) -> Vec<String> {
        let mut checks: Vec<_> = self.checks.iter().collect();
        checks.sort_by_key(|check| match &check.verdict {
            Verdict::Unmet(Unmet { frame: Some(frame), .. }) if !self.has_separate_checks => *frame,
            _ => u32::MAX,
        });
        self.troubles().into_iter().chain(checks.into_iter().filter_map(Check::problem)).collect()
    }

    /// The test's own mistakes that came out with this project.
    pub fn mistakes(&self) -> impl Iterator<Item = &Diagnostic> {
        let of_checks = self.checks.iter().filter_map(|check| match &check.verdict {
            Verdict::Mistake(mistake) => Some(&**mistake),
            _ => None,
        });
        self.errors.iter().filter(|error| error.kind == Code::BadTest).chain(of_checks)
    }
}

/// Without its severity.
pub fn in_one_line(error: &Diagnostic) -> String {
    let text = error.to_string().replace("\nhint: ", ". ");
    text.split_once(": ").map_or(&*text, |(_severity, rest)| rest).to_owned()
}

/// Each project's outcomes, which stand together.
pub fn by_project(outcomes: &[Outcome]) -> impl Iterator<Item = &[Outcome]> {
    outcomes.chunk_by(|a, b| a.number == b.number)
}

pub fn worst(outcomes: &[Outcome]) -> Status {
    outcomes.iter().map(Outcome::status).max().unwrap_or(Status::Skipped)
}

pub fn checks(outcomes: &[Outcome]) -> impl Iterator<Item = &Check> {
    outcomes.iter().flat_map(|outcome| &outcome.checks)
}

pub fn has_points(outcomes: &[Outcome]) -> bool {
    checks(outcomes).any(|check| check.criterion.points.is_some())
}

pub fn mark(outcomes: &[Outcome]) -> Mark {
    checks(outcomes).map(Check::mark).fold(Mark::default(), |sum, mark| Mark {
        earned: Points(sum.earned.0 + mark.earned.0),
        possible: Points(sum.possible.0 + mark.possible.0),
    })
}

/// Each mistake of a test once, with the projects that brought it out.
pub fn mistakes(outcomes: &[Outcome]) -> Vec<(&Diagnostic, Vec<&str>)> {
    let mut all: Vec<(&Diagnostic, Vec<&str>)> = Vec::new();
    for outcome in outcomes {
        for mistake in outcome.mistakes() {
            // One line may fail in other words for each project.
            let is_same = |known: &Diagnostic| match mistake.labels.is_empty() {
                true => known == mistake,
                false => known.labels == mistake.labels,
            };
            match all.iter_mut().find(|(known, _)| is_same(known)) {
                Some((_, projects)) if projects.last() == Some(&&*outcome.project) => {}
                Some((_, projects)) => projects.push(&outcome.project),
                None => all.push((mistake, vec![&outcome.project])),
            }
        }
    }
    all
}

/// Such as "ada.sb3 and 3 more".
pub fn some_of(projects: &[&str]) -> String {
    match projects {
        [first, _, _, ..] => format!("{first} and {} more", projects.len() - 1),
        _ => projects.join(" and "),
    }
}

/// What one project's runs reached together.
pub fn coverage(outcomes: &[Outcome]) -> Option<Coverage> {
    let mut all = outcomes.iter().filter_map(|outcome| outcome.coverage.as_ref());
    let mut sum = all.next()?.clone();
    all.for_each(|other| sum.add(other.counts()));
    Some(sum)
}
