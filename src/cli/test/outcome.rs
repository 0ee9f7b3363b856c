//! What came of one project under one scenario.

use std::time::Duration;

use crate::cli::Exit;
use crate::cli::engine::Unmet;
use crate::diagnostic::Diagnostic;

/// From best to worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Skipped,
    Passed,
    Failed,
    TimedOut,
    OutOfMemory,
    Error,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Self::Skipped => "skipped",
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::TimedOut => "timeout",
            Self::OutOfMemory => "memory",
            Self::Error => "error",
        }
    }
}

pub struct Check {
    pub name: String,
    pub verdict: Verdict,
}

pub enum Verdict {
    Met,
    /// A snapshot was written.
    Updated,
    Unmet(Unmet),
    /// The run did not get far enough to tell.
    Open,
}

#[derive(Default)]
pub struct Outcome {
    pub project: String,
    /// Empty when the project has none.
    pub scenario: String,
    pub checks: Vec<Check>,
    /// What kept the project from being built or from running to its end, and its scripts' errors.
    pub errors: Vec<Diagnostic>,
    /// The first lines that it wrote to standard error, such as an assertion's message.
    pub notes: Vec<String>,
    pub time: Duration,
}

impl Check {
    pub fn has_passed(&self) -> bool {
        matches!(self.verdict, Verdict::Met | Verdict::Updated)
    }
}

impl Outcome {
    pub fn status(&self) -> Status {
        let of_error = |error: &Diagnostic| match Exit::for_code(error.code) {
            Exit::TimedOut => Status::TimedOut,
            Exit::OutOfMemory => Status::OutOfMemory,
            Exit::ScriptFailed => Status::Failed,
            _ => Status::Error,
        };
        let of_check =
            |check: &Check| if check.has_passed() { Status::Passed } else { Status::Failed };
        let all = self.errors.iter().map(of_error).chain(self.checks.iter().map(of_check));
        all.max().unwrap_or(Status::Skipped)
    }

    pub fn passed(&self) -> usize {
        self.checks.iter().filter(|check| check.has_passed()).count()
    }

    /// Why it did not pass: errors, and then the checks that failed, the earliest first.
    pub fn problems(&self) -> Vec<String> {
        let errors = self.errors.iter().map(|error| {
            let text = error.to_string().replace("\nhint: ", ". ");
            text.split_once(": ").map_or(&*text, |(_severity, rest)| rest).to_owned()
        });
        let unmet = self.checks.iter().filter_map(|check| match &check.verdict {
            Verdict::Unmet(unmet) => Some((&check.name, unmet)),
            Verdict::Met | Verdict::Updated | Verdict::Open => None,
        });
        let mut unmet: Vec<_> = unmet.collect();
        unmet.sort_by_key(|(_, unmet)| unmet.frame.unwrap_or(u32::MAX));
        let unmet = unmet.into_iter().map(|(name, Unmet { frame, problem })| match frame {
            Some(frame) => format!("{name}, frame {frame}: {problem}"),
            None => format!("{name}: {problem}"),
        });
        errors.chain(self.notes.iter().cloned()).chain(unmet).collect()
    }
}

/// Each project's outcomes, which stand together.
pub fn by_project(outcomes: &[Outcome]) -> impl Iterator<Item = &[Outcome]> {
    outcomes.chunk_by(|a, b| a.project == b.project)
}

pub fn worst(outcomes: &[Outcome]) -> Status {
    outcomes.iter().map(Outcome::status).max().unwrap_or(Status::Skipped)
}
