//! Scratch 2 projects. Each expected value is what Scratch 3 does after importing the same file.

use serde_json::{Value, json};

use super::files::{SQUARE, assert_says, build, replay, sb2, scratch2_sprite, scratch2_stage, zip};

fn scripts(stacks: Value) -> Value {
    let stacks = stacks.as_array().unwrap().iter().map(|stack| json!([0, 0, stack]));
    stacks.collect()
}

fn cat(stacks: Value) -> Vec<u8> {
    let cat = scratch2_sprite("Cat", json!({ "scripts": scripts(stacks) }));
    sb2(&scratch2_stage(json!({ "children": [cat] })))
}

#[test]
fn branches_and_reporters_nest() {
    let project = cat(json!([[
        ["whenGreenFlag"],
        [
            "doRepeat",
            2,
            [
                [
                    "doIfElse",
                    ["<", ["xpos"], 1],
                    [["say:", "left"]],
                    [["say:", ["*", ["xpos"], 2]]]
                ],
                ["forward:", 5]
            ]
        ],
        ["doIf", false, null],
        ["say:", ["timeAndDate", "day of week"]],
    ]]));
    assert_says(&project, &["left", "10", "2"]);
}

#[test]
fn custom_blocks_take_their_arguments_from_the_label() {
    let label = r"show %n 100\%n %s if %b";
    let project = cat(json!([
        [["whenGreenFlag"], ["call", label, 1, "a", ["=", 1, 1]], ["call", label, 2, "b", false]],
        [
            ["procDef", label, ["n", "s", "b"], [1, "", false], true],
            ["doIf", ["getParam", "b", "r"], [["say:", ["getParam", "n", "r"]]]],
            ["say:", ["concatenate:with:", ["getParam", "s", "r"], ["getParam", "b", "b"]]],
        ],
    ]));
    assert_says(&project, &["1", "atrue", "bfalse"]);
}

#[test]
fn unknown_blocks_are_left_out_with_a_warning() {
    let project =
        cat(json!([[["whenGreenFlag"], ["Robot.dance", 3], ["say:", ["+", ["Robot.speed"], 1]],]]));
    assert_says(&project, &["11"]);
    let warnings = build(&project).1.success().stderr;
    assert!(warnings.contains("Robot.dance") && warnings.contains("Robot.speed"), "{warnings}");
}

#[test]
fn messages_are_in_lower_case_and_the_empty_one_gets_a_name() {
    let project = cat(json!([
        [
            ["whenGreenFlag"],
            ["doBroadcastAndWait", "GO"],
            ["doBroadcastAndWait", "message1"],
            ["doBroadcastAndWait", ["concatenate:with:", "message", 2]],
        ],
        [["whenIReceive", "Go"], ["say:", "go"]],
        [["whenIReceive", ""], ["say:", "empty"]],
    ]));
    assert_says(&project, &["go", "empty"]);
}

#[test]
fn a_name_means_the_sprites_own_variable_then_the_stages_then_a_new_global() {
    let changes = ["own", "global", "new"].map(|name| json!(["changeVar:by:", name, 1]));
    let stack = [&[json!(["whenGreenFlag"])], changes.as_slice()].concat();
    let variable = |name, value| json!({ "name": name, "value": value });
    let cat = json!({ "variables": [variable("own", 10)], "scripts": scripts(json!([stack])) });
    let stage = scratch2_stage(json!({
        "variables": [variable("own", 20), variable("global", 0), variable("global", 30)],
        "lists": [{ "listName": "log", "contents": [1, "a"] }],
        "children": [scratch2_sprite("Cat", cat)],
    }));
    let end = replay(&sb2(&stage)).end();
    assert_eq!(end.variable("Cat", "own"), "11");
    assert_eq!(["own", "global", "new"].map(|it| end.variable("Stage", it)), ["20", "31", "1"]);
    assert_eq!(end.list("Stage", "log"), ["1", "a"]);
}

#[test]
fn children_are_in_layer_order_and_the_stage_is_always_called_stage() {
    let hello = json!([[["whenGreenFlag"], ["say:", ["getAttribute:of:", "n", "Stage"]]]]);
    let back = json!({ "indexInLibrary": 2, "scale": 0.5, "direction": 270 });
    let front = json!({ "indexInLibrary": 1, "scripts": scripts(hello) });
    let watcher = json!({ "target": "Bühne", "cmd": "getVar:", "param": "n", "visible": true });
    let trace = replay(&sb2(&scratch2_stage(json!({
        "objName": "Bühne",
        "variables": [{ "name": "n", "value": 7 }],
        "children": [scratch2_sprite("Back", back), watcher, scratch2_sprite("Front", front)],
    }))));
    let start = trace.at(0);
    assert_eq!([start.field("Back", "layer"), start.field("Front", "layer")], [1, 2]);
    assert_eq!([start.field("Back", "size"), start.field("Back", "direction")], ["50", "-90"]);
    assert_eq!(trace.said(), ["7"]);
}

#[test]
fn colours_are_numbers() {
    let sees = |colour: i32| json!(["say:", ["touchingColor:", colour]]);
    let project = cat(json!([[["whenGreenFlag"], ["xpos:", 99], sees(-1), sees(0xff_0000)]]));
    assert_says(&project, &["true", "false"]);
}

#[test]
fn a_comment_stays_with_the_block_at_its_position() {
    let stack = json!([["whenGreenFlag"], ["forward:", ["+", ["xpos"], 2]], ["turnRight:", 15]]);
    let cat = json!({
        "scripts": scripts(json!([stack])),
        "scriptComments": [[0, 0, 9, 9, true, 4, "Veer."]],
    });
    let stage = scratch2_stage(json!({ "children": [scratch2_sprite("Cat", cat)] }));
    let module = build(&sb2(&stage)).0.read("out/Cat.js");
    let after = module.lines().skip_while(|line| !line.contains("// Veer.")).nth(1);
    assert!(after.is_some_and(|line| line.contains("15")), "{module}");
}

#[test]
fn a_sprite_saved_alone_runs_on_a_blank_stage() {
    let hello = scripts(json!([[["whenGreenFlag"], ["say:", "hi"]]]));
    let sprite = scratch2_sprite("Cat", json!({ "scripts": hello })).to_string();
    assert_eq!(replay(&zip(&[("sprite.json", &*sprite), ("0.svg", SQUARE)])).said(), ["hi"]);
}
