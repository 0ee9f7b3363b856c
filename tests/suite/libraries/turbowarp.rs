//! TurboWarp's dialect. docs/turbowarp.md describes it.

use pretty_assertions::assert_eq;
use serde_json::json;

use super::extensions::said;
use crate::support::{Assembly, Sandbox};

fn with_settings(options: &str, events: &str, sprites: &str) -> String {
    let comment = json!(format!(r#"{{"runtimeOptions":{{{options}}}}} // _twconfig_"#));
    format!(
        "; scenario {{\"frames\": 9, \"settings\": \"project\", \"events\": [{events}]}}\n\
         (stage (comment {comment})) {sprites}"
    )
}

#[test]
fn its_keys_work_and_s_is_not_shift() {
    let project = r#"; scenario {"frames": 9, "events": [{"frame": 2, "key": "s", "down": true}, {"frame": 4, "key": "shift", "down": true}, {"frame": 6, "key": "page up", "down": true}]}
      (sprite Cat
        (script (on-key "any") (say (join (block tw_getLastKeyPressed) (key "shift"))))
        (script (on-key "page up") (say "up")))"#;
    assert_eq!(said(project), "2:sfalse 4:shifttrue 6:up 6:page uptrue");
}

#[test]
fn in_a_project_of_scratchs_a_computed_shift_is_still_s() {
    let project = r#"; scenario {"frames": 9, "events": [{"frame": 2, "key": "shift", "down": true}, {"frame": 4, "key": "s", "down": true}]}
      (sprite Cat (script (on-key "any") (say (key (join "shift" "")))))"#;
    assert_eq!(said(project), "4:true");
}

#[test]
fn a_typed_shift_follows_the_settings_of_the_replay() {
    let sprite = r#"(sprite Cat (script (on-key "s") (say (key (join "shift" "")))))"#;
    let project = with_settings("", r#"{"frame": 2, "key": "s", "down": true}"#, sprite);
    assert_eq!(said(&project), "2:false");
    assert_eq!(said(&project.replace(r#""project""#, r#""scratch""#)), "2:true");
}

#[test]
fn without_the_limits_sound_settings_do_not_wait_and_the_pointer_has_fractions() {
    let sprite = r#"(sprite Cat (script (flag)
      (set-volume 50) (change-volume 5) (say (join (mouse-x) (block argument_reporter_boolean =VALUE "is TurboWarp?")))
      (repeat 2 (set-volume 9)) (say "looped")))"#;
    let pointer = r#"{"frame": 1, "mouse": [10.25, 0]}"#;
    assert_eq!(
        said(&with_settings(r#""miscLimits":false"#, pointer, sprite)),
        "1:10.25true 3:looped"
    );
    assert_eq!(said(&with_settings("", pointer, sprite)), "3:10true 5:looped");
}

#[test]
fn without_fencing_sprites_touch_off_the_stage() {
    let sprites = r##"(sprite Wall (at 900 900) (look wall 40 40 "#ff0000"))
      (sprite Cat (script (flag) (go-xy 910 900) (say (join (touching "Wall") (touching-color "#ff0000"))) (go-xy 950 900) (say (touching "Wall"))
        (set-size 1e9) (say (touching "Wall"))))"##;
    assert_eq!(
        said(&with_settings(r#""fencing":false"#, "", sprites)),
        "1:truetrue 1:false 1:true"
    );
}

#[test]
fn a_custom_font_is_drawn_or_warned_of() {
    let build = |family: &str, font: Option<&[u8]>| {
        let text = format!(
            "<svg viewBox='0 0 90 40'><text y='30' font-family='{family}'>Start</text></svg>"
        );
        let mut assembly = Assembly::new(&format!("(sprite Cat (svg title 0 0 {}))", json!(text)));
        assembly.project["customFonts"] = json!([{ "family": "My Brush", "md5ext": "brush.ttf" }]);
        assembly.assets.extend(font.map(|font| ("brush.ttf".to_owned(), font.to_vec())));
        let sandbox = Sandbox::new();
        sandbox.write("project.sb3", assembly.to_sb3());
        let built = sandbox.transpile(&["build", "project.sb3", "-o", "out"]).success();
        (sandbox.read("out/assets/Cat/title.svg"), built.stderr)
    };
    let marker = include_bytes!("../../../src/media/fonts/Knewave.ttf");
    assert_eq!(build("\"My Brush\", Sans Serif", Some(marker)).0, build("Marker", Some(marker)).0);
    let (_, stderr) = build("\"My Brush\", Sans Serif", None);
    assert!(
        stderr.contains(r#"the file of the font "My Brush" is missing or damaged"#),
        "{stderr}"
    );
}

#[test]
fn a_list_may_be_longer_than_in_scratch() {
    let sprite = "(sprite Cat (list big) (warp (fill) (repeat 200005 (add big 1)))
      (script (flag) (call fill) (say (block data_lengthoflist &LIST big))))";
    assert_eq!(said(&with_settings("", "", sprite)), "1:200005");
}
