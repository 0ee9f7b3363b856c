//! `transpile test --watch`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::{Args, snapshot, test};
use crate::cli::watch::Watcher;
use crate::cli::{Exit, Reporter, input, write};

/// What a project, a scenario or a snapshot can be made of. A log that the command's own output goes
/// to is not among them, or each run would start another.
const ENDINGS: [&str; 17] = [
    "sb3", "sb2", "sb", "sprite3", "zip", "json", "js", "mjs", "tlib", "svg", "png", "jpg", "jpeg",
    "wav", "mp3", "jsonl", "gz",
];

pub fn run(args: &Args, reporter: &Reporter) -> Result<Exit> {
    let mut paths = [&args.projects[..], &args.scenarios, &args.compile.libraries].concat();
    if args.scenarios.is_empty() {
        paths.extend(args.projects.iter().flat_map(|project| scenarios_beside(project)));
    }
    let mut watcher = Watcher::new(&paths)?;
    let named: Vec<_> = paths.iter().map(|path| write::resolve(path)).collect();
    let reports: Vec<_> = args.reports().map(|path| write::resolve(path)).collect();
    let matters = |path: &Path| {
        let is_among = |paths: &[PathBuf]| paths.iter().any(|own| own == path);
        let is_input = is_among(&named) || input::ends_in(path, &ENDINGS) || !path.is_file();
        is_input && !is_among(&reports) && !snapshot::is_leftover(path)
    };
    loop {
        if let Err(error) = test(args, reporter) {
            reporter.failure(&error);
        }
        reporter.status("Watching for changes. Press Ctrl+C to stop.");
        watcher.wait_for(matters);
    }
}

fn scenarios_beside(project: &Path) -> Vec<PathBuf> {
    let start = input::name(project) + ".";
    let is_own = |path: &PathBuf| {
        let name = input::spell(path.file_name().unwrap_or_default());
        name.starts_with(&start) && path.is_file() && input::ends_in(path, &["json", "js"])
    };
    let entries = input::entries(&project.with_file_name(".")).unwrap_or_default();
    entries.into_iter().filter(is_own).collect()
}
