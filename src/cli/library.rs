//! `transpile lib`

use std::path::PathBuf;

use anyhow::Result;

use super::{Exit, Reporter, input, write};
use crate::diagnostic::{Code, Diagnostic};
use crate::library;
use crate::output::File;

#[derive(clap::Args)]
pub struct Args {
    /// A JavaScript module, or a .sprite3 of custom blocks
    source: PathBuf,
    /// The file to write [default: named after the source, with .tlib, in the current folder]
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// A library whose blocks the sprite calls; a later one replaces an earlier one
    #[arg(long = "lib", value_name = "FILE")]
    libraries: Vec<PathBuf>,
    /// Overwrite a file that is not a precompiled library
    #[arg(long)]
    force: bool,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let read = |path: &PathBuf| Ok(File::new(path.to_string_lossy(), input::read(path)?));
    let earlier: Vec<File> = args.libraries.iter().map(read).collect::<Result<_>>()?;
    let mut diagnostics = Vec::new();
    let stored = library::precompile(&read(&args.source)?, &earlier, &mut diagnostics);
    let (true, Some(stored)) = (reporter.accept(&diagnostics), stored) else {
        return Ok(Exit::Failed);
    };
    let output = args.output.unwrap_or_else(|| (input::name(&args.source) + ".tlib").into());
    if !args.force && output.is_file() && !library::is_precompiled(&input::read(&output)?) {
        let message = format!("{} exists, and is not a precompiled library", output.display());
        let hint = "Choose another name with -o, or overwrite it with --force.";
        return Err(Diagnostic::error(Code::WouldOverwrite, message).hint(hint).into());
    }
    write::file(&output, &stored)?;
    reporter.status(format_args!("Precompiled {}", output.display()));
    Ok(Exit::Success)
}
