//! Names in a project never decide where a file is written.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::files::{SQUARE, assert_refusal, build, unpacked, zip};
use crate::support::{Assembly, Sandbox};

const NAMES: [&str; 20] = [
    "../../escaped",
    "/escaped",
    "..\\escaped",
    "..",
    "",
    "CON",
    "cat",
    "CAT",
    "cat. ",
    "é",
    "e\u{301}",
    "Stage",
    "project",
    "index",
    "runtime",
    "50% #1?",
    "\"'`${a}\n*/</script>\u{2028}\0",
    "__proto__",
    "constructor",
    "class",
];

/// A sprite for each name, with a costume, a sound and a long list of each name, in its own file.
fn hostile() -> Assembly {
    let long = "猫".repeat(300);
    let names: Vec<&str> = NAMES.into_iter().chain([long.as_str()]).collect();
    let sprite = "(sprite S (script (flag) (say (which-costume name))))";
    let mut assembly = Assembly::new(&sprite.repeat(names.len()));
    let sound = Assembly::new("(stage (sound s 0.01))");
    assembly.assets.extend(sound.assets);
    assembly.assets.push(("../../escaped.svg".into(), SQUARE.into()));
    assembly.assets.sort();
    assembly.assets.dedup();
    let targets = assembly.project["targets"].as_array_mut().unwrap();
    for (target, name) in targets[1..].iter_mut().zip(&names) {
        target["name"] = json!(name);
        target["costumes"][0]["name"] = json!(format!("{name}!"));
    }
    let first = &mut targets[1];
    for name in &names {
        let costume = json!({ "name": name, "md5ext": "../../escaped.svg" });
        first["costumes"].as_array_mut().unwrap().push(costume);
        let mut sound = sound.project["targets"][0]["sounds"][0].clone();
        sound["name"] = json!(name);
        first["sounds"].as_array_mut().unwrap().push(sound);
        first["lists"][name] = json!([name, vec!["item"; 2000]]);
    }
    assembly
}

fn paths_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| [paths_under(&path), vec![path]].concat()).collect()
}

#[test]
fn every_file_stays_inside_and_apart_on_any_file_system() {
    let sandbox = Sandbox::new();
    sandbox.write("a/b/in", zip(&unpacked(&hostile(), "")));
    sandbox.transpile(&["build", "a/b/in", "-o", "a/b/out"]).success();
    let mut seen = HashSet::new();
    let out = sandbox.path("a/b/out");
    for path in paths_under(&sandbox.path("")) {
        if out.starts_with(&path) || path.ends_with("a/b/in") {
            continue;
        }
        assert!(path.starts_with(&out), "{path:?} escaped");
        let name = path.file_name().unwrap().to_str().unwrap().to_lowercase();
        assert!(name.len() < 128 && !name.ends_with(['.', ' ']), "{path:?}");
        assert!(!name.contains(|c: char| c.is_control() || "<>:\"\\|?*#%".contains(c)), "{path:?}");
        assert_ne!(name.split('.').next(), Some("con"), "{path:?}");
        let folded = path.to_str().unwrap().to_lowercase().replace("e\u{301}", "é");
        assert!(seen.insert(folded), "{path:?} collides");
    }
    assert!(seen.len() > 3 * NAMES.len());
}

#[test]
fn names_stay_text_in_both_engines() {
    let project = hostile().to_sb3();
    for engine in crate::support::ENGINES {
        let trace = Sandbox::new().replay(&project, &json!({ "frames": 1 }), &["--engine", engine]);
        let said = trace.said();
        for name in NAMES {
            assert!(said.contains(&format!("{name}!").as_str()), "{name:?} in {said:?}");
        }
    }
}

#[test]
fn a_failed_build_leaves_the_earlier_output_whole() {
    let (sandbox, first) = build(&Assembly::new("(sprite Cat (script (flag) (move 1)))").to_sb3());
    first.success();
    let contents = || {
        let mut paths = paths_under(&sandbox.path("out"));
        paths.sort();
        paths.into_iter().map(|path| (std::fs::read(&path).ok(), path)).collect::<Vec<_>>()
    };
    let before = contents();
    sandbox.project("in", "(sprite Dog (script (flag) (block robot_dance)))");
    assert_refusal(&sandbox.transpile(&["build", "in", "-o", "out"]), "robot_dance");
    assert!(before == contents());
}
