//! The extensions that are built in, without a page. tests/js/player/extensions.mjs has the rest.

use pretty_assertions::assert_eq;

use super::{bubbles, trace};
use crate::support::{ENGINES, Sandbox};

/// Each bubble as `frame:text`. Both engines and `--no-optimize` have to agree.
#[track_caller]
pub fn said(project: &str) -> String {
    let ways = [&["--engine", ENGINES[0]][..], &["--engine", ENGINES[1]], &["--no-optimize"]];
    let [first, others @ ..] = ways.map(|way| {
        let trace = trace(&Sandbox::new(), project, way);
        Vec::from_iter(bubbles(&trace).iter().map(|(frame, text)| format!("{frame}:{text}")))
            .join(" ")
    });
    others.iter().for_each(|other| assert_eq!(other, &first));
    first
}

#[test]
fn comment_blocks_change_nothing_and_run_what_is_in_them() {
    let project = r#"(sprite Cat
      (script (block lmscomments_commentHat $COMMENT "never") (say "hat"))
      (script (flag) (block lmscomments_commentCommand $COMMENT "a note")
        (block lmscomments_commentC $COMMENT "round" *SUBSTACK (do
          (say (block lmscomments_commentReporter $INPUT "kept" $COMMENT "beside"))
          (if (block lmscomments_commentBoolean ?INPUT (= 1 1) $COMMENT "") (stop "this script"))))
        (say "after")))"#;
    assert_eq!(said(project), "1:kept");
}

#[test]
fn a_makey_makey_key_repeats_while_it_is_held_and_a_sequence_needs_its_order() {
    let project = r#"; scenario {"frames": 30, "events": [{"frame": 2, "key": "space", "down": true}, {"frame": 7, "key": "space", "down": false}, {"frame": 10, "key": "up arrow", "down": true}, {"frame": 12, "key": "left arrow", "down": true}, {"frame": 20, "key": "up arrow", "down": true}]}
      (sprite Cat
        (script (block makeymakey_whenMakeyKeyPressed KEY/makeymakey_menu_KEY/KEY "SPACE") (say "space"))
        (script (block makeymakey_whenCodePressed $SEQUENCE "LEFT UP") (say "code")))"#;
    assert_eq!(said(project), "2:space 4:space 6:space 20:code");
}

