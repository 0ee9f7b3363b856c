//! What real files hold that no editor would write. Each expected value is Scratch's own, except
//! where a comment says otherwise.

use serde_json::{Value, json};

use super::files::{assert_says, block, build, edited, replay};
use crate::support::{Assembly, Sandbox, assemble};

const GREET: &str = r#"(sprite Cat
    (define (greet a b) (say (join a b)))
    (script (flag) (call greet "x" "y")))"#;

fn signature(sprite: &mut Value) -> &mut Value {
    &mut block(sprite, "procedures_prototype")["mutation"]
}

#[test]
fn defaults_of_the_wrong_length_go_by_position() {
    for (defaults, said) in [(r#"["1","2","3"]"#, "12"), (r#"["1"]"#, "1undefined")] {
        let project = edited(GREET, |cat| {
            signature(cat)["argumentdefaults"] = json!(defaults);
            block(cat, "procedures_call")["inputs"] = json!({});
        });
        assert_says(&project, &[said]);
    }
}

#[test]
fn warp_is_a_boolean_or_its_text() {
    let source = "(sprite Cat (define (walk) (repeat 3 (change-x 1))) (script (flag) (call walk)))";
    for (warp, x) in [(json!(true), "3"), (json!("true"), "3"), (json!("null"), "1")] {
        let trace = replay(&edited(source, |cat| signature(cat)["warp"] = warp));
        assert_eq!(trace.at(1).field("Cat", "x"), x);
    }
}

#[test]
fn a_proccode_may_hold_number_slots() {
    let project = edited(GREET, |cat| {
        signature(cat)["proccode"] = json!("greet %n %n");
        block(cat, "procedures_call")["mutation"]["proccode"] = json!("greet %n %n");
    });
    assert_says(&project, &["xy"]);
}

#[test]
fn of_two_arguments_with_one_name_the_later_counts() {
    let project = edited(GREET, |cat| signature(cat)["argumentnames"] = json!(r#"["a","a"]"#));
    assert_says(&project, &["y0"]);
}

#[test]
fn of_two_definitions_the_earlier_counts() {
    let source = r#"(sprite Cat
        (define (f) (say "first")) (define (f) (say "second")) (script (flag) (call f)))"#;
    assert_says(&assemble(source), &["first"]);
}

#[test]
fn a_null_input_is_undefined() {
    let project = edited(r#"(sprite Cat (script (flag) (say (join "a" "b"))))"#, |cat| {
        block(cat, "operator_join")["inputs"]["STRING2"] = json!([1, null]);
    });
    assert_says(&project, &["aundefined"]);
}

/// Scratch throws on the missing `parent`.
#[test]
fn a_block_needs_only_the_keys_that_it_uses() {
    let project = edited("(sprite Cat)", |cat| {
        cat["blocks"] = json!({
            "a": { "opcode": "event_whenflagclicked", "topLevel": true, "next": "b" },
            "b": { "opcode": "looks_say", "inputs": { "MESSAGE": [1, [10, "hi"]] } },
        });
    });
    assert_says(&project, &["hi"]);
}

#[test]
fn loose_shadows_and_primitives_do_nothing() {
    let source = r#"(sprite Cat (var n 1) (script (flag) (say "shadow")) (script (flag) (say n)))"#;
    let project = edited(source, |cat| {
        block(cat, "event_whenflagclicked")["shadow"] = json!(true);
        cat["blocks"]["loose"] = json!([12, "n", "Cat-var-n", 0, 0]);
        cat["blocks"]["lost"] = json!([13, "made", "unknown"]);
    });
    assert_says(&project, &["1"]);
    assert!(replay(&project).end().list("Stage", "made").is_empty());
}

#[test]
fn a_dangling_link_ends_its_stack() {
    let project = edited(r#"(sprite Cat (script (flag) (say "a") (say "b")))"#, |cat| {
        block(cat, "looks_say")["next"] = json!("gone");
    });
    assert_says(&project, &["a"]);
}

#[test]
fn a_lost_shadow_is_taken_from_a_like_block_or_is_empty() {
    let source = r#"(sprite Cat (script (flag) (say "a") (say "b") (say (join "c" "d"))))"#;
    let project = edited(source, |cat| {
        block(cat, "looks_say")["inputs"]["MESSAGE"] = json!([1, "gone"]);
        block(cat, "operator_join")["inputs"]["STRING1"] = json!([3, "gone", "gone too"]);
    });
    assert_says(&project, &["b", "b", "d"]);
}

#[test]
fn a_shared_block_runs_in_each_place() {
    let source = r#"(sprite Cat (var n 1) (script (flag) (say (+ n 1)) (set n 5) (think "")))"#;
    let project = edited(source, |cat| {
        block(cat, "looks_think")["inputs"] = block(cat, "looks_say")["inputs"].clone();
    });
    assert_says(&project, &["2", "6"]);
}

#[test]
fn scripts_with_numbers_for_ids_start_first() {
    let project = edited(r#"(sprite Cat (script (flag) (say "c")))"#, |cat| {
        for (id, text) in [("10", "b"), ("9", "a"), ("08", "d")] {
            let [mut hat, mut say] = ["Cat-0", "Cat-1"].map(|id| cat["blocks"][id].clone());
            hat["next"] = json!(text);
            say["inputs"]["MESSAGE"][1][1] = json!(text);
            cat["blocks"][id] = hat;
            cat["blocks"][text] = say;
        }
    });
    assert_says(&project, &["a", "b", "c", "d"]);
}

#[test]
fn an_unknown_id_means_the_global_of_that_name() {
    let source = r#"(stage (var n "global"))
        (sprite Cat (var n "own") (script (flag) (change (ref "n" "gone") 2)))"#;
    let end = replay(&assemble(source)).end();
    assert_eq!([end.variable("Stage", "n"), end.variable("Cat", "n")], ["2", "own"]);
}

