//! The report for people, on standard output.

use std::cell::Cell;
use std::io::{self, Write};

use indicatif::ProgressBar;

use crate::cli::Reporter;
use crate::cli::report::{check_printed, count, has_color, printable};
use crate::grading::outcome::{self, Mark, Outcome, Status, Verdict};

const INDENT: &str = "         ";

pub struct People {
    progress: ProgressBar,
    quiet: bool,
    color: bool,
    failure: Cell<Option<io::Error>>,
}

impl People {
    pub fn new(reporter: &Reporter, cases: usize) -> Self {
        let color = has_color(&io::stdout());
        Self {
            progress: reporter.progress(cases),
            quiet: reporter.quiet,
            color,
            failure: Cell::default(),
        }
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
        let own = std::slice::from_ref(outcome);
        let Mark { earned, possible } = outcome::mark(own);
        let mut lines = vec![match status {
            Status::Skipped => format!("{project} has no scenario"),
            _ if outcome::has_points(own) => {
                format!("{project}, {scenario} ({earned} of {possible} points)")
            }
            _ => format!("{project}, {scenario} ({}/{})", outcome.passed(), checks.len()),
        }];
        lines.extend(outcome.log.iter().map(|line| format!("log: {line}")));
        let updated = checks.iter().filter(|check| matches!(check.verdict, Verdict::Updated));
        lines.extend(updated.map(|check| format!("{}: updated", check.criterion.name)));
        lines.extend(if status > Status::Passed { outcome.problems() } else { Vec::new() });
        // Only this report's own words start a line, so a project cannot forge a result.
        let text = printable(&lines.join("\n")).replace('\n', &format!("\n{INDENT}  "));
        self.print(&format!("{}{text}", self.label(status)));
    }

    /// `own` are one project's outcomes.
    pub fn show_coverage(&self, own: &[Outcome]) {
        let lines = match outcome::coverage(own) {
            Some(coverage) => coverage.summary(),
            None if outcome::worst(own) > Status::Unmarked => vec!["no run came to its end".into()],
            None if outcome::worst(own) == Status::Skipped => return,
            None => vec!["only a project of blocks can be measured".into()],
        };
        let text = printable(&format!("{}: {}", own[0].project, lines.join("\n"))).into_owned();
        self.print(&format!("coverage {}", text.replace('\n', &format!("\n{INDENT}  "))));
    }

    fn label(&self, status: Status) -> String {
        let word = format!("{:width$}", status.word(), width = INDENT.len());
        let shade = match status {
            Status::Skipped | Status::Unmarked => 33,
            Status::Passed => 32,
            _ => 31,
        };
        if self.color { format!("\x1b[{shade}m{word}\x1b[0m") } else { word }
    }

    /// Fails if any line of this report could not be written.
    pub fn sum_up(&self, outcomes: &[Outcome]) -> anyhow::Result<()> {
        self.progress.finish_and_clear();
        let statuses: Vec<_> = outcome::by_project(outcomes).map(outcome::worst).collect();
        let tally = |status| statuses.iter().filter(|own| **own == status).count();
        let mut parts = vec![format!("{} passed", tally(Status::Passed))];
        for (status, words) in [
            (Status::Failed, "failed"),
            (Status::Unmarked, "left unmarked by a mistake in the test"),
            (Status::TimedOut, "timed out"),
            (Status::OutOfMemory, "ran out of memory"),
            (Status::Error, "could not run"),
            (Status::Skipped, "skipped"),
        ] {
            parts.extend((tally(status) > 0).then(|| format!("{} {words}", tally(status))));
        }
        self.print(&format!("{}: {}", count(statuses.len(), "project"), parts.join(", ")));
        check_printed(self.failure.take().map_or(Ok(()), Err))
    }

    /// The other reports and the exit code are still wanted when nobody reads this one.
    fn print(&self, line: &str) {
        if let Err(error) = self.progress.suspend(|| writeln!(io::stdout(), "{line}")) {
            self.failure.set(Some(error));
        }
    }
}
