//! A part of the source imports only from the parts below it. docs/architecture.md says what each is.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::repository;

/// The folders of src/, from the bottom up.
const PARTS: &str = "
    runtime maths threads
    diagnostic output options shapes declarations blocks
    call_graph syntax project
    ir analysis select emit
    media edited library
    link explain slips driver
    grading
    cli web";

#[test]
fn no_import_points_upwards() {
    let parts: Vec<_> = PARTS.split_whitespace().collect();
    let source = repository("src");
    let mut faults = Vec::new();
    for file in built_files(&source) {
        let path = file.strip_prefix(&source).unwrap();
        if ["lib.rs", "main.rs"].map(Path::new).contains(&path) {
            continue;
        }
        let Some(height) = parts.iter().position(|part| path.starts_with(part)) else {
            faults.push(format!("{} is in no part", path.display()));
            continue;
        };
        let depth = path.components().count() - usize::from(path.ends_with("mod.rs"));
        for used in names_from_the_root(&fs::read_to_string(&file).unwrap(), depth) {
            if !parts[..=height].contains(&used.as_str()) {
                faults.push(format!("{} imports {used}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_way_to_write_an_import_is_seen() {
    let code = "use crate::a::X;\nuse crate::{b, c::{Y, Z},\n    d::W,\n};\n\
                // crate::no\nfn f() { super::super::e::g(); super::no(); crate::f!(); }";
    assert_eq!(names_from_the_root(code, 2), ["a", "b", "c", "d", "f", "e"]);
}

/// Unit tests are left out: they are in no build, and drive their part through the whole compiler.
fn built_files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .filter(|path| path.file_stem().unwrap() != "tests")
        .flat_map(|path| if path.is_dir() { built_files(&path) } else { vec![path] })
        .filter(|path| path.extension() == Some("rs".as_ref()))
        .collect()
}

/// The first name of each path that starts at the crate's root, in a module `depth` below it.
fn names_from_the_root(code: &str, depth: usize) -> Vec<String> {
    let code: String = code.lines().filter(|line| !line.trim().starts_with("//")).collect();
    let roots = ["crate::".to_owned(), "super::".repeat(depth)];
    let mut names = Vec::new();
    // A test module within the file reaches the file itself through `super::`.
    let code = code.split("#[cfg(test)]mod tests {").next().unwrap();
    for rest in roots.iter().flat_map(|root| code.split(root.as_str()).skip(1)) {
        let paths = rest.strip_prefix('{').map_or(vec![rest], members);
        let words = paths.iter().map(|path| path.trim_start().split(|c| !is_in_name(c)).next());
        names.extend(words.flatten().filter(|name| !name.is_empty()).map(String::from));
    }
    names
}

/// The text from the start of each member of a group, whose opening brace has been read.
fn members(group: &str) -> Vec<&str> {
    let (mut starts, mut open) = (vec![group], 1);
    for (at, character) in group.char_indices() {
        match character {
            '{' => open += 1,
            '}' if open == 1 => break,
            '}' => open -= 1,
            ',' if open == 1 => starts.push(&group[at + 1..]),
            _ => {}
        }
    }
    starts
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