#[test]
fn there_is_no_video_motion_without_a_page() {
    let project = r#"(sprite Cat
      (script (block videoSensing_whenMotionGreaterThan #REFERENCE 0) (say "moved"))
      (script (flag) (block videoSensing_videoToggle $VIDEO_STATE "on") (wait 0.1)
        (say (block videoSensing_videoOn $ATTRIBUTE "motion" $SUBJECT "this sprite"))))"#;
    assert_eq!(said(project), "4:-1");
}

#[test]
fn more_events_asks_its_hats_in_each_frame_and_never_restarts_them() {
    let project = r#"; scenario {"frames": 9, "events": [{"frame": 7, "key": "a", "down": true}, {"frame": 9, "key": "a", "down": false}]}
      (stage (var level 1))
      (sprite Cat
        (script (flag) (wait 0.1) (set level 2))
        (script (block lmsMoreEvents_whenValueChanged $INPUT level) (say "changed"))
        (script (block lmsMoreEvents_whenTrueFalse ?CONDITION (= level 2) =STATE "false") (say "not 2"))
        (script (block lmsMoreEvents_everyDuration #DURATION 3) (say "third"))
        (script (block lmsMoreEvents_whileKeyPressed $KEY_OPTION "a") (say "held"))
        (script (block lmsMoreEvents_forever) (say "slow") (wait 9))
        (script (block lmsMoreEvents_whenStopClicked) (say "stopped")))"#;
    assert_eq!(said(project), "1:not 2 1:slow 3:third 5:changed 6:third 7:held 8:held 9:third");
}

#[test]
fn a_message_can_carry_data_and_go_to_one_sprite_with_its_clones() {
    let receiver = r#"(script (on-message "go") (wait 0) (say (join name (block lmsMoreEvents_receivedData))))"#;
    let project = format!(
        r#"(sprite Cat (var name "cat ") {receiver}
          (script (flag) (clone "Dog")
            (block lmsMoreEvents_broadcastDataToTargetAndWait !BROADCAST_OPTION "go" $TARGET "Dog" $DATA "bone")
            (say "done")
            (block lmsMoreEvents_broadcastToTargetAndWait !BROADCAST_OPTION "go" $TARGET "Nobody")
            (block lmsMoreEvents_broadcastDataAndWait !BROADCAST_OPTION "go" $DATA "all")
            (broadcast "go")))
        (sprite Dog (var name "dog ") {receiver})"#
    );
    let trace = trace(&Sandbox::new(), &project, &[]);
    let expected = "dog bone|dog bone|done|dog all|dog all|cat all|dog |dog |cat ";
    assert_eq!(trace.said().join("|"), expected);
}

#[test]
fn runtime_options_change_the_settings_and_tell_their_hat() {
    let project = r#"(sprite Cat
      (script (block runtimeoptions_whenChange =WHAT "stage size")
        (say (block runtimeoptions_getDimension $dimension "width")))
      (script (on-clone) (say "clone"))
      (script (flag)
        (block runtimeoptions_setDimensions #width 640 #height 360)
        (go-xy 900 0) (say (x))
        (block runtimeoptions_setEnabled $thing "remove fencing" $enabled "true")
        (go-xy 900 0) (say (x))
        (block runtimeoptions_setEnabled $thing "remove misc limits" $enabled "true")
        (set-volume 50) (say (block runtimeoptions_getEnabled $thing "remove misc limits"))
        (block runtimeoptions_setUsername $username "Ada") (say (username))
        (block runtimeoptions_setCloneLimit #limit 1) (clone "_myself_") (clone "_myself_")))"#;
    assert_eq!(said(project), "1:325 1:900 1:true 1:Ada 1:640 1:clone");
}

#[test]
fn the_clock_goes_on_evenly_when_the_frame_rate_changes() {
    let project = "(sprite Cat (script (flag) (wait 1) (block runtimeoptions_setFramerate #fps 100)
      (wait 0.1) (say (round (* 1000 (timer))))))";
    assert_eq!(said(project), "41:1133");
}

#[test]
fn the_green_flag_block_starts_the_project_over() {
    let project = r#"(sprite Cat (var runs 0)
      (script (flag) (change runs 1) (say runs)
        (if (< runs 2) (block runtimeoptions_greenFlag) (say "not reached"))))"#;
    assert_eq!(trace(&Sandbox::new(), project, &[]).said(), ["1", "2"]);
}

#[test]
fn stretch_changes_what_a_sprite_and_its_clones_touch() {
    let project = r#"(sprite Wall (at 70 0))
      (sprite Cat
        (script (on-clone) (say (join (touching "Wall") (block stretch_getX))))
        (script (flag) (say (touching "Wall"))
          (block stretch_setStretch #X 100 #Y 300) (say (touching "Wall"))
          (block stretch_changeStretchX #DX 200) (say (join (touching "Wall") (size)))
          (clone "_myself_")))"#;
    assert_eq!(said(project), "1:false 1:false 1:true100 1:true300");
}

/// The values are those of Robert Penner's curves.
#[test]
fn each_easing_curve_has_its_published_values() {
    let mut blocks = String::new();
    let rows = [
        ("linear", "in", 250),
        ("sine", "out", 383),
        ("quad", "in out", 125),
        ("cubic", "in", 16),
        ("quart", "out", 684),
        ("quint", "in out", 16),
        ("expo", "in", 6),
        ("circ", "out", 661),
        ("back", "in", -64),
        ("back", "in out", -100),
        ("elastic", "out", 912),
        ("elastic", "in out", 12),
        ("bounce", "out", 473),
        ("bounce", "in", 27),
        ("other", "in", 0),
    ];
    for (mode, direction, _) in rows {
        blocks += &format!(
            r#"(say (round (block jeremygamerTweening_tweenValue $MODE "{mode}" $DIRECTION "{direction}" #START 0 #END 1000 #AMOUNT 25)))"#
        );
    }
    let trace = trace(&Sandbox::new(), &format!("(sprite Cat (script (flag) {blocks}))"), &[]);
    assert_eq!(trace.said(), rows.map(|(.., value)| value.to_string()));
}

#[test]
fn a_tween_takes_its_time_in_warp_mode_too_and_finds_its_variable_by_id() {
    let project = r#"(stage (var level 0))
      (sprite Cat
        (warp (slide) (block jeremygamerTweening_tweenXY #X 90 #Y 0 #SEC 0.1 $MODE "linear" $DIRECTION "in"))
        (script (flag) (call slide) (say (x))
          (block jeremygamerTweening_tweenVariable =VAR "Stage-var-level" #VALUE 0.5 #SEC 0.1 $MODE "quad" $DIRECTION "in")
          (say level)
          (block jeremygamerTweening_tweenProperty $PROPERTY "size" #VALUE 50 #SEC 0 $MODE "sine" $DIRECTION "in")
          (say (size))))"#;
    assert_eq!(said(project), "4:90 7:0.50 8:50");
    let trace = trace(&Sandbox::new(), project, &[]);
    assert_eq!(trace.at(2).field("Cat", "x").as_str().map(|x| &x[..4]), Some("29.7"));
}

#[test]
fn a_thread_variable_belongs_to_one_run_of_a_script() {
    let project = r#"(sprite Cat
      (script (on-message "count")
        (block lmsTempVars2_changeThreadVariable $VAR "n" #NUM 1)
        (block lmsTempVars2_changeRuntimeVariable $VAR "__proto__" #NUM 1)
        (say (join (block lmsTempVars2_getThreadVariable $VAR "n") (block lmsTempVars2_getRuntimeVariable $VAR "__proto__"))))
      (script (flag) (broadcast-wait "count") (broadcast-wait "count")
        (say (block lmsTempVars2_threadVariableExists $VAR "n"))
        (block lmsTempVars2_forEachThreadVariable $VAR "i" #NUM 2 *SUBSTACK (do
          (say (block lmsTempVars2_getThreadVariable $VAR "i"))))
        (block lmsTempVars2_deleteAllRuntimeVariables)
        (say (join "none" (block lmsTempVars2_listRuntimeVariables)))))"#;
    assert_eq!(
        trace(&Sandbox::new(), project, &[]).said(),
        ["11", "12", "false", "1", "2", "none"]
    );
}

#[test]
fn local_storage_keeps_its_namespaces_apart() {
    let project = r#"(sprite Cat (script (flag)
      (block localstorage_setProjectId $ID "one") (block localstorage_set $KEY "best" $VALUE 7)
      (block localstorage_setProjectId $ID "two") (say (join "-" (block localstorage_get $KEY "best")))
      (block localstorage_setProjectId $ID "one") (say (block localstorage_get $KEY "best"))
      (block localstorage_removeAll) (say (block localstorage_getAll))))"#;
    assert_eq!(said(project), "1:- 1:7 1:[]");
}

#[test]
fn animated_text_takes_the_place_of_the_costume_until_that_is_switched() {
    let project = r#"(sprite Wall (at 90 0))
      (sprite Cat (script (flag)
        (block text_animateText =ANIMATE "type" $TEXT "A rather long text") (say (touching "Wall"))
        (block text_setWidth #WIDTH 80 =ALIGN "left")
        (say (block text_getLinesV2 $WITH_WORD_WRAP "with word wrap"))
        (next-costume) (say (join (block text_textActive) (touching "Wall"))))
        (script (flag) (wait 0.21) (say (block text_getDisplayedText))))"#;
    assert_eq!(said(project), "8:A ra 36:true 36:4 36:falsefalse");
}

#[test]
fn a_project_gets_only_the_extensions_and_the_fonts_that_it_uses() {
    let files = |blocks: &str| {
        let sandbox = Sandbox::new();
        sandbox.project("project.sb3", &format!("(sprite Cat (script (flag) {blocks}))"));
        sandbox.transpile(&["build", "project.sb3", "-o", "out"]).success();
        assert_eq!(
            sandbox.transpile(&["check", "out"]).success().stderr.matches("warning:").count(),
            0
        );
        let optional = [
            "runtime/library/looks.js",
            "runtime/library/scripts.js",
            "runtime/player/camera.js",
            "assets/fonts/Handwriting.ttf",
            "assets/fonts/Marker.ttf",
            "assets/fonts/Curly.ttf",
        ];
        optional.map(|path| u8::from(sandbox.path("out").join(path).exists()))
    };
    assert_eq!(files("(say 1)"), [0; 6]);
    assert_eq!(files("(block stretch_setStretchX #X 5)"), [1, 0, 0, 0, 0, 0]);
    assert_eq!(
        files(r#"(block text_setFont =FONT "Marker") (block text_setText $TEXT "a")"#),
        [1, 0, 0, 1, 1, 0]
    );
}

#[test]
fn a_block_that_is_left_out_is_refused_by_name_and_a_dropped_body_is_told() {
    let sandbox = Sandbox::new();
    sandbox.project(
        "project.sb3",
        "(sprite Cat (script (flag) (block stretch_twist *SUBSTACK (do (say 1)))))",
    );
    let refused = sandbox.transpile(&["build", "project.sb3", "-o", "out"]);
    assert!(
        refused.code != Some(0)
            && refused.stderr.contains(r#"the block "stretch_twist" is not supported"#)
    );
    let allowed =
        sandbox.transpile(&["build", "project.sb3", "-o", "out", "--allow-unsupported"]).success();
    assert!(allowed.stderr.contains("so the blocks inside it are dropped"), "{}", allowed.stderr);
}
