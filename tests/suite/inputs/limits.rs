//! Input past a limit is refused under a cap on memory and time, and large input below it runs.

use std::process::Command;

use serde_json::{Value, json};

use super::files::{assert_refusal, block, edited, overwrite, scratch2_stage, unpacked, zip};
use crate::support::{Assembly, ENGINES, Finished, Sandbox};

/// Three threads reserve 768 MB of this for their stacks, and touch little of it.
const CAPS: &str = "ulimit -d 1200000 && ulimit -t 20";

#[track_caller]
fn assert_refused(project: &[u8], cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("in", project);
    let mut command = sandbox.command(&["build", "in", "-o", "out"]);
    if cfg!(target_os = "linux") {
        let script = format!("{CAPS} && exec \"$0\" build in -o out");
        let program = command.get_program().to_owned();
        command = Command::new("sh");
        command.args(["-c", &script]).arg(program).current_dir(sandbox.path(""));
        command.env("RAYON_NUM_THREADS", "2");
    }
    assert_refusal(&Finished::run(&mut command, ""), cause);
    assert!(!sandbox.path("out").exists());
}

#[test]
#[cfg(target_os = "linux")]
fn a_cap_that_leaves_no_room_for_threads_is_named() {
    let mut command = Command::new("sh");
    let script = "ulimit -v 200000 && exec \"$0\" completions bash";
    command.args(["-c", script, env!("CARGO_BIN_EXE_transpile")]);
    assert_refusal(&Finished::run(&mut command, ""), "raise the memory cap");
}

/// An archive whose one large file declares `size`, and holds a megabyte.
fn declaring(name: &str, size: u32) -> Vec<u8> {
    const HELD: u32 = 1_000_003;
    let mut files = unpacked(&Assembly::new("(sprite Cat)"), "");
    files.retain(|(other, _)| other != name);
    files.push((name.into(), vec![b' '; HELD as usize]));
    let mut archive = zip(&files);
    overwrite(&mut archive, &HELD.to_le_bytes(), &size.to_le_bytes());
    archive
}

#[test]
fn an_archive_that_unpacks_to_too_much() {
    assert_refused(&declaring("big.wav", 3 << 30), "MiB, and the limit is 1024 MiB");
    assert_refused(&declaring("project.json", 900 << 20), "project.json takes 900 MiB");
}

#[test]
fn an_archive_that_understates_its_size() {
    assert_refused(&declaring("project.json", 10), "project.json cannot be unpacked");
}

#[test]
fn one_file_used_too_many_times() {
    let mut assembly = Assembly::new("(sprite Cat)");
    let sound = assembly.add_asset(vec![0; 1 << 20], "wav");
    assembly.project["targets"][1]["sounds"] = json!(vec![sound; 2000]);
    assert_refused(&assembly.to_sb3(), "the costumes and sounds take more than the limit");
}

