//! `build --plain` leaves out what the replays show to be idle, and nothing else.

use pretty_assertions::assert_eq;

use super::{ENDLESS, fails, transpile};
use crate::support::Sandbox;

/// Builds the sprite `Cat` under a scenario that presses "a", and gives its module and the report.
fn plain(sandbox: &Sandbox, forms: &str) -> (String, String) {
    let scenario =
        r#"{"frames": 9, "answers": ["7"], "events": [{"frame": 3, "key": "a", "down": true}]}"#;
    sandbox
        .project("game.sb3", &format!("(sprite Cat {forms})"))
        .write("game.scenario.json", scenario);
    let stderr = transpile(sandbox, "game.sb3 --plain --engine embedded").success().stderr;
    (sandbox.read("game/Cat.js"), stderr)
}

#[track_caller]
fn assert_has(code: &str, lines: &[&str]) {
    let short = code.replace("this.vars.", "").replace("this.lists.", "");
    for line in lines {
        assert!(short.contains(line), "{line:?} is not in:\n{code}");
    }
}

#[test]
fn a_conversion_stays_only_where_it_mattered() {
    let sandbox = Sandbox::new();
    let (code, report) = plain(
        &sandbox,
        "(var a 0) (var b 0) (var c 0) (var i 1) (var half 0) (list l 4 5)
         (script (flag) (set a (/ (x) 1)) (set b (/ (x) (y))) (set half (/ 3 (+ (x) 2))) (change i 1))
         (script (on-key \"a\")
           (set c (item l i)) (change c 2) (if (not (< c a)) (move c))
           (say (item l half)) (say (* b 2)) (say (item l (+ i 5))))
         (script (on-key \"z\") (say (* b 3)))",
    );
    let dropped =
        ["c = l[i - 1];", "c += 2;", "if (c >= a)", "say(l[Math.floor(half) - 1])", "say(b * 3)"];
    assert_has(&code, &dropped);
    assert_has(&code, &["say(toNumber(b) * 2)", r#"say(l[i + 4] ?? "")"#]);
    assert!(
        report.contains("Replayed 1 scenario, which reached 11 of 12 blocks (91%)"),
        "{report}"
    );

    let said =
        |what| transpile(&sandbox, &format!("run {what} --scenario game.scenario.json")).success();
    let (folder, project) = (said("game"), said("game.sb3"));
    assert_eq!((folder.stdout, folder.stderr), (project.stdout, project.stderr));
    transpile(&sandbox, "check game --deny-warnings").success();
    transpile(&sandbox, "refresh game --check").success();
}

#[test]
fn what_a_player_types_is_converted_whatever_the_replay_saw() {
    let (code, _) = plain(
        &Sandbox::new(),
        r#"(var guess 0) (var digits 0)
           (script (flag) (if (= guess 5) (show)) (ask "?") (set guess (answer)) (if (= guess "yes") (hide)))
           (script (on-key "z") (set digits (join (x) 0)) (wait 1) (say (+ digits 1)) (say (+ guess 1)))"#,
    );
    assert_has(
        &code,
        &[
            "equals(guess, 5)",
            r#"equals(guess, "yes")"#,
            "toNumber(digits) + 1",
            "toNumber(guess) + 1",
        ],
    );
}

#[test]
fn with_no_scenario_the_input_is_generated() {
    let sandbox = Sandbox::new();
    let source =
        r#"(sprite Cat (var n 0) (script (on-key "a") (set n (/ (x) (y))) (say (* n 2))))"#;
    let stderr =
        transpile(sandbox.project("game.sb3", source), "game.sb3 --plain").success().stderr;
    assert!(stderr.contains("generated input, which reached 2 of 2 blocks"), "{stderr}");
    assert_has(&sandbox.read("game/Cat.js"), &["toNumber(n) * 2"]);
}

#[test]
fn a_replay_that_does_not_end_builds_nothing() {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", ENDLESS).write("game.scenario.json", r#"{"frames": 1}"#);
    fails(transpile(&sandbox, "game.sb3 --plain --timeout 2"), 5, "replays that run to their end");
    assert!(!sandbox.path("game").exists());
}
