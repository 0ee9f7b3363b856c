//! `transpile test`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Exit, Reporter};

#[derive(clap::Args)]
pub struct Args {
    /// A project, or a built folder
    path: PathBuf,
}

pub fn run(args: Args, _reporter: &Reporter) -> Result<Exit> {
    bail!("`test` is not available yet for {}", args.path.display())
}