#[test]
fn undeclared_variables_and_lists_are_made_on_the_stage_under_a_free_name() {
    let source = r#"(sprite Cat (var n7 "own") (script (flag)
        (change (ref "n7" "a") 1) (change (ref "n7" "b") 1) (add (ref "log" "c") "x")))"#;
    let end = replay(&assemble(source)).end();
    assert_eq!([end.variable("Stage", "n2"), end.variable("Cat", "n7")], ["2", "own"]);
    assert_eq!(end.list("Stage", "log"), ["x"]);
}

#[test]
fn a_hat_with_a_stale_name_hears_the_message_with_its_id() {
    let source = r#"(sprite Cat (script (flag) (broadcast "new")) (script (on-message "new") (say "heard")))"#;
    let project = edited(source, |cat| {
        block(cat, "event_whenbroadcastreceived")["fields"]["BROADCAST_OPTION"][0] = json!("old");
    });
    assert_says(&project, &["heard"]);
}

#[test]
fn an_extension_need_not_be_declared() {
    let mut assembly = Assembly::new("(sprite Cat (script (flag) (pen-down) (say (tempo))))");
    assembly.project["extensions"] = json!([]);
    assert_says(&assembly.to_sb3(), &["60"]);
}

#[test]
fn a_sprites_blocks_in_the_stage_change_nothing() {
    let source = r#"(stage (list log) (script (flag)
        (move 10) (go-xy 5 5) (turn 9) (set-size 50) (hide) (add log (x)) (add log (direction))
        (add log (size))))"#;
    assert_eq!(replay(&assemble(source)).end().list("Stage", "log"), ["0", "90", "100"]);
}

const WALK_OFF: &str =
    r#"(sprite Cat (sound pop 0.1) (script (flag) (play "pop") (set-x 999) (say (x))))"#;

#[test]
fn a_costume_is_found_without_md5ext() {
    let project = edited(WALK_OFF, |cat| {
        cat["costumes"][0].as_object_mut().unwrap().remove("md5ext");
    });
    assert_says(&project, &["245"]);
}

#[test]
fn missing_and_undecodable_assets_get_a_warning_and_the_project_runs() {
    let mut missing = Assembly::new(WALK_OFF);
    missing.assets.clear();
    let mut undecodable = Assembly::new(WALK_OFF);
    undecodable.assets.iter_mut().for_each(|(_, bytes)| *bytes = b"\xff not a file".into());
    for project in [missing.to_sb3(), undecodable.to_sb3()] {
        let warnings = build(&project).1.success().stderr;
        assert!(warnings.contains("question mark") && warnings.contains("pop"), "{warnings}");
        assert_eq!(replay(&project).said().len(), 1);
    }
}

#[test]
fn a_saved_list_keeps_items_past_the_limit_and_takes_no_more() {
    let source = r#"(sprite Cat (list big) (script (flag) (add big "x") (say (count big))))"#;
    let project = edited(source, |cat| cat["lists"]["Cat-list-big"][1] = json!(vec![1; 200_001]));
    assert_says(&project, &["200001"]);
}

#[test]
fn repeated_sprite_and_costume_names_are_numbered() {
    let mut assembly = Assembly::new(
        r#"(sprite Cat1 (look a) (look a 9 9) (saved currentCostume 7))
           (sprite Other (at 4 0) (script (flag) (say (of "x position" "Cat2"))))"#,
    );
    assembly.project["targets"][2]["name"] = json!("Cat1");
    let trace = replay(&assembly.to_sb3());
    assert_eq!(trace.said(), ["4"]);
    assert_eq!(trace.end().field("Cat1", "costume"), "a2");
}

#[test]
fn layers_close_up_and_directions_wrap() {
    let source = "(sprite A (saved layerOrder 9 direction 270)) (sprite B (saved layerOrder 4))";
    let start = replay(&assemble(source)).at(0);
    assert_eq!([start.field("A", "layer"), start.field("B", "layer")], [2, 1]);
    assert_eq!(start.field("A", "direction"), "-90");
}

#[test]
fn backspaces_are_dropped_from_text() {
    assert_says(&assemble(r#"(sprite Cat (script (flag) (say (length "a\bb"))))"#), &["2"]);
}

/// Scratch refuses this file.
#[test]
fn a_sprite_with_no_costume_gets_a_blank_one() {
    let source = "(sprite Cat (script (flag) (say (which-costume name))))";
    assert_says(&edited(source, |cat| cat["costumes"] = json!([])), &["costume1"]);
}

fn with_settings(json: &str) -> Vec<u8> {
    let comment = json!(format!("Configuration for TurboWarp\n{json} // _twconfig_"));
    assemble(&format!(
        "(stage (var clones 0) (comment {comment}))
         (sprite Cat (warp (fill) (repeat 400 (clone \"_myself_\")))
           (script (flag) (set-x 999) (call fill)) (script (on-clone) (change clones 1)))"
    ))
}

/// TurboWarp is the judge here, since Scratch ignores the comment.
#[test]
fn turbowarps_settings_comment_lifts_limits() {
    let project = with_settings(r#"{"runtimeOptions":{"maxClones":Infinity,"fencing":false}}"#);
    let scenario = json!({ "frames": 2, "settings": "project" });
    let end = Sandbox::new().replay(&project, &scenario, &[]).end();
    assert_eq!(end.variable("Stage", "clones"), "400");
    assert_eq!(end.field("Cat", "x"), "999");
}

#[test]
fn an_unreadable_settings_comment_gets_a_warning() {
    let warnings = build(&with_settings("{framerate")).1.success().stderr;
    assert!(warnings.contains("settings comment is ignored"), "{warnings}");
}
