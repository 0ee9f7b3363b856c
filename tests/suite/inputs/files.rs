//! Makes the files that the tests feed in, and runs them.

use std::io::{Cursor, Write};

use serde_json::{Value, json};
use zip::write::SimpleFileOptions;

use crate::support::{Assembly, Finished, Sandbox, Trace};

pub const SQUARE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"><rect width="40" height="40"/></svg>"#;

pub fn zip(files: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        archive.write_all(bytes.as_ref()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// Overwrites each `old` in `bytes` with `new`, which is as long.
pub fn overwrite(bytes: &mut [u8], old: &[u8], new: &[u8]) {
    while let Some(at) = bytes.windows(old.len()).position(|window| window == old) {
        bytes[at..at + old.len()].copy_from_slice(new);
    }
}

/// The project's files, with `folder` before each name.
pub fn unpacked(assembly: &Assembly, folder: &str) -> Vec<(String, Vec<u8>)> {
    let project = ("project.json".to_owned(), assembly.project.to_string().into_bytes());
    let files = [project].into_iter().chain(assembly.assets.clone());
    files.map(|(name, bytes)| (format!("{folder}{name}"), bytes)).collect()
}

/// The project that `source` describes, with a change to its first sprite's JSON.
pub fn edited(source: &str, edit: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut assembly = Assembly::new(source);
    edit(&mut assembly.project["targets"][1]);
    assembly.to_sb3()
}

/// A target's first block with this opcode.
pub fn block<'a>(target: &'a mut Value, opcode: &str) -> &'a mut Value {
    let mut blocks = target["blocks"].as_object_mut().unwrap().values_mut();
    blocks.find(|block| block["opcode"] == opcode).expect(opcode)
}

fn merged(mut base: Value, fields: Value) -> Value {
    base.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    base
}

fn scratch2_costumes() -> Value {
    json!([{
        "costumeName": "square",
        "baseLayerID": 0,
        "baseLayerMD5": "0123456789abcdef0123456789abcdef.svg",
        "bitmapResolution": 1,
        "rotationCenterX": 20,
        "rotationCenterY": 20,
    }])
}

pub fn scratch2_sprite(name: &str, fields: Value) -> Value {
    let sprite = json!({
        "objName": name,
        "costumes": scratch2_costumes(),
        "currentCostumeIndex": 0,
        "scratchX": 0,
    });
    merged(sprite, fields)
}

pub fn scratch2_stage(fields: Value) -> Value {
    let stage = json!({
        "objName": "Stage",
        "costumes": scratch2_costumes(),
        "currentCostumeIndex": 0,
        "penLayerMD5": "0123456789abcdef0123456789abcdef.png",
        "tempoBPM": 60,
        "children": [],
    });
    merged(stage, fields)
}

pub fn sb2(stage: &Value) -> Vec<u8> {
    zip(&[("project.json", stage.to_string()), ("0.svg", SQUARE.into())])
}

#[track_caller]
pub fn replay(project: &[u8]) -> Trace {
    Sandbox::new().replay(project, &json!({ "frames": 10, "seed": 1 }), &["--engine", "embedded"])
}

#[track_caller]
pub fn assert_says(project: &[u8], expected: &[&str]) {
    assert_eq!(replay(project).said(), expected);
}

pub fn build(project: &[u8]) -> (Sandbox, Finished) {
    let sandbox = Sandbox::new();
    let finished = sandbox.write("in", project).transpile(&["build", "in", "-o", "out"]);
    (sandbox, finished)
}

#[track_caller]
pub fn assert_refusal(finished: &Finished, cause: &str) {
    assert!(finished.code == Some(1) && finished.stderr.contains(cause), "{finished:?}");
}
