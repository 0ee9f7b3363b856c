use serde_json::{Value, json};

use crate::support::{Sandbox, repository};

const PROJECT: &str = r#"
(stage (var score 0) (var shown 0.5) (var guess 0) (list sizes 1))
(sprite |A "cat"| (var i 0)
  (define (branch size) (if (> size 12) (call branch (* size 0.7)) (call count)))
  (warp (count) (repeat 9 (change i 1) (change score (item sizes i)) (call note)))
  (define (note) (say shown) (set guess (answer)) (move score))
  (script (flag) (call branch 60)))"#;

fn explain(flags: &[&str]) -> String {
    let arguments = [&["explain", "game.sb3"], flags].concat();
    Sandbox::new().project("game.sb3", PROJECT).transpile(&arguments).success().stdout
}

#[test]
fn text_shows_each_form_and_each_decline() {
    insta::assert_snapshot!(explain(&[]));
}

#[test]
fn dot_shows_the_call_graph() {
    insta::assert_snapshot!(explain(&["--format", "dot"]));
}

#[test]
fn json_gives_depths_cycles_and_codes() {
    let output = explain(&["--format", "json", "--expose", "score"]);
    let explanation: Value = serde_json::from_str(&output).unwrap();
    let branch = &explanation["routines"][0];
    assert_eq!(branch["calls"][0], json!({"callee": 0, "form": "recurse", "depth": 1}));
    assert_eq!(branch["declines"][0]["code"], "PacedRecursion");
    assert_eq!(explanation["cycles"], json!([[0]]));
    assert_eq!(explanation["variables"][0]["decline"]["code"], "Exposed");
}

#[test]
fn the_docs_list_every_code() {
    let read = |path| std::fs::read_to_string(repository(path)).unwrap();
    let (source, docs) = (read("src/diagnostic/decline.rs"), read("docs/explain.md"));
    let codes = source.split("Self::").skip(1).filter_map(|arm| Some(arm.split_once(" =>")?.0));
    let (listed, missing): (Vec<_>, Vec<_>) =
        codes.partition(|code| docs.contains(&format!("| `{code}`")));
    assert!(!listed.is_empty() && missing.is_empty(), "{missing:?}");
}
