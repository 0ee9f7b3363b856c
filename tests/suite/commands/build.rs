use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use pretty_assertions::assert_eq;
use serde_json::{Value, json};

use super::{GREETER, UNSUPPORTED, fails, transpile};
use crate::support::Sandbox;

const DOG: &str = r#"(sprite Dog (script (flag) (say "Woof")))"#;

/// Every file and folder, with a checksum that is short enough to show.
fn tree(root: &Path) -> BTreeMap<PathBuf, Option<String>> {
    let mut all = BTreeMap::new();
    for path in fs::read_dir(root).unwrap().map(|entry| entry.unwrap().path()) {
        let name = PathBuf::from(path.file_name().unwrap());
        if path.is_dir() {
            all.extend(tree(&path).into_iter().map(|(inner, sum)| (name.join(inner), sum)));
        }
        all.insert(name, fs::read(&path).ok().map(|bytes| format!("{:x}", md5::compute(bytes))));
    }
    all
}

/// `game.sb3` has been built into `game`, and `dog.sb3` is another project.
fn built() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", GREETER).project("dog.sb3", DOG);
    transpile(&sandbox, "game.sb3").success();
    sandbox
}

#[test]
fn a_bare_project_is_built_into_a_folder_of_its_name() {
    let sandbox = built();
    assert_eq!(transpile(&sandbox, "--quiet -o other game.sb3").success().stderr, "");
    assert!(sandbox.read("game/Cat.js").contains("class Cat"));
    assert_eq!(tree(&sandbox.path("game")), tree(&sandbox.path("other")));
    fails(transpile(&sandbox, "biuld game.sb3"), 2, "similar subcommand exists: 'build'");
}

#[test]
fn an_unpacked_project_builds_as_its_archive_does() {
    let sandbox = built();
    let archive = zip::ZipArchive::new(fs::File::open(sandbox.path("game.sb3")).unwrap());
    archive.unwrap().extract(sandbox.path("in/game")).unwrap();
    for (input, output) in [("in/game", "a"), ("in/game/project.json", "b")] {
        transpile(&sandbox, &format!("{input} -o {output} --deny-warnings")).success();
        assert_eq!(tree(&sandbox.path(output)), tree(&sandbox.path("game")));
    }
}

#[test]
fn a_rebuild_equals_a_fresh_build_and_keeps_the_users_files() {
    let sandbox = built();
    sandbox.write("game/notes.txt", "mine").write("fresh/notes.txt", "mine");
    let modified =
        || fs::metadata(sandbox.path("game/runtime/index.js")).unwrap().modified().unwrap();
    let before = modified();
    transpile(&sandbox, "build dog.sb3 -o game").success();
    transpile(&sandbox, "build dog.sb3 -o fresh").success();
    assert_eq!(tree(&sandbox.path("game")), tree(&sandbox.path("fresh")));
    assert_eq!(modified(), before, "a file that has not changed was written again");
}

#[test]
fn an_edited_or_foreign_file_is_overwritten_only_by_force() {
    let sandbox = built();
    sandbox.write("game/Stage.js", "// edited").write("game/Dog.js", "// mine");
    let before = tree(&sandbox.path("game"));
    let stderr = fails(transpile(&sandbox, "build dog.sb3 -o game"), 1, "Stage.js has been edited");
    assert!(stderr.contains("Dog.js was not written by transpile") && stderr.contains("--force"));
    assert_eq!(tree(&sandbox.path("game")), before);
    transpile(&sandbox, "build dog.sb3 -o game --force").success();
    assert!(sandbox.read("game/Dog.js").contains("Woof"));
}

#[test]
fn an_edited_file_outlives_its_sprite() {
    let sandbox = built();
    sandbox.write("game/Cat.js", "// edited");
    let before = tree(&sandbox.path("game"));
    fails(transpile(&sandbox, "build dog.sb3 -o game --deny-warnings"), 1, "Cat.js is no longer");
    assert_eq!(tree(&sandbox.path("game")), before);
    fails(transpile(&sandbox, "build dog.sb3 -o game"), 0, "Cat.js is no longer");
    assert_eq!(sandbox.read("game/Cat.js"), "// edited");
}

#[test]
fn a_failed_build_changes_nothing() {
    let sandbox = built();
    sandbox.project("robot.sb3", UNSUPPORTED).write("essay.sb3", "My summer");
    let before = tree(&sandbox.path(""));
    for output in ["game", "new"] {
        fails(transpile(&sandbox, &format!("robot.sb3 -o {output}")), 1, "robot_dance");
        let stderr = fails(transpile(&sandbox, &format!("essay.sb3 -o {output}")), 1, "essay.sb3");
        assert_eq!(stderr.lines().count(), 1, "{stderr}");
    }
    fails(transpile(&sandbox, "absent.sb3"), 1, "cannot read absent.sb3");
    fails(transpile(&sandbox, "game.sb3 -o dog.sb3 --force"), 1, "it is a file");
    fails(transpile(&sandbox, "game.sb3 -o game.sb3 --single-file --force"), 2, "project itself");
    assert_eq!(tree(&sandbox.path("")), before);
}

#[test]
fn a_build_that_was_interrupted_is_no_obstacle() {
    let sandbox = built();
    transpile(&sandbox, "dog.sb3").success();
    let manifest = |name: &str| -> Value { serde_json::from_str(&sandbox.read(name)).unwrap() };
    let (mut both, new) = (manifest("game/.transpile.json"), manifest("dog/.transpile.json"));
    both["files"]["Stage.js"].as_array_mut().unwrap().push(new["files"]["Stage.js"][0].clone());
    let before = tree(&sandbox.path("game"));
    sandbox.write("game/.transpile.json", both.to_string());
    sandbox.write("game/Stage.js", sandbox.read("dog/Stage.js"));
    // The second time there is nothing else to do.
    for _ in 0..2 {
        sandbox.write("game/.transpile-staging/new/Dog.js", "half a fi");
        transpile(&sandbox, "game.sb3").success();
        assert_eq!(tree(&sandbox.path("game")), before);
    }
}

