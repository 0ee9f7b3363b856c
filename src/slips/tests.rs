//! Each rule with the slips that it finds, and with the near misses that it leaves alone.

use pretty_assertions::assert_eq;

use crate::diagnostic::Diagnostic;
use crate::options::Options;
use crate::{assembler, driver, project};

fn check(source: &str) -> Vec<Diagnostic> {
    let project = project::read(&assembler::assemble(source)).unwrap();
    driver::check::check(&project, &Options { allow_unsupported: true, ..Options::default() })
}

/// Checks that each sprite `Cat` with these forms gives one slip with these words, or none for "".
#[track_caller]
fn cats(cases: &[(&str, &str)]) {
    for (forms, words) in cases {
        let source =
            format!("(stage (var score 0) (look sky 9 9 blue)) (sprite Cat {forms}) (sprite Dog)");
        let found: Vec<_> = check(&source).iter().map(|it| format!("{} {it}", it.code)).collect();
        let is_right = match &found[..] {
            [] => words.is_empty(),
            [only] => !words.is_empty() && words.split("...").all(|part| only.contains(part)),
            _ => false,
        };
        assert!(is_right, "{forms}\nshould give {words:?}, and gave {found:#?}");
    }
}

#[test]
fn a_slip_has_a_code_a_place_and_a_hint_and_no_build_reports_it() {
    let source = r#"(sprite Cat (script (flag) (forever (broadcast "jump"))))"#;
    let [slip] = &check(source)[..] else { panic!() };
    assert_eq!(
        slip.to_string(),
        "warning: Sprite \"Cat\", script \"when flag clicked\": no script receives the message \"jump\"\n\
         hint: Add a `when I receive` script for it, or delete the `broadcast` block."
    );
    let bytes = assembler::assemble(source);
    let blocks = &project::read(&bytes).unwrap().targets[1].blocks;
    let block = blocks.iter().find(|block| Some(&*block.origin.id) == slip.block.as_deref());
    assert_eq!((slip.code, &*block.unwrap().opcode), ("UnknownMessage", "event_broadcast"));
    assert_eq!(crate::transpile(&bytes, &Options::default()).diagnostics, []);
}

