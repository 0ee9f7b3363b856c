//! Committed files that are made from other committed files.

use std::fs;
use std::io::{Cursor, Read};
use std::process::Command;

use crate::support::{Finished, assemble, repository};

#[test]
fn the_wasm_is_built_from_the_present_sources() {
    let script = repository("src/runtime/build-wasm.mjs");
    Finished::run(Command::new("node").arg(script).arg("--check"), "").success();
}

#[test]
fn each_example_is_assembled_from_its_source() {
    for (projects, sources) in [
        ("examples", "examples"),
        ("examples/grading/boat", "examples/grading/sources/boat"),
        ("examples/grading/catch", "examples/grading/sources/catch"),
    ] {
        check_assembled(projects, sources);
    }
}

fn check_assembled(projects: &str, sources: &str) {
    let paths = fs::read_dir(repository(projects)).unwrap().map(|entry| entry.unwrap().path());
    let projects: Vec<_> = paths.filter(|path| path.extension() == Some("sb3".as_ref())).collect();
    assert!(projects.len() >= 3);
    for project in projects {
        let source =
            repository(sources).join(project.file_name().unwrap()).with_extension("blocks");
        let assembled = assemble(&fs::read_to_string(&source).unwrap());
        assert!(
            contents(assembled) == contents(fs::read(&project).unwrap()),
            "run: cargo run --release --example assemble < {} > {}",
            source.display(),
            project.display()
        );
    }
}

/// An archive's files, which unlike its bytes do not depend on the compressor's version.
fn contents(archive: Vec<u8>) -> Vec<Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let count = archive.len();
    let read = |index| {
        let mut file = archive.by_index(index).unwrap();
        let mut bytes = file.name_raw().to_vec();
        file.read_to_end(&mut bytes).unwrap();
        bytes
    };
    (0..count).map(read).collect()
}
