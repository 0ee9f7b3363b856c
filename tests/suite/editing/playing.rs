//! What project.js tells the player: the keys, the name of the storage, and how long sounds are.

use std::fs;

use serde_json::{Value, json};

use super::{built, edit, said, said_unrefreshed};
use crate::support::{Assembly, Sandbox};

const STEERING: &str = r#"(sprite Cat (script (on-key "space") (say 1))
  (script (flag) (if (or (key "left arrow") (key "1")) (say (key (answer))))))"#;

/// Says in tenths of a second how long the sound "s" lasts, after the blocks in `before`.
fn timing(before: &str) -> String {
    format!(
        r#"(sprite Cat (sound "s" 2 440)
          (script (on-message "later") (wait 1) (set-sound-effect "PITCH" 120))
          (script (flag) {before} (reset-timer) (play-wait "s") (say (math "floor" (* 10 (timer))))))"#
    )
}

#[test]
fn the_keys_are_listed_and_follow_edits() {
    let sandbox = built(STEERING);
    assert!(sandbox.read("out/project.js").contains(r#"keys: ["1", "left arrow", "space"],"#));
    sandbox.transpile(&["refresh", "--check", "out"]).success();
    edit(&sandbox, "out/Cat.js", r#"keyPressed("left arrow")"#, r#"keyPressed("z")"#);
    sandbox.transpile(&["refresh", "out"]).success();
    assert!(sandbox.read("out/project.js").contains(r#"keys: ["1", "space", "z"],"#));
}

#[test]
fn a_key_that_is_joined_from_texts_is_listed() {
    let sandbox = built(r#"(sprite Cat (script (flag) (say (key (join "ent" "er")))))"#);
    assert!(sandbox.read("out/project.js").contains(r#"keys: ["enter"],"#));
    sandbox.transpile(&["refresh", "--check", "out"]).success();
}

#[test]
fn flags_name_the_storage_and_choose_the_touch_keys() {
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", STEERING);
    let build = |flags: &[&str]| sandbox.transpile(&[&["build", "a.sb3"], flags].concat());
    for (flags, line) in [
        (&["--storage-key", "my \"game\""][..], r#"storageKey: 'my "game"',"#),
        (&["--touch-keys", "Left Arrow, x,shift"], r#"touchKeys: ["left arrow", "x", "shift"],"#),
        (&["--no-touch-keys"], "touchKeys: [],"),
    ] {
        build(flags).success();
        let manifest = sandbox.read("a/project.js");
        assert!(manifest.contains(line), "{manifest}");
    }
    let refusal = build(&["--touch-keys", "ArrowLeft"]).stderr;
    assert!(refusal.contains("no key called") && refusal.contains("left arrow"), "{refusal}");
}

#[test]
fn a_sound_saved_with_no_length_lasts_as_long_as_its_file() {
    for missing in [&["sampleCount", "rate"][..], &["sampleCount"], &["rate"]] {
        let mut assembly = Assembly::new(&timing(""));
        let sound = assembly.project["targets"][1]["sounds"][0].as_object_mut().unwrap();
        sound.retain(|field, _| !missing.contains(&field.as_str()));
        let trace = Sandbox::new().replay(&assembly.to_sb3(), &json!({ "frames": 90 }), &[]);
        assert_eq!(trace.said(), ["20"], "{missing:?}");
    }
}

#[test]
fn a_sound_added_by_hand_is_measured() {
    let sandbox = built(&timing(""));
    // 50 frames of MP3, each of 1,152 samples at 48 kHz.
    let mp3 = [b"\xff\xfb\x14\xc0".as_slice(), &[0; 92]].concat().repeat(50);
    fs::write(sandbox.path("out/new.mp3"), mp3).unwrap();
    edit(&sandbox, "out/project.js", "sounds: [", r#"sounds: [{ name: "new", file: "new.mp3" }, "#);
    edit(&sandbox, "out/Cat.js", r#"UntilDone("s")"#, r#"UntilDone("new")"#);
    assert_eq!(said(&sandbox), "Cat: 12\n");
    sandbox.transpile(&["refresh", "out"]).success();
    assert!(sandbox.read("out/project.js").contains(r#""new.mp3", samples: 57600, rate: 48000 }"#));
    assert_eq!(said_unrefreshed(&sandbox), "Cat: 12\n");
}

#[test]
fn pitch_changes_how_long_a_sound_lasts_even_while_it_plays() {
    for (before, tenths) in
        [(r#"(set-sound-effect "PITCH" 120)"#, 10), (r#"(broadcast "later")"#, 15)]
    {
        assert_eq!(said(&built(&timing(before))), format!("Cat: {tenths}\n"));
    }
}

#[test]
fn a_timed_bubble_wraps_its_delay_as_a_browser_does() {
    // 2^32 ms wraps to 0, so the last of these waits for one second.
    let sandbox = built(
        r#"(sprite Cat (script (flag) (say-for "" (/ 1 0)) (think-for "" 3000000)
          (say (round (timer))) (say-for "" 4294968.296) (say (round (timer)))))"#,
    );
    assert_eq!(said(&sandbox), "Cat: 0\nCat: 1\n");
}

#[test]
fn a_monitor_saved_with_no_place_is_given_none() {
    let mut assembly = Assembly::new("(stage (var a 1) (monitor a))");
    assembly.project["monitors"][0]["x"] = Value::Null;
    let sandbox = Sandbox::new();
    sandbox.write("a.sb3", assembly.to_sb3()).transpile(&["build", "a.sb3"]).success();
    assert!(sandbox.read("a/project.js").contains(r#"{ kind: "variable", name: "a" }"#));
}