#[test]
fn a_message_needs_a_sender_and_a_receiver() {
    cats(&[
        (
            r#"(script (on-message "go") (show))"#,
            r#"UnknownMessage...no script sends the message "go""#,
        ),
        (r#"(script (flag) (broadcast "GO")) (script (on-message "go") (show))"#, ""),
        (r#"(script (flag) (broadcast (join "g" "o"))) (script (on-message "go") (show))"#, ""),
        (r#"(define (unused) (broadcast "go"))"#, ""),
        (r#"(script (on-message "go"))"#, ""),
        (
            r#"(script (flag) (block robot_go)) (script (on-message "go") (show))"#,
            "UnsupportedBlock",
        ),
    ]);
}

#[test]
fn a_name_must_be_that_of_a_costume_a_sound_or_a_sprite() {
    cats(&[
        (
            r#"(look walk 9 9 red) (script (flag) (costume "Walk"))"#,
            r#"UnknownCostume...Did you mean "walk"?"#,
        ),
        (r#"(script (flag) (backdrop "sea"))"#, r#"no backdrop "sea""#),
        (r#"(script (on-backdrop "sea") (show))"#, r#"no backdrop "sea""#),
        (r#"(script (flag) (play "pop"))"#, r#"UnknownSound...no sound "pop""#),
        (r#"(script (flag) (go-to "Dig"))"#, r#"UnknownSprite...Did you mean "Dog"?"#),
        (r#"(script (flag) (say (of "x position" "Gone")))"#, r#"no sprite "Gone""#),
        (r#"(script (on-backdrop "SKY") (costume "2") (costume "next costume") (play "1"))"#, ""),
        (r#"(script (flag) (backdrop "random backdrop") (go-to "_mouse_") (go-to "Dog"))"#, ""),
    ]);
}

#[test]
fn a_stack_needs_a_hat() {
    cats(&[
        ("(script (move 10) (turn 5))", "NoHat...`move (10) steps`"),
        ("(script (forever (turn 5)))", "NoHat...`forever`"),
        ("(script (move 10))", ""),
        (r#"(comment "For later." (script (move 10) (turn 5)))"#, ""),
    ]);
}

#[test]
fn a_key_or_a_touch_is_tested_in_a_loop() {
    cats(&[
        (
            r#"(script (flag) (show) (if (key "space") (move 1)))"#,
            "TestedOnce...`key (space) pressed?`",
        ),
        (
            r#"(define (look) (if (not (touching "Dog")) (hide))) (script (flag) (call look))"#,
            "TestedOnce",
        ),
        (r#"(script (flag) (forever (if (key "space") (move 1))))"#, ""),
        (r#"(script (flag) (wait 3) (if (touching "Dog") (hide)))"#, ""),
        (r#"(script (on-key "a") (if (touching "Dog") (hide)))"#, ""),
        (
            "(define (look) (if (mouse-down) (hide))) (script (flag) (call look) (forever (call look)))",
            "",
        ),
    ]);
}

#[test]
fn nothing_comes_after_a_forever() {
    let spin = "(define (spin) (forever (turn 1)))";
    let go = r#"(script (on-message "go") (forever (turn 1))) (script (flag) (broadcast-wait "go") (show))"#;
    cats(&[
        (
            &format!("{spin} (script (flag) (call spin) (show))"),
            "HiddenByForever...`spin`...after it",
        ),
        (&format!("{spin} (define (a) (call spin)) (script (flag) (call a) (show))"), "`a`"),
        ("(script (flag) (repeat 3 (show) (forever (turn 1))))", "never goes round again"),
        (go, "`broadcast (go) and wait`"),
        (&format!(r#"{go} (script (on-click) (stop "other scripts in sprite"))"#), ""),
        (&format!("{spin} (script (flag) (show) (call spin))"), ""),
        (
            r#"(define (a) (forever (if (= (x) 1) (stop "this script")))) (script (flag) (call a) (show))"#,
            "",
        ),
    ]);
}

#[test]
fn a_comparison_needs_a_reporter() {
    cats(&[
        (
            r#"(script (flag) (if (= "Score" 10) (show)))"#,
            r#"ConstantComparison..."Score" is only typed"#,
        ),
        ("(script (flag) (wait-until (> 3 50)))", "`(3) > (50)`"),
        ("(script (flag) (if (= score 10) (show)))", ""),
        ("(define (a) (if (= 1 0) (show))) (script (flag) (call a))", ""),
    ]);
}

#[test]
fn a_variable_that_is_changed_is_also_set() {
    cats(&[
        ("(script (flag) (change score 1) (say score))", r#"NeverSet..."score""#),
        ("(var n 0) (monitor n) (script (flag) (set n (* n 2)))", "NeverSet"),
        ("(script (flag) (set score 0)) (script (on-click) (change score 1) (say score))", ""),
        ("(script (flag) (change score 1))", ""),
        (r#"(var n 0) (monitor n mode "slider") (script (flag) (change n 1))"#, ""),
    ]);
}

#[test]
fn a_clone_is_both_made_and_started() {
    cats(&[
        ("(script (on-clone) (show))", "CloneNeverMade"),
        (r#"(script (flag) (clone "Dog"))"#, r#"CloneNeverStarted..."Dog""#),
        (r#"(script (flag) (clone "_myself_")) (script (on-clone) (show))"#, ""),
        (r#"(script (flag) (clone (join "C" "at"))) (script (on-clone) (show))"#, ""),
        (r#"(script (flag) (clone "_myself_")) (script (on-click) (hide))"#, ""),
        (r#"(script (flag) (clone "Dog") (wait-until (touching "Dog")))"#, ""),
    ]);
}

#[test]
fn a_pen_is_put_down_and_a_question_is_asked_and_an_input_stays_at_home() {
    cats(&[
        ("(script (flag) (pen-size 3) (move 9))", "PenNeverDown"),
        ("(script (flag) (pen-size 3)) (script (on-click) (pen-down))", ""),
        ("(script (flag) (erase) (pen-up) (stamp))", ""),
        ("(script (flag) (say (answer)))", "NeverAsked"),
        (r#"(script (flag) (ask "?") (say (answer)))"#, ""),
        ("(script (flag) (move (arg steps)))", r#"StrayInput..."steps""#),
        ("(script (flag) (if (arg |is compiled?|) (show)))", ""),
    ]);
}