#[test]
fn a_huge_image() {
    let side = 60_000_u32.to_be_bytes();
    let png =
        [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR".as_slice(), &side, &side, &[8, 6, 0, 0, 0]].concat();
    let mut assembly = Assembly::new("(sprite Cat)");
    assembly.project["targets"][1]["costumes"][0] = assembly.add_asset(png, "png");
    assert_refused(&assembly.to_sb3(), "60000 by 60000 pixels");
}

#[test]
fn a_cycle_among_blocks() {
    let source = "(sprite Cat (script (flag) (say (not _))))";
    let after = edited(source, |cat| block(cat, "looks_say")["next"] = json!("Cat-0"));
    let inside = edited(source, |cat| {
        block(cat, "operator_not")["inputs"]["OPERAND"] = json!([2, "Cat-2"]);
    });
    assert_refused(&after, "\"event_whenflagclicked\" block comes after or inside itself");
    assert_refused(&inside, "\"operator_not\" block comes after or inside itself");
}

/// `source`, with `count` more blocks. `make` gets a block's number and the id of the next one, and
/// `attach` puts the first, whose id is "b0", into the sprite.
fn chain(
    source: &str,
    count: usize,
    make: impl Fn(usize, Value) -> Value,
    attach: impl FnOnce(&mut Value),
) -> Vec<u8> {
    edited(source, |cat| {
        attach(cat);
        for index in 0..count {
            let next = json!((index + 1 < count).then(|| format!("b{}", index + 1)));
            cat["blocks"][format!("b{index}")] = make(index, next);
        }
    })
}

const SAY: &str = "(sprite Cat (var n 0) (script (flag) (say _)))";
const N: [&str; 2] = ["n", "Cat-var-n"];

fn say_first(cat: &mut Value) {
    block(cat, "looks_say")["inputs"]["MESSAGE"] = json!([2, "b0"]);
}

/// The length of `depth` joins, each of a variable and the next.
fn joins(depth: usize) -> Vec<u8> {
    let make = |index, next: Value| {
        let rest = if next.is_null() { json!([1, [10, ""]]) } else { json!([2, next]) };
        match index {
            0 => json!({ "opcode": "operator_length", "inputs": { "STRING": rest } }),
            _ => json!({
                "opcode": "operator_join",
                "inputs": { "STRING1": [2, [12, N[0], N[1]]], "STRING2": rest },
            }),
        }
    };
    chain(SAY, depth + 1, make, say_first)
}

#[test]
fn shared_blocks_that_double_at_each_level() {
    let make = |_, next| json!({ "opcode": "operator_add", "inputs": { "NUM1": [2, next], "NUM2": [2, next] } });
    assert_refused(&chain(SAY, 60, make, say_first), "more than 100000 copies");
}

#[test]
fn nesting_past_the_limit() {
    assert_refused(&joins(5_001), "nested more than 5000 deep");
    let deep = format!("{}0{}", r#"["not","#.repeat(1_000_000), "]".repeat(1_000_000));
    let project = scratch2_stage(json!({ "scripts": [[0, 0, ["DEEP"]]] })).to_string();
    assert_refused(project.replace("\"DEEP\"", &deep).as_bytes(), "nested more than 5000 deep");
}

#[test]
fn json_nested_where_no_block_is() {
    let project = format!(r#"{{"targets": [{{"name": {}"#, "[".repeat(1_000_000));
    assert_refused(project.as_bytes(), "recursion limit");
}

#[track_caller]
fn assert_runs(project: &[u8], said: &str) {
    for engine in ENGINES {
        let trace = Sandbox::new().replay(project, &json!({ "frames": 1 }), &["--engine", engine]);
        assert_eq!(trace.said(), [said], "{engine}");
    }
}

#[test]
fn fifty_thousand_blocks_in_one_script() {
    let make = |_, next: Value| match next {
        Value::Null => {
            json!({ "opcode": "looks_say", "inputs": { "MESSAGE": [2, [12, N[0], N[1]]] } })
        }
        next => json!({
            "opcode": "data_changevariableby",
            "next": next,
            "inputs": { "VALUE": [1, [4, "1"]] },
            "fields": { "VARIABLE": N },
        }),
    };
    let attach = |cat: &mut Value| block(cat, "event_whenflagclicked")["next"] = json!("b0");
    assert_runs(&chain(SAY, 50_001, make, attach), "50000");
}

#[test]
fn a_thousand_nested_joins() {
    assert_runs(&joins(1_000), "1000");
}

#[test]
fn a_thousand_nested_else_ifs() {
    let project = edited("(sprite Cat (var n 0) (script (flag) (set n 999)))", |cat| {
        block(cat, "data_setvariableto")["next"] = json!("if0");
        for index in 0..1_000 {
            let [this, test, say] = ["if", "test", "say"].map(|kind| format!("{kind}{index}"));
            let (next, number) = (format!("if{}", index + 1), json!([1, [10, index]]));
            let inputs =
                json!({ "CONDITION": [2, test], "SUBSTACK": [2, say], "SUBSTACK2": [2, next] });
            cat["blocks"][this] = json!({ "opcode": "control_if_else", "inputs": inputs });
            let inputs = json!({ "OPERAND1": [2, [12, N[0], N[1]]], "OPERAND2": number });
            cat["blocks"][test] = json!({ "opcode": "operator_equals", "inputs": inputs });
            cat["blocks"][say] = json!({ "opcode": "looks_say", "inputs": { "MESSAGE": number } });
        }
    });
    assert_runs(&project, "999");
}

#[test]
fn a_thousand_nested_joins_from_scratch_2() {
    let joins =
        format!("{}\"\"{}", r#"["concatenate:with:","a","#.repeat(1_000), "]".repeat(1_000));
    let stack = json!([["whenGreenFlag"], ["say:", ["stringLength:", "JOINS"]]]);
    let cat = super::files::scratch2_sprite("Cat", json!({ "scripts": [[0, 0, stack]] }));
    let project = scratch2_stage(json!({ "children": [cat] })).to_string();
    assert_runs(project.replace("\"JOINS\"", &joins).as_bytes(), "1000");
}
