//! `transpile refresh`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::report::count;
use super::{Exit, Reporter, input, write};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::driver::folder;
use crate::output::File;

#[derive(clap::Args)]
pub struct Args {
    /// A built folder
    path: PathBuf,
    /// Write nothing, and fail if something would change
    #[arg(long)]
    check: bool,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let path = &args.path;
    let files = read(path)?;
    let message = format_args!("Refreshing {}", path.display());
    let mut refresh = reporter.while_waiting(message, || folder::refresh(&files));
    input::blame_links(path, &mut refresh.diagnostics);
    if !reporter.accept(&refresh.diagnostics) {
        return Ok(Exit::Failed);
    }
    if refresh.stale.is_empty() {
        reporter.status(format_args!("{} is up to date", path.display()));
        return Ok(Exit::Success);
    }
    if args.check {
        for stale in refresh.stale {
            reporter.show(&Diagnostic { severity: Severity::Error, ..stale });
        }
        return Ok(Exit::Failed);
    }
    write::in_place(path, &files, &refresh.writes, &refresh.removals)?;
    let changed = count(refresh.writes.len() + refresh.removals.len(), "file");
    reporter.status(format_args!("Refreshed {} ({changed})", path.display()));
    Ok(Exit::Success)
}

fn read(path: &Path) -> Result<Vec<File>> {
    if path.is_file() || path.is_dir() && !input::is_built(path) {
        let message = format!("{} is not a folder with a project.js", path.display());
        let hint = "`refresh` takes a folder that `transpile build` wrote.";
        return Err(Diagnostic::error(Code::NotAProject, message).hint(hint).into());
    }
    input::read_folder(path)
}
