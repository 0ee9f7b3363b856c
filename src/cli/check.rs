//! `transpile check`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Exit, Reporter};

#[derive(clap::Args)]
pub struct Args {
    /// An .sb3 or an edited folder
    path: PathBuf,
}

pub fn run(args: Args, _reporter: &Reporter) -> Result<Exit> {
    bail!("`check` is not available yet for {}", args.path.display())
}
