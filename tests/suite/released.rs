//! What users stored with release 0.1.0 still opens whole. tests/fixtures/0.1.0 describes the files.

use std::fs;
use std::process::Command;

use pretty_assertions::assert_eq;
use serde_json::Value;

use crate::support::{ENGINES, Finished, Sandbox, repository};

const POEM: &str = "Poet: 3 words\nPoet: cats\nPoet: can\nPoet: code\n";
const TREE: &str = "Tree: 129 blossoms\nTree: 50000 rings\nTree: at the edge: false\n";
const SAID: [(&str, &str); 2] = [("edited", TREE), ("with-library", POEM)];

fn stored() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir(repository("tests/fixtures/0.1.0")).unwrap().map(Result::unwrap) {
        sandbox.write(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    let mut tar = Command::new("tar");
    Finished::run(tar.args(["-xzf", "folders.tar.gz"]).current_dir(sandbox.path("")), "").success();
    sandbox
}

#[track_caller]
fn matches_its_snapshots(sandbox: &Sandbox, project: &str) {
    for engine in ENGINES {
        let test = ["test", project, "--scenario", "catch.scenario.json", "--engine", engine];
        let report = sandbox.transpile(&test).success().stdout;
        assert!(report.contains("(3/3)"), "{report}");
    }
}

#[track_caller]
fn each_folder_runs(sandbox: &Sandbox) {
    matches_its_snapshots(sandbox, "built");
    for (folder, said) in SAID {
        assert_eq!(sandbox.node(&[folder]).success().stdout, said, "{folder}");
        for engine in ENGINES {
            let run = sandbox.transpile(&["run", folder, "--engine", engine]).success();
            assert_eq!(run.stdout, said, "{folder} in {engine}");
        }
    }
}

#[test]
fn a_scenario_matches_its_snapshots() {
    matches_its_snapshots(&stored(), "catch.sb3");
}

#[test]
fn a_picture_still_tells_a_game_that_ends_one_frame_later() {
    let sandbox = stored();
    let scenario = r#"{"frames": 121, "seed": 1, "answers": ["Ada"], "events": [
        {"frame": 20, "key": "right arrow", "down": true},
        {"frame": 32, "key": "right arrow", "down": false}
    ], "snapshot": {"picture": "catch.png"}}"#;
    let run = |scenario: &str| {
        sandbox.write("s.json", scenario).transpile(&["test", "catch.sb3", "--scenario", "s.json"])
    };
    run(&scenario.replace("121", "120")).success();
    assert!(run(scenario).stdout.contains("picture: it differs in"));
}

#[test]
fn folders_run_with_their_own_runtime() {
    each_folder_runs(&stored());
}

#[test]
fn folders_run_after_a_refresh() {
    let sandbox = stored();
    let code = sandbox.read("edited/Tree.js");
    for folder in ["built", "edited", "with-library"] {
        sandbox.transpile(&["check", folder, "--deny-warnings"]).success();
        sandbox.transpile(&["refresh", folder]).success();
    }
    assert_eq!(sandbox.read("edited/Tree.js"), code);
    each_folder_runs(&sandbox);
}

#[test]
fn folders_run_with_a_new_runtime() {
    let sandbox = stored();
    for folder in ["built", "edited", "with-library"] {
        fs::remove_dir_all(sandbox.path(folder).join("runtime")).unwrap();
        sandbox.transpile(&["refresh", folder]).success();
    }
    each_folder_runs(&sandbox);
}

#[test]
fn a_folder_gets_a_new_runtime_once_it_sets_visible() {
    let sandbox = stored();
    let script = "whenFlagClicked(function* () {";
    let edited = format!("{script} this.visible = false; this.say(this.visible); this.show();");
    sandbox.write(
        "with-library/Poet.js",
        sandbox.read("with-library/Poet.js").replace(script, &edited),
    );
    let said = sandbox.transpile(&["run", "with-library"]).success().stdout;
    assert_eq!(said, format!("Poet: false\n{POEM}"));
}

#[test]
fn a_build_replaces_an_untouched_folder_and_spares_an_edited_one() {
    let sandbox = stored();
    sandbox.transpile(&["build", "catch.sb3", "-o", "built", "--deny-warnings"]).success();
    matches_its_snapshots(&sandbox, "built");

    let code = sandbox.read("edited/Tree.js");
    sandbox.write("tree.sb3", fs::read(repository("examples/tree.sb3")).unwrap());
    let refused = sandbox.transpile(&["build", "tree.sb3", "-o", "edited"]);
    assert!(refused.code == Some(1) && refused.stderr.contains("Tree.js"), "{refused:?}");
    assert_eq!(sandbox.read("edited/Tree.js"), code);
}

#[test]
fn precompiled_libraries_link() {
    let sandbox = stored();
    let said = |project, library| sandbox.transpile(&["run", project, "--lib", library]).success();
    assert_eq!(said("poem.sb3", "words.tlib").stdout, POEM);
    let drawn = said("drawing.sb3", "figures.tlib").stdout;
    assert_eq!(drawn, "Artist: I ended at x 20\nPolygons drawn: 2\n");
}

#[test]
fn json_reports_keep_their_fields() {
    let sandbox = stored();
    let code = sandbox.read("built/Star.js");
    sandbox.write("built/Star.js", code.replace("\"caught\"", "\"cought\""));
    for (command, input, file) in
        [("explain", "catch.sb3", "explain.json"), ("check", "built", "diagnostics.json")]
    {
        let now = sandbox.transpile(&[command, input, "--format", "json"]).success().stdout;
        let [then, now] = [sandbox.read(file), now].map(|it| serde_json::from_str(&it).unwrap());
        has_the_fields_of(&then, &now, file);
    }
}

/// Wording may change and fields may be added, but none goes or changes its type, and codes stay.
fn has_the_fields_of(then: &Value, now: &Value, path: &str) {
    match (then, now) {
        (Value::Object(then), Value::Object(now)) => {
            for (key, value) in then {
                let path = format!("{path}.{key}");
                let kept = now.get(key).unwrap_or_else(|| panic!("{path} has gone"));
                has_the_fields_of(value, kept, &path);
            }
        }
        (Value::Array(then), Value::Array(now)) => {
            assert_eq!(then.len(), now.len(), "{path}");
            then.iter().zip(now).for_each(|(then, now)| has_the_fields_of(then, now, path));
        }
        (Value::Null, _) => {}
        (Value::String(_), Value::String(_)) if !path.ends_with(".code") => {}
        _ => assert_eq!(then, now, "{path}"),
    }
}
