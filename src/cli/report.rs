//! What the command line tells its user. All of it goes to standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};

use super::Exit;
use crate::diagnostic::{Code, Diagnostic, Label};
pub(super) use crate::diagnostic::{count, printable};

/// Work that is over sooner shows no progress.
const PATIENCE: Duration = Duration::from_secs(1);

#[derive(clap::Args, Clone, Default)]
#[command(next_help_heading = "Messages")]
pub struct Reporter {
    /// Print only warnings and errors
    #[arg(long, short, global = true)]
    pub quiet: bool,
    /// How to print warnings and errors
    #[arg(long, global = true, value_enum, default_value_t, value_name = "FORMAT")]
    diagnostics: Format,
    /// Fail on a warning as on an error
    #[arg(long, global = true)]
    deny_warnings: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default, PartialEq)]
enum Format {
    /// For people
    #[default]
    Text,
    /// One JSON object a line
    Json,
}

impl Reporter {
    /// Prints the diagnostics, and says whether the command may go on.
    #[must_use]
    pub fn accept(&self, diagnostics: &[Diagnostic]) -> bool {
        diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
        let is_refused = self.refusals(diagnostics).next().is_some();
        if is_refused && !diagnostics.iter().any(Diagnostic::is_error) {
            let message = "there are warnings, and --deny-warnings is set";
            self.show(&Diagnostic::error(Code::WarningsDenied, message));
        }
        !is_refused
    }

    /// The diagnostics that keep a command from going on.
    pub fn refusals<'a>(&self, all: &'a [Diagnostic]) -> impl Iterator<Item = &'a Diagnostic> {
        all.iter().filter(|diagnostic| self.deny_warnings || diagnostic.is_error())
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        match self.diagnostics {
            Format::Json => say(serde_json::json!(diagnostic)),
            Format::Text if has_color(&io::stderr()) => say(render_with(diagnostic, true)),
            Format::Text => say(render(diagnostic)),
        }
    }

    /// Prints the error that ended a command.
    pub fn failure(&self, error: &anyhow::Error) -> Exit {
        // A reader that has had enough, such as `head`, is no failure.
        let cause = error.downcast_ref::<io::Error>();
        if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
            return Exit::Success;
        }
        let diagnostic = to_diagnostic(error);
        self.show(&diagnostic);
        Exit::for_code(diagnostic.kind)
    }

    /// A line about what has been done.
    pub fn status(&self, line: impl Display) {
        if self.is_chatty() {
            say(printable(&line.to_string()));
        }
    }

    fn is_chatty(&self) -> bool {
        !self.quiet && self.diagnostics == Format::Text
    }

    /// Shows a spinner on a terminal if `work` takes over a second.
    pub fn while_waiting<T>(&self, message: impl Display, work: impl FnOnce() -> T) -> T {
        if !self.is_chatty() || !io::stderr().is_terminal() {
            return work();
        }
        let message = printable(&message.to_string()).into_owned();
        std::thread::scope(|scope| {
            let (_working, ended) = mpsc::channel::<()>();
            scope.spawn(move || {
                let spinner =
                    ProgressBar::new_spinner().with_style(style("{spinner} {msg} ({elapsed})"));
                let mut pause = PATIENCE;
                while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    spinner.set_message(message.clone());
                    spinner.tick();
                    pause = PATIENCE / 10;
                }
                spinner.finish_and_clear();
            });
            work()
        })
    }

    /// A bar for `length` steps, drawn only on a terminal.
    pub fn progress(&self, length: usize) -> ProgressBar {
        if !self.is_chatty() {
            return ProgressBar::hidden();
        }
        let style = style("{bar:30} {pos}/{len} ({elapsed})");
        let bar = ProgressBar::new(length as u64).with_style(style);
        bar.enable_steady_tick(PATIENCE / 4);
        bar
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is well formed")
}

/// With standard error closed there is nobody left to tell.
fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Fails if standard output could not be written, unless its reader had just had enough.
pub fn check_printed(result: io::Result<()>) -> anyhow::Result<()> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            anyhow::bail!("cannot write to standard output: {error}")
        }
        _ => Ok(()),
    }
}

pub fn has_color(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// The error's own diagnostic, or one that tells its chain of causes.
pub fn to_diagnostic(error: &anyhow::Error) -> Diagnostic {
    let own = error.downcast_ref::<Diagnostic>().cloned();
    own.unwrap_or_else(|| Diagnostic::error(Code::Io, format!("{error:#}")))
}

/// A diagnostic as plain text, with a code frame for each place that it names.
pub fn render(diagnostic: &Diagnostic) -> String {
    render_with(diagnostic, false)
}

fn render_with(diagnostic: &Diagnostic, color: bool) -> String {
    if diagnostic.labels.is_empty() {
        let text = printable(&diagnostic.to_string()).into_owned();
        let shade = if diagnostic.is_error() { 31 } else { 33 };
        return match text.split_once(':') {
            Some((level, rest)) if color => format!("\x1b[1;{shade}m{level}\x1b[0m:{rest}"),
            _ => text,
        };
    }
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let frames = diagnostic.labels.iter().enumerate().map(|(index, label)| {
        let Label { file, line, column, length, source, message } = label;
        let offset = |at: usize| source.char_indices().nth(at).map_or(source.len(), |(at, _)| at);
        let start = column.saturating_sub(1);
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        let mark = kind.span(offset(start)..offset(start + length)).label(message);
        Snippet::source(source).path(file).line_start(*line).annotation(mark)
    });
    let hint = diagnostic.hint.iter().map(|hint| Level::HELP.with_name("hint").message(hint));
    let group = level.primary_title(diagnostic.title()).elements(frames).elements(hint);
    if color { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}
