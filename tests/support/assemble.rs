//! Writes `NAME.sb3` beside each `NAME.blocks`, and with `--scenario` also `NAME.scenario.json`.
//! With no file it reads the source from standard input and writes the project to standard output.

mod blocks;

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;

#[derive(Parser)]
struct Arguments {
    /// Also write the scenario that the source gives.
    #[arg(long)]
    scenario: bool,
    files: Vec<PathBuf>,
}

fn main() -> io::Result<()> {
    let Arguments { scenario, files } = Arguments::parse();
    if files.is_empty() {
        return io::stdout().write_all(&blocks::assemble(&io::read_to_string(io::stdin())?));
    }
    for file in files {
        let source = fs::read_to_string(&file)?;
        fs::write(file.with_extension("sb3"), blocks::assemble(&source))?;
        if scenario {
            let text = format!("{}\n", blocks::scenario(&source));
            fs::write(file.with_extension("scenario.json"), text)?;
        }
    }
    Ok(())
}
