//! `transpile explain`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;

use super::flags::CompileFlags;
use super::input::{self, Input};
use super::{Exit, Reporter};
use crate::explain;

#[derive(clap::Args)]
pub struct Args {
    /// A project, or a built folder
    project: PathBuf,
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    compile: CompileFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For people
    Text,
    /// For tools
    Json,
    /// The call graph, for Graphviz
    Dot,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let options = args.compile.options()?;
    let (explanation, diagnostics) = match input::load(&args.project)? {
        Input::Project(project) => crate::driver::explain::of_project(&project, &options),
        Input::Built(files) => explain::of_folder(&files),
    };
    let (true, Some(explanation)) = (reporter.accept(&diagnostics), explanation) else {
        return Ok(Exit::Failed);
    };
    let text = match args.format {
        Format::Text => explanation.to_text(),
        Format::Json => serde_json::to_string_pretty(&explanation)? + "\n",
        Format::Dot => explanation.to_dot(),
    };
    std::io::stdout().write_all(text.as_bytes())?;
    Ok(Exit::Success)
}
