//! `transpile refresh`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::report::count;
use super::{Exit, Reporter, input, write};
use crate::diagnostic::{Diagnostic, Severity};
use crate::js;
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
    let refresh = reporter.while_waiting(message, || js::refresh(&files));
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
    write::in_place(path, &refresh.writes)?;
    // Nothing imports these any more, so the folder is whole with or without them.
    for removal in refresh.removals.iter().map(|removal| path.join(removal)) {
        let context = || format!("cannot remove {}", removal.display());
        std::fs::remove_file(&removal).with_context(context)?;
    }
    let changed = count(refresh.writes.len() + refresh.removals.len(), "file");
    reporter.status(format_args!("Refreshed {} ({changed})", path.display()));
    Ok(Exit::Success)
}

fn read(path: &Path) -> Result<Vec<File>> {
    if path.is_file() || path.is_dir() && !input::is_built(path) {
        let message = format!("{} is not a folder with a project.js", path.display());
        let hint = "`refresh` takes a folder that `transpile build` wrote.";
        return Err(Diagnostic::error("NotAProject", message).hint(hint).into());
    }
    input::read_folder(path)
}
