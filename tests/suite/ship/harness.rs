//! Other tests are only as good as the assembler and the comparison of traces.

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use crate::support::{Assembly, Trace};

fn sprite(source: &str) -> Value {
    Assembly::new(&format!("(sprite S {source})")).project["targets"][1].take()
}

fn difference(expected: Value, actual: Value) -> Option<String> {
    let trace = |line: Value| {
        let first =
            json!({ "frame": 0, "targets": [{ "name": "S", "x": "0", "vars": { "n": "0" } }] });
        Trace::parse(&format!("{first}\n{line}"))
    };
    trace(expected).first_difference(&trace(actual))
}

fn variable(value: &str) -> Value {
    json!({ "frame": 3, "targets": [{ "name": "S", "vars": { "n": value } }] })
}

#[test]
fn the_generic_form_makes_the_same_blocks_as_a_word() {
    let generic = "(block control_if ?CONDITION (mouse-down) *SUBSTACK (do
        (block data_changevariableby @VARIABLE n #VALUE 1)
        (block motion_goto TO/motion_goto_menu/TO \"_mouse_\")))";
    let words = "(if (mouse-down) (change n 1) (go-to \"_mouse_\"))";
    let [generic, words] =
        [generic, words].map(|body| sprite(&format!("(var n) (script (flag) {body})")));
    assert_eq!(generic, words);
}

#[test]
fn a_comment_and_its_block_point_at_each_other() {
    let sprite = sprite(r#"(script (flag) (comment "why" (show))) (comment "alone")"#);
    let comment = &sprite["comments"][sprite["blocks"]["S-1"]["comment"].as_str().unwrap()];
    assert_eq!((&comment["text"], &comment["blockId"]), (&json!("why"), &json!("S-1")));
    assert_eq!(sprite["comments"]["S-comment-1"]["blockId"], Value::Null);
}

#[test]
fn a_call_inside_an_input_is_a_custom_reporter() {
    let sprite =
        sprite("(script (flag) (call f) (if (call f) (say (call f)))) (define (f) (return 1))");
    let blocks = sprite["blocks"].as_object().unwrap().values();
    let calls = blocks.filter(|block| block["opcode"] == "procedures_call");
    let marks: Value = calls.map(|call| call["mutation"]["return"].clone()).collect();
    assert_eq!(marks, json!([null, "2", "1"]));
}

#[test]
fn only_computed_fractions_may_differ_and_only_in_their_last_digits() {
    assert_eq!(difference(variable("0.3"), variable("0.30000000000000004")), None);
    for (a, b) in [("0.3", "0.3000001"), ("0.3", "0.30"), ("1e+21", "1.0000000000000001e+21")] {
        let message = format!(r#"frame 3: S: variable "n": expected "{a}", got "{b}""#);
        assert_eq!(difference(variable(a), variable(b)), Some(message));
    }
}

#[test]
fn a_late_change_an_extra_clone_and_an_extra_bubble_are_differences() {
    let mut late = variable("1");
    late["frame"] = json!(4);
    let clone = json!({ "frame": 3, "targets": [{ "name": "S", "clone": 1 }] });
    let bubble = json!({ "frame": 3, "said": [["S", "hi"]] });
    for (expected, actual, message) in [
        (variable("1"), late, r#"frame 3: S: variable "n": expected "1", got "0""#),
        (variable("0"), clone, "frame 3: S (clone 1) should not exist"),
        (variable("0"), bubble, r#"frame 3: said, item 1: expected null, got ["S","hi"]"#),
    ] {
        assert_eq!(difference(expected, actual).as_deref(), Some(message));
    }
}
