use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::transpile;
use crate::support::{ENGINES, Sandbox};

/// The cat walks 10 steps a frame, past the apple, and ends at x 200 in frame 20.
const WALK: &str = r#"
(stage (var |my score| 0) (list log))
(sprite Apple (at 100 0) (var ripe "yes") (script (flag) (clone "_myself_") (set-effect "GHOST" 25)))
(sprite Cat (script (flag)
  (say "Ready") (add log "start")
  (repeat 20 (move 10) (change |my score| 0.1))
  (say "Done: 20 steps") (add log 20)))"#;

/// The lines that a failing expectation adds to the report.
fn problems(expect: Value, engine: &str) -> Vec<String> {
    let sandbox = Sandbox::new();
    sandbox.project("a.sb3", WALK);
    sandbox.write("a.scenario.json", json!({"frames": 100, "expect": expect}).to_string());
    let finished = transpile(&sandbox, &format!("test --engine {engine}"));
    let indented = finished.stdout.lines().filter(|line| line.starts_with(' '));
    let problems: Vec<_> = indented.map(|line| line.trim().to_owned()).collect();
    assert_eq!(finished.code, Some(if problems.is_empty() { 0 } else { 4 }), "{finished:?}");
    problems
}

#[test]
fn what_holds_passes() {
    let expect = json!([
        {"said": "Ready", "frame": 1},
        {"sprite": "Cat", "said": ["Ready", {"contains": "DONE"}], "bubble": {"matches": "\\d+ steps$"}},
        {"said": {"contains": "steps", "not": "Oops"}},
        {"sprite": "Apple", "said": {"not": {"contains": ""}}},
        {"vars": {"my score": 2, "ripe": "yes"}, "lists": {"log": ["start", 20]}},
        {"frame": 0, "lists": {"log": []}, "sprite": "Cat", "x": 0},
        {"frame": 5, "sprite": "Cat", "x": 50, "y": {"min": -1, "max": 1}, "touching": {"Apple": false}},
        {"by": 12, "sprite": "Cat", "touching": {"Apple": true, "edge": false}},
        {"frame": 99, "lists": {"log": {"length": 2, "contains": "start"}}},
        {"sprite": "Apple", "clones": 1, "effects": {"ghost": 25}, "visible": true, "size": 100},
    ]);
    for engine in ENGINES {
        assert_eq!(problems(expect.clone(), engine), [""; 0]);
    }
}

#[test]
fn what_does_not_hold_is_told_in_scratchs_names_earliest_first() {
    let expect = json!([
        {"name": "says hello", "said": "Hello", "frame": 30},
        {"frame": 5, "sprite": "Cat", "x": {"min": 60}},
        {"by": 3, "sprite": "Cat", "touching": {"Apple": true}},
        {"frame": 31, "said": [{"contains": "done"}, "Ready"]},
        {"by": 32, "said": {"not": {"contains": "steps"}}},
        {"frame": 33, "lists": {"log": ["start", 21]}, "vars": {"ripe": 0}},
        {"frame": 34, "vars": {"score": 2}},
        {"frame": 35, "sprite": "Dog", "said": {"not": "Woof"}},
        {"frame": 36, "x": 0},
    ]);
    let heard = r#"what was said: "Ready", "Done: 20 steps""#;
    assert_eq!(
        problems(expect, "embedded"),
        [
            r#"expectation 3, frame 3: Cat is not touching "Apple""#,
            "expectation 2, frame 5: Cat: x is 50, expected at least 60",
            &format!(r#"says hello, frame 30: nobody said "Hello"; {heard}"#),
            &format!(
                r#"expectation 4, frame 31: nobody said "Ready" after something that contains "done"; {heard}"#
            ),
            r#"expectation 5, frame 32: Cat said "Done: 20 steps" in frame 21, which was not to be said"#,
            r#"expectation 6, frame 33: variable "ripe" is "yes", expected 0; list "log", item 2 is 20, expected 21"#,
            r#"expectation 7, frame 34: there is no variable "score", only "my score", "ripe""#,
            r#"expectation 8, frame 35: there is no sprite "Dog", only "Apple", "Cat""#,
            r#"expectation 9, frame 36: the expectation needs a "sprite": there are "Apple", "Cat""#,
        ]
    );
}
