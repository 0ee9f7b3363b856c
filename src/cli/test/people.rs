//! The report for people, on standard output.

use std::io::{self, Write};

use indicatif::ProgressBar;

use super::outcome::{self, Outcome, Status, Verdict};
use crate::cli::Reporter;
use crate::cli::report::{count, has_color, printable};

const INDENT: &str = "         ";

pub struct People {
    progress: ProgressBar,
    quiet: bool,
    color: bool,
}

impl People {
    pub fn new(reporter: &Reporter, cases: usize) -> Self {
        let color = has_color(&io::stdout());
        Self { progress: reporter.progress(cases), quiet: reporter.quiet, color }
    }

    pub fn count_one(&self) {
        self.progress.inc(1);
    }

    pub fn show(&self, outcome: &Outcome) {
        let status = outcome.status();
        if self.quiet && status <= Status::Passed {
            return;
        }
        let Outcome { project, scenario, checks, .. } = outcome;
        let mut lines = vec![match status {
            Status::Skipped => format!("{project} has no scenario"),
            _ => format!("{project}, {scenario} ({}/{})", outcome.passed(), checks.len()),
        }];
        let updated = checks.iter().filter(|check| matches!(check.verdict, Verdict::Updated));
        lines.extend(updated.map(|check| format!("{}: updated", check.name)));
        lines.extend(if status > Status::Passed { outcome.problems() } else { Vec::new() });
        // Only this report's own words start a line, so a project cannot forge a result.
        let text = printable(&lines.join("\n")).replace('\n', &format!("\n{INDENT}  "));
        self.print(&format!("{}{text}", self.label(status)));
    }

    fn label(&self, status: Status) -> String {
        let word = format!("{:width$}", status.word(), width = INDENT.len());
        let shade = match status {
            Status::Skipped => 33,
            Status::Passed => 32,
            _ => 31,
        };
        if self.color { format!("\x1b[{shade}m{word}\x1b[0m") } else { word }
    }

    pub fn sum_up(&self, outcomes: &[Outcome]) {
        self.progress.finish_and_clear();
        let statuses: Vec<_> = outcome::by_project(outcomes).map(outcome::worst).collect();
        let tally = |status| statuses.iter().filter(|own| **own == status).count();
        let mut parts = vec![format!("{} passed", tally(Status::Passed))];
        for (status, words) in [
            (Status::Failed, "failed"),
            (Status::TimedOut, "timed out"),
            (Status::OutOfMemory, "ran out of memory"),
            (Status::Error, "could not run"),
            (Status::Skipped, "skipped"),
        ] {
            parts.extend((tally(status) > 0).then(|| format!("{} {words}", tally(status))));
        }
        self.print(&format!("{}: {}", count(statuses.len(), "project"), parts.join(", ")));
    }

    /// The other reports and the exit code are still wanted when nobody reads this one.
    fn print(&self, line: &str) {
        self.progress.suspend(|| drop(writeln!(io::stdout(), "{line}")));
    }
}
