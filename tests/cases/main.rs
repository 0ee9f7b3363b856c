//! Replays each recorded case in the folders beside this file, and compares with Scratch's trace.

#[path = "../support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use libtest_mimic::{Arguments, Failed, Trial};

use support::{Sandbox, Trace, assemble, repository};

const WAYS: [(&str, &[&str]); 3] = [
    ("node", &["--engine", "node"]),
    ("embedded", &["--engine", "embedded"]),
    ("unoptimized", &["--engine", "embedded", "--no-optimize"]),
];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for folder in entries(&repository("tests/cases")).filter(|path| path.is_dir()) {
        let topic = folder.file_name().unwrap().display();
        let names: BTreeSet<_> =
            entries(&folder).map(|path| path.file_prefix().unwrap().to_owned()).collect();
        for name in names {
            trials.extend(WAYS.map(|(way, flags)| {
                let case = folder.join(&name);
                let title = format!("{topic}::{}::{way}", name.display());
                Trial::test(title, move || check(&case, flags))
            }));
        }
    }
    assert!(!trials.is_empty(), "found no cases");
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The cases in `examples` take their source from the repository's examples.
fn source(case: &Path) -> PathBuf {
    let example = case.strip_prefix(repository("tests/cases/examples"));
    example.map_or(case.into(), |name| repository("examples").join(name)).with_extension("blocks")
}

fn check(case: &Path, flags: &[&str]) -> Result<(), Failed> {
    let project = assemble(&fs::read_to_string(source(case))?);
    let scenario = serde_json::from_slice(&fs::read(case.with_extension("scenario.json"))?)?;
    let scratch = Trace::read(&case.with_extension("trace.jsonl.gz"));
    let ours = Sandbox::new().replay(&project, &scenario, flags);
    scratch.first_difference(&ours).map_or(Ok(()), |difference| Err(difference.into()))
}
