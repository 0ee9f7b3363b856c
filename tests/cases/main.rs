//! Replays each recorded case in the folders beside this file, and compares with Scratch's trace.

#[path = "../support/mod.rs"]
mod support;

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
        for source in entries(&folder).filter(|path| path.extension() == Some("blocks".as_ref())) {
            let [topic, case] = [&folder, &source].map(|path| path.file_stem().unwrap().display());
            trials.extend(WAYS.map(|(way, flags)| {
                let source = source.clone();
                Trial::test(format!("{topic}::{case}::{way}"), move || check(&source, flags))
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

fn check(source: &Path, flags: &[&str]) -> Result<(), Failed> {
    let project = assemble(&fs::read_to_string(source)?);
    let scenario = serde_json::from_slice(&fs::read(source.with_extension("scenario.json"))?)?;
    let scratch = Trace::read(&source.with_extension("trace.jsonl.gz"));
    let ours = Sandbox::new().replay(&project, &scenario, flags);
    scratch.first_difference(&ours).map_or(Ok(()), |difference| Err(difference.into()))
}
