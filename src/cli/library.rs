//! `transpile lib`

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Exit, Reporter};

#[derive(clap::Args)]
pub struct Args {
    /// The library's source
    path: PathBuf,
}

pub fn run(args: Args, _reporter: &Reporter) -> Result<Exit> {
    bail!("`lib` is not available yet for {}", args.path.display())
}
