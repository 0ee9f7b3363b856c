//! `transpile build`

mod plain;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::engine::EngineFlags;
use super::flags::{CompileFlags, PageFlags};
use super::report::count;
use super::watch::Watcher;
use super::write::{self, Overwrite};
use super::{Exit, Reporter, input};
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::compile::read_ahead;
use crate::driver::folder::Host;
use crate::options::Options;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Args {
    /// An .sb3, .sb2, .sprite3, project.json, packaged project, unpacked folder or built folder
    project: PathBuf,
    /// The folder or HTML file to write [default: named after the project, in the current folder]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Write one HTML file that plays offline
    #[arg(long)]
    single_file: bool,
    /// Make the folder an app that can be installed, and played offline
    #[arg(long, conflicts_with = "single_file")]
    pwa: bool,
    /// The app's icon, as an SVG, PNG or JPEG [default: made from the project]
    #[arg(long, value_name = "FILE", requires = "pwa")]
    icon: Option<PathBuf>,
    /// Also write blocks.map.json, which leads from each line of code to its block
    #[arg(long, conflicts_with = "single_file")]
    map: bool,
    /// Leave out the conversions that replays show to be idle. Easier to read, but checked and not
    /// proven. The flags for running apply to these replays
    #[arg(long, conflicts_with = "no_optimize")]
    plain: bool,
    /// Overwrite files that were edited, or that `transpile` did not write
    #[arg(long)]
    force: bool,
    /// Build again whenever the project or a library changes
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    compile: CompileFlags,
    #[command(flatten)]
    page: PageFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

pub fn run(args: Args, reporter: &Reporter) -> Result<Exit> {
    let output = output_path(&args);
    check_usage(&args, &output)?;
    if !args.watch {
        return build(&args, &output, reporter);
    }
    let mut watcher =
        Watcher::new([&args.project].into_iter().chain(&args.compile.libraries).chain(&args.icon))?;
    loop {
        if let Err(error) = build(&args, &output, reporter) {
            reporter.failure(&error);
        }
        reporter.status(format_args!("Watching {}", args.project.display()));
        watcher.wait();
    }
}

fn output_path(args: &Args) -> PathBuf {
    let name = input::name(&args.project) + if args.single_file { ".html" } else { "" };
    let is_folder =
        |path: &Path| path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
    match &args.output {
        Some(folder) if args.single_file && is_folder(folder) => folder.join(name),
        Some(path) => path.clone(),
        None => name.into(),
    }
}

fn check_usage(args: &Args, output: &Path) -> Result<(), Diagnostic> {
    let refuse = |message: &str, hint| Err(Diagnostic::error(Code::Usage, message).hint(hint));
    let is_built = input::is_built(&args.project);
    if is_built && args.page != PageFlags::default() {
        let hint = "Give them when building the folder, or edit its project.js and index.html.";
        return refuse(
            "a built folder has its own page and settings, which flags cannot change",
            hint,
        );
    }
    if !args.single_file && input::ends_in(output, &["html", "htm"]) {
        return refuse("the output is a folder, and is named like a page", "Add --single-file.");
    }
    let (project, resolved) = (args.project.canonicalize(), write::resolve(output));
    if project.is_ok_and(|project| resolved.starts_with(project)) {
        let place = if args.project.is_dir() { "be in" } else { "replace" };
        let message = format!("the output {} would {place} the project itself", output.display());
        let hint = match is_built && !args.single_file {
            true => "Use `transpile refresh` to update it in place, or choose another with -o.",
            false => "Choose another place with -o.",
        };
        return refuse(&message, hint);
    }
    Ok(())
}

fn build(args: &Args, path: &Path, reporter: &Reporter) -> Result<Exit> {
    let message = format_args!("Building {}", args.project.display());
    let output = reporter.while_waiting(message, || compile(args, reporter))?;
    if !reporter.accept(&output.diagnostics) {
        return Ok(Exit::Failed);
    }
    let overwrite = if args.force { Overwrite::Anything } else { Overwrite::Ours };
    let size = if args.single_file {
        let page = &output.files[0].bytes;
        write::page(path, page, overwrite)?;
        format!("{} KB", page.len().div_ceil(1000))
    } else {
        let message = format_args!("Writing {}", path.display());
        let notes = reporter
            .while_waiting(message, || write::folder(path, &output.files, overwrite, reporter));
        if !reporter.accept(&notes?) {
            return Ok(Exit::Failed);
        }
        count(output.files.len(), "file")
    };
    reporter.status(format_args!("Built {} ({size})", path.display()));
    Ok(Exit::Success)
}

fn compile(args: &Args, reporter: &Reporter) -> Result<Output> {
    let options = Options { map: args.map, ..args.compile.options()? };
    let options = args.page.apply(options, &input::name(&args.project));
    let mut output = match args.plain {
        true => plain::compile(&args.project, &options, &args.engine, reporter)?,
        false => {
            let host = Host::of_build(args.single_file, args.pwa);
            rayon::join(|| input::compile(&args.project, &options, host), read_ahead).0?
        }
    };
    if args.single_file && !output.has_errors() {
        match crate::link::single_file(&output.files) {
            Ok(page) => output.files = vec![page],
            Err(error) => output.diagnostics.push(error),
        }
    }
    if args.pwa && !output.has_errors() {
        let icon = args.icon.as_deref().map(input::read).transpose()?;
        output.diagnostics.extend(crate::link::pwa::add(&mut output.files, icon.as_deref()).err());
    }
    Ok(output)
}
