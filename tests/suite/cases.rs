//! Replays each recorded case in tests/cases, and compares with Scratch's trace.
//! `CASES=recursion` replays only those with that word in their path.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use crate::support::{Sandbox, Trace, assemble, repository};

#[test]
fn in_node() {
    replay_all(&["--engine", "node"]);
}

#[test]
fn in_the_embedded_engine() {
    replay_all(&["--engine", "embedded"]);
}

#[test]
fn with_no_fast_form() {
    replay_all(&["--engine", "embedded", "--no-optimize"]);
}

fn replay_all(flags: &[&str]) {
    let wanted = env::var("CASES").unwrap_or_default();
    let files = entries(&repository("tests/cases")).flat_map(|topic| entries(&topic));
    let cases = files.map(|path| path.with_file_name(path.file_prefix().unwrap()));
    let cases: BTreeSet<_> =
        cases.filter(|case| case.to_string_lossy().contains(&wanted)).collect();
    assert!(!cases.is_empty(), "found no cases");
    let failures: Vec<_> = cases
        .iter()
        .filter_map(|case| Some(format!("{}: {}", case.display(), difference(case, flags)?)))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

/// The cases in `examples` take their source from the repository's examples.
fn source(case: &Path) -> PathBuf {
    let example = case.strip_prefix(repository("tests/cases/examples"));
    example.map_or(case.into(), |name| repository("examples").join(name)).with_extension("blocks")
}

fn difference(case: &Path, flags: &[&str]) -> Option<String> {
    // The harness shows this only on a failure, where it names the case whose run panicked.
    println!("{}", case.display());
    let project = assemble(&fs::read_to_string(source(case)).unwrap());
    let scenario = fs::read(case.with_extension("scenario.json")).unwrap();
    let ours = Sandbox::new().replay(&project, &serde_json::from_slice(&scenario).unwrap(), flags);
    Trace::read(&case.with_extension("trace.jsonl.gz")).first_difference(&ours)
}
