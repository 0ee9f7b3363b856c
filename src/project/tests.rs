//! What reading gives that no trace shows. tests/suite/inputs runs the rest from end to end.

use serde_json::{Value as Json, json};

use super::*;
use crate::options::Settings;

fn read_value(project: &Json) -> Project {
    read(project.to_string().as_bytes()).unwrap()
}

fn summary(monitor: &Monitor) -> String {
    let Monitor { opcode, params, sprite, mode, .. } = monitor;
    format!("{opcode} {params:?} {sprite:?} {mode:?}")
}

#[test]
fn only_the_stages_first_ten_variables_are_in_the_cloud() {
    let variables: serde_json::Map<_, _> =
        (0..11).map(|index| (format!("id{index}"), json!(["☁", 0, true]))).collect();
    let project = read_value(&json!({ "targets": [
        { "isStage": true, "variables": variables },
        { "name": "Cat", "variables": { "own": ["☁", 0, true] } },
    ] }));
    let in_cloud = |target: &Target| target.variables.iter().filter(|it| it.cloud).count();
    assert_eq!(project.targets.iter().map(in_cloud).collect::<Vec<_>>(), [10, 0]);
}

#[test]
fn monitors_follow_their_variables() {
    let project = read_value(&json!({
        "targets": [{ "isStage": true, "variables": { "a&b": ["n", 0] }, "lists": { "l": ["new", []] } }],
        "monitors": [
            { "id": "a&b", "opcode": "data_variable", "mode": "slider", "sliderMax": 5 },
            { "id": "l", "opcode": "data_listcontents", "params": { "LIST": "old" } },
            { "id": "gone", "opcode": "data_variable", "params": { "VARIABLE": "gone" } },
            { "id": "x", "opcode": "motion_xposition", "spriteName": "Gone" },
        ],
    }));
    assert_eq!(
        project.monitors.iter().map(summary).collect::<Vec<_>>(),
        [
            r#"data_variable [("VARIABLE", "n")] None Slider { min: 0.0, max: 5.0, whole: true }"#,
            r#"data_listcontents [("LIST", "new")] None List"#,
        ]
    );
    assert_eq!(project.monitors[0].id, project.targets[0].variables[0].id);
}

#[test]
fn scratch_2_watchers_become_monitors() {
    let project = read_value(&json!({
        "objName": "Bühne",
        "variables": [{ "name": "n", "value": 0 }],
        "children": [
            { "target": "Bühne", "cmd": "getVar:", "param": "n", "mode": 2 },
            { "listName": "log", "visible": true },
            { "target": "Cat", "cmd": "costumeIndex", "mode": 1, "visible": true },
            { "objName": "Cat", "lists": [{ "listName": "log" }] },
        ],
    }));
    assert_eq!(
        project.monitors.iter().map(summary).collect::<Vec<_>>(),
        [
            r#"data_variable [("VARIABLE", "n")] None Large"#,
            r#"data_listcontents [("LIST", "log")] Some("Cat") List"#,
            r#"looks_costumenumbername [("NUMBER_NAME", "number")] Some("Cat") Normal"#,
        ]
    );
}

#[test]
fn the_settings_comment_is_read_whole() {
    let line = r#"{"framerate":0,"turbo":true,"width":640,"height":1e9,"hq":true,"runtimeOptions":{"maxClones":50,"miscLimits":false}}"#;
    let comment = json!({ "text": format!("Keep this.\r\n{line} // _twconfig_\r\n") });
    let project =
        read_value(&json!({ "targets": [{ "isStage": true, "comments": { "c": comment } }] }));
    let expected = Settings {
        turbo: Some(true),
        frame_rate: Some(60.0),
        clone_limit: Some(50),
        fencing: None,
        misc_limits: Some(false),
        width: Some(640),
        height: Some(4096),
    };
    assert_eq!(project.settings, expected);
}

#[test]
fn the_hash_is_of_the_json_without_a_byte_order_mark() {
    let json = r#"{"targets":[{"isStage":true}]}"#;
    let fnv = json.bytes().fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    assert_eq!(read(format!("\u{feff}{json}").as_bytes()).unwrap().hash, fnv);
}

#[test]
fn an_input_that_is_null_or_dangles_is_left_out() {
    let inputs = json!({ "A": null, "B": [2, null], "C": [3, "gone", [10, ""]], "D": [1, [4, 7]] });
    let blocks = json!({ "a": { "opcode": "any", "inputs": inputs, "fields": null } });
    let project = read_value(&json!({ "targets": [{ "isStage": true, "blocks": blocks }] }));
    let inputs = format!("{:?}", project.targets[0].blocks[0].inputs);
    assert_eq!(inputs, r#"[("D", Literal(Number(7.0)))]"#);
}
