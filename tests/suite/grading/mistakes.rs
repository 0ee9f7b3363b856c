//! A mistake in a test is told as the teacher's, with its line.

use super::{assert_has, test_file, transpile};
use crate::support::{ENGINES, Sandbox};

const CAT: &str = "(stage (var score 0)) (sprite Cat (script (flag) (move 1)))";

#[test]
fn a_mistake_in_a_check_leaves_it_unmarked_and_names_its_line() {
    let cases = [
        ("game.sprite().xPos > 0", r#"a sprite has no member "xPos""#),
        ("game.rum(1)", r#"Did you mean "run"?"#),
        ("game.hold('ArrowLeft', 1)", r#"Did you mean "left arrow"?"#),
        ("game.run('2')", r#"a time must be from 0 to 3600 seconds, not "2""#),
        ("game.runUntil('it moves', game.frame > 1)", "must be a function"),
        ("game.variable() > 3", "a variable's .value"),
        ("expect(undefined).toBeLessThan(1)", "compares numbers"),
        ("expect(1).toBeGreater(0)", r#"Did you mean "toBeGreaterThan"?"#),
        ("game.run(1, () => game.tap('a'))", "cannot be run from inside a condition"),
        ("game.countBlocks('forver')", r#"Did you mean "forever"?"#),
        ("game.sprite({ movesBy: 'a' })", r#"Did you mean "movedBy"?"#),
        ("missing()", "ReferenceError"),
    ];
    let check = |(index, (code, _)): (usize, &(&str, &str))| {
        format!("test('{index}', {{ hint: 'For pupils.' }}, (game) => {{ {code}; }});\n")
    };
    let checks: String = cases.iter().enumerate().map(check).collect();
    let sandbox = Sandbox::new();
    sandbox
        .project("a.sb3", CAT)
        .write("a.test.js", test_file(&(checks + "test('fine', () => {});")));
    for engine in ENGINES {
        let finished = transpile(
            &sandbox,
            &format!("test a.sb3 --scenario a.test.js --engine {engine} --csv r.csv"),
        );
        assert_eq!(finished.code, Some(2), "{finished:?}");
        let lines: Vec<_> = finished.stdout.lines().collect();
        assert_eq!(lines[0], "unmarked a.sb3, a (1 of 13 points)");
        for (index, (_, words)) in cases.iter().enumerate() {
            let place = format!("a.test.js:{}:", index + 2);
            assert_has(lines[index + 1], &[&place, "mistake in the test", words]);
        }
        assert!(!finished.stdout.contains("For pupils."));
        assert_has(&finished.stderr, &["game.sprite().xPos > 0", "It came out with a.sb3"]);
        assert_has(&sandbox.read("r.csv"), &[r#""unmarked",1,13,1,13,"","""#]);
    }
}

#[test]
fn a_loop_that_runs_no_frame_is_the_test_s_mistake() {
    let sandbox = Sandbox::new();
    let check = "test('a', (game) => {\n  while (game.frame < 1) {}\n});";
    sandbox.project("a.sb3", CAT).write("a.test.js", test_file(check));
    let finished = transpile(&sandbox, "test --engine node");
    assert_has(&finished.stdout, &["unmarked", "a.test.js:3:", "never lets a frame run"]);
}

#[test]
fn a_test_that_cannot_be_loaded_stops_everything_before_it_starts() {
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", CAT);
    for (checks, words) in [
        ("test('a', (game) => {", &["a.test.js:2:"][..]),
        ("import fs from 'node:fs';", &["a.test.js:2:", r#"cannot import "node:fs""#]),
        ("import './gone.js';", &["a.test.js:2:", "cannot read gone.js"]),
        ("\ntest('a', { point: 2 }, () => {});", &["a.test.js:3:", r#"Did you mean "points"?"#]),
        ("test('a', () => {});\ntest('a', () => {});", &["a.test.js:3:", "two checks"]),
        ("", &["a.test.js has no check"]),
    ] {
        sandbox.write("a.test.js", test_file(checks));
        let finished = transpile(&sandbox, "test --engine embedded");
        assert_eq!((finished.code, &*finished.stdout), (Some(2), ""), "{finished:?}");
        assert_has(&finished.stderr, words);
    }
}

#[test]
fn a_test_may_import_helpers_and_be_saved_on_windows() {
    let sandbox = Sandbox::new();
    let test =
        test_file("import { slip } from '../my helpers/ü.js';\ntest('a', (game) => slip(game));");
    sandbox
        .project("a.sb3", CAT)
        .write("t/a.test.js", format!("\u{feff}{}", test.replace('\n', "\r\n")));
    sandbox.write("my helpers/ü.js", "export function slip(game) {\r\n  game.step(-1);\r\n}");
    for engine in ENGINES {
        let finished = transpile(&sandbox, &format!("test a.sb3 --scenario t --engine {engine}"));
        assert_has(&finished.stdout, &["ü.js:2:", "step() takes a number of frames, not -1"]);
    }
}

#[test]
fn another_runner_s_test_beside_a_project_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", CAT).write("a.scenario.json", r#"{"frames": 1}"#);
    sandbox.write("a.test.js", "import { test } from 'vitest';");
    let finished = transpile(&sandbox, "test --engine embedded").success();
    assert_eq!(finished.stdout.lines().count(), 2, "{finished:?}");
}
