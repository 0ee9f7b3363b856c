//! `transpile check`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use super::flags::CompileFlags;
use super::input::{self, Input};
use super::report::{count, to_diagnostic};
use super::{Exit, Reporter};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::folder;

#[derive(clap::Args)]
pub struct Args {
    /// A project to look for slips in, or an edited folder
    path: PathBuf,
    /// How to report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    #[command(flatten)]
    compile: CompileFlags,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum Format {
    /// With code frames, on standard error
    #[default]
    Text,
    /// One JSON array, on standard output
    Json,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let message = format_args!("Checking {}", args.path.display());
    let diagnostics = reporter.while_waiting(message, || check(&args));
    let diagnostics = diagnostics.unwrap_or_else(|error| vec![to_diagnostic(&error)]);
    let passes = match args.format {
        Format::Text => reporter.accept(&diagnostics),
        Format::Json => {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&diagnostics)?)?;
            return Ok(reporter
                .refusals(&diagnostics)
                .next()
                .map_or(Exit::Success, |_| Exit::Failed));
        }
    };
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let (errors, warnings) = (count(errors, "error"), count(diagnostics.len() - errors, "warning"));
    reporter.status(format_args!("Checked {} ({errors}, {warnings})", args.path.display()));
    Ok(if passes { Exit::Success } else { Exit::Failed })
}

fn check(args: &Args) -> Result<Vec<Diagnostic>> {
    Ok(match input::load(&args.path)? {
        Input::Project(project) => crate::driver::check::check(&project, &args.compile.options()?),
        Input::Built(files) => {
            let mut diagnostics = folder::check(&files);
            input::blame_links(&args.path, &mut diagnostics);
            if args.compile != CompileFlags::default() {
                let message =
                    "the flags for compiling are for blocks, and do nothing to JavaScript";
                diagnostics.push(Diagnostic::warning(Code::IgnoredFlag, message));
            }
            diagnostics
        }
    })
}
