//! Generated input, coverage and profiles.

use std::fs;

use pretty_assertions::assert_eq;

use super::{assert_has, test_file, transpile};
use crate::support::{ENGINES, Sandbox, repository};

/// Each line that it says needs another kind of input.
const LISTENER: &str = r##"
(sprite Button (at 0 0) (look "a" 12 12 "#ff0000")
  (script (flag) (go-xy -170 90))
  (script (on-click) (say "clicked") (ask "Password?") (if (= (answer) "swordfish") (say "let in")))
  (script (on-key "k") (say "hat") (wait-until (key "7")) (say "polled")))
(sprite Eye (script (flag) (wait-until (> (mouse-x) 100)) (say "pointed")))"##;

#[test]
fn generated_input_reaches_what_a_project_listens_for_and_replays_as_a_scenario() {
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", LISTENER);
    let scenarios = ENGINES.map(|engine| {
        let line = format!(
            "run a.sb3 --generate-input --save-input s.json --trace made.jsonl --engine {engine}"
        );
        let said = transpile(&sandbox, &line).success().stdout;
        assert_has(&said, &["clicked", "let in", "hat", "polled", "pointed"]);
        sandbox.read("s.json")
    });
    assert_eq!(scenarios[0], scenarios[1]);
    transpile(&sandbox, "run a.sb3 --scenario s.json --trace replayed.jsonl").success();
    assert_eq!(sandbox.read("made.jsonl"), sandbox.read("replayed.jsonl"));

    let finished = transpile(&sandbox, "test --generate-input --coverage --engine embedded");
    assert_has(
        &finished.success().stdout,
        &["a.sb3, generated input (1/1)", "10 of 10 blocks ran"],
    );
}

#[test]
fn the_input_that_hangs_a_project_is_saved() {
    let sandbox = Sandbox::new();
    let hangs = r#"(sprite Cat (var n 0) (warp (spin) (until (< n 0) (change n 1)))
      (script (on-key "x") (call spin)))"#;
    sandbox.project("a.sb3", hangs);
    let line = "run a.sb3 --generate-input --save-input s.json --timeout 5 --engine embedded";
    assert_eq!(transpile(&sandbox, line).code, Some(5));
    assert_has(&sandbox.read("s.json"), &[r#""key":"x","down":true"#]);
}

#[test]
fn coverage_adds_up_every_run_and_names_what_never_ran() {
    let project = r#"
(stage (var score 0))
(sprite Cat
  (define (hop height) (change-y height))
  (script (flag)
    (repeat 3 (change score 1))
    (if-else (> score 5) (then (say "big") (call hop 10)) (else (go-to "_mouse_"))))
  (script (on-key "a") (turn 15))
  (script (on-key "b") (hide)))"#;
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", project).write("a.scenario.json", r#"{"frames": 9}"#);
    sandbox.write("a.test.js", test_file("test('a', (game) => game.tap('a'));"));
    let [node, embedded] = ENGINES.map(|engine| {
        transpile(&sandbox, &format!("test --lcov out/c.info --engine {engine}")).success().stdout
    });
    assert_eq!(node, embedded);
    let files = ["out/c-scripts/a.sb3.txt", "out/c.info"].map(|name| sandbox.read(name));
    insta::assert_snapshot!(format!("{node}\n{}", files.concat().replace('\\', "/")));
}

/// These cases hang on where a block stands in its stack, which is what a probe could upset.
#[test]
fn counting_blocks_changes_nothing_that_a_project_does() {
    let sandbox = Sandbox::new();
    for case in [
        "core/warp-lost",
        "core/recursion-window",
        "core/broadcast-restart",
        "corners/promise-endings",
        "corners/restarted-clone",
    ] {
        let file = |ending: &str| repository("tests/cases").join(format!("{case}.{ending}"));
        let name = case.replace('/', "-");
        let mut scenario: serde_json::Value =
            serde_json::from_slice(&fs::read(file("scenario.json")).unwrap()).unwrap();
        scenario["snapshot"] = serde_json::json!({ "trace": file("trace.jsonl.gz") });
        sandbox.project(&format!("{name}.sb3"), &fs::read_to_string(file("blocks")).unwrap());
        sandbox.write(&format!("{name}.scenario.json"), scenario.to_string());
    }
    let finished = transpile(&sandbox, "test --coverage --engine embedded").success();
    assert_eq!(finished.stdout.matches("blocks ran").count(), 5, "{finished:?}");
}

#[test]
fn a_profile_counts_calls_and_leaves_the_run_as_it_was() {
    let project = r#"
(sprite Cat (var n 0)
  (warp (|add up| depth) (if (> depth 0) (change n 1) (call |add up| (- depth 1))))
  (define (walk depth) (if (> depth 0) (move 1) (call walk (- depth 1))))
  (define (idle) (move 0))
  (script (flag) (repeat 4 (call |add up| 9)) (call walk 2) (say n)))"#;
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", project);
    transpile(&sandbox, "run a.sb3 --frames 30 --trace plain.jsonl").success();
    for engine in ENGINES {
        let line = format!("run a.sb3 --frames 30 --profile --trace t.jsonl --engine {engine}");
        let stdout = transpile(&sandbox, &line).success().stdout;
        assert_has(&stdout, &["Cat: 36\n", " 40  Cat: define add up", " 3  Cat: define walk"]);
        assert!(stdout.contains(" 1  Cat: when flag clicked") && !stdout.contains("idle"));
        assert_eq!(sandbox.read("t.jsonl"), sandbox.read("plain.jsonl"));
    }
}