#[test]
fn a_manifest_cannot_name_a_file_outside_its_folder() {
    let sandbox = built();
    sandbox.write("empty.txt", "");
    for files in [json!({"../empty.txt": ["0-00000000"]}), json!(7)] {
        sandbox.write("game/.transpile.json", json!({"format": 1, "files": files}).to_string());
        fails(transpile(&sandbox, "game.sb3"), 1, "is damaged");
        transpile(&sandbox, "game.sb3 --force").success();
        assert!(sandbox.path("empty.txt").exists());
    }
}

#[cfg(unix)]
#[test]
fn nothing_is_written_through_a_link() {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", GREETER).write("outside/Cat.js", "mine").write("game/a", "");
    for (target, link) in [("outside", "game/runtime"), ("outside/Cat.js", "game/Cat.js")] {
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
    }
    let before = tree(&sandbox.path("outside"));
    fails(transpile(&sandbox, "game.sb3"), 1, "runtime is in the way");
    transpile(&sandbox, "game.sb3 --force").success();
    assert_eq!(tree(&sandbox.path("outside")), before);
    assert!(sandbox.path("game/runtime/index.js").is_file());
}

#[test]
fn a_single_file_replaces_only_an_unedited_one_of_ours() {
    let sandbox = built();
    transpile(&sandbox, "game.sb3 --single-file").success();
    transpile(&sandbox, "dog.sb3 --single-file -o game.html --title Walkies").success();
    let edited = sandbox.read("game.html").replace("<title>Walkies", "<title>Mine");
    sandbox.write("game.html", &edited);
    fails(transpile(&sandbox, "game.sb3 --single-file"), 1, "game.html was edited");
    assert_eq!(sandbox.read("game.html"), edited);
    transpile(&sandbox, "build game --single-file --force").success();
    assert!(sandbox.read("game.html").contains("<title>game"));
}

#[test]
fn a_single_file_goes_into_a_folder_that_is_named_as_the_output() {
    let sandbox = built();
    transpile(&sandbox, "game.sb3 --single-file -o site/").success();
    transpile(&sandbox, "dog.sb3 --single-file -o site").success();
    let pages: Vec<_> = tree(&sandbox.path("site")).into_keys().collect();
    assert_eq!(pages, [Path::new("dog.html"), Path::new("game.html")]);
    fails(transpile(&sandbox, "game.sb3 -o Game.HTML"), 2, "Add --single-file");
}

#[test]
fn a_module_in_place_of_its_folder_is_pointed_to_the_folder() {
    fails(transpile(&built(), "run game/Cat.js"), 1, "that it is part of: game\n");
}

#[test]
fn switches_take_the_place_of_the_settings_comment() {
    let sandbox = Sandbox::new();
    let comment = r#"{\"framerate\":60,\"turbo\":true} // _twconfig_"#;
    sandbox.project("game.sb3", &format!(r#"(stage (comment "{comment}"))"#));
    let settings = |flags: &str| {
        transpile(&sandbox, &format!("game.sb3 {flags}")).success();
        let show = "import('./game/project.js').then(({default: {settings: s}}) => \
                    console.log(!!s.turbo, s.frameRate, s.cloneLimit, s.fencing, s.width, s.height))";
        sandbox.node(&["-e", show]).success().stdout
    };
    assert_eq!(settings(""), "true 60 undefined undefined undefined undefined\n");
    let flags = "--no-turbo --clone-limit 5 --no-fencing --stage-size 640x400";
    assert_eq!(settings(flags), "false 60 5 false 640 400\n");
    fails(transpile(&sandbox, "game.sb3 --frame-rate 0"), 2, "from 1 to 250");
}

#[test]
fn warnings_can_be_read_as_json_and_denied() {
    let sandbox = Sandbox::new();
    sandbox.project("robot.sb3", UNSUPPORTED);
    let line = "robot.sb3 --allow-unsupported --diagnostics json";
    fails(transpile(&sandbox, &format!("{line} --deny-warnings")), 1, r#""code":"WarningsDenied""#);
    assert!(!sandbox.path("robot").exists());
    let warning: Value = serde_json::from_str(&transpile(&sandbox, line).success().stderr).unwrap();
    let fields = ["severity", "code", "sprite"].map(|field| warning[field].as_str().unwrap());
    assert_eq!(fields, ["warning", "UnsupportedBlock", "Cat"]);
}

#[test]
fn a_watch_builds_each_save_and_outlasts_a_bad_one() {
    let sandbox = built();
    let mut watch =
        sandbox.command(&["game.sb3", "--watch"]).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(watch.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut hear = |start: &str| lines.any(|line| line.starts_with(start));
    let started = hear("Watching");
    sandbox.write("game.sb3", "half saved");
    let refused = hear("error: game.sb3");
    fs::rename(sandbox.path("dog.sb3"), sandbox.path("game.sb3")).unwrap();
    let rebuilt = hear("Built");
    watch.kill().and_then(|()| watch.wait()).unwrap();
    assert!(started && refused && rebuilt);
    assert!(sandbox.read("game/Dog.js").contains("Woof"));
}

#[test]
fn completions_know_the_flags_and_not_the_worker() {
    let script = transpile(&Sandbox::new(), "completions bash").success().stdout;
    assert!(script.contains("--single-file") && script.contains("--deny-warnings"));
    assert!(!script.contains("worker"));
}
