//! Nothing that a user has typed is lost, and nothing that they have not typed counts as an edit.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;

use pretty_assertions::assert_eq;

use super::{fails, transpile};
use crate::support::Sandbox;

const GAME: &str = r#"(sprite Cat (script (flag) (say "Meow")))"#;

fn built() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", GAME).write("s.json", r#"{"frames": 1}"#);
    transpile(&sandbox, "game.sb3").success();
    sandbox
}

/// With a call of `wait` that lacks its `yield*`, so `refresh` has to rewrite the module.
fn stale() -> Sandbox {
    let sandbox = built();
    sandbox.write("game/Cat.js", sandbox.read("game/Cat.js").replace(r#"say("Meow")"#, "wait(1)"));
    sandbox
}

#[test]
#[cfg(target_os = "linux")]
fn an_edit_that_is_saved_during_a_refresh_is_kept() {
    let sandbox = stale();
    // `refresh` reads and thinks, and then waits for this lock before it writes.
    let lock = fs::File::open(sandbox.path("game")).unwrap();
    lock.lock().unwrap();
    let mut child = sandbox.command(&["refresh", "game"]).stderr(Stdio::piped()).spawn().unwrap();
    let pid = child.id().to_string();
    let is_waiting = |line: &str| line.contains("->") && line.split(' ').any(|word| word == pid);
    while !fs::read_to_string("/proc/locks").unwrap().lines().any(is_waiting) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let edited = sandbox.read("game/Cat.js") + "// Typed meanwhile.\n";
    sandbox.write("game/Cat.js", &edited);
    lock.unlock().unwrap();

    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("game/Cat.js was saved while"));
    assert_eq!((output.status.code(), sandbox.read("game/Cat.js")), (Some(1), edited));
    transpile(&sandbox, "refresh game").success();
    assert!(sandbox.read("game/Cat.js").contains("Typed meanwhile"));
}

#[test]
fn an_interrupt_among_the_writes_leaves_all_files_or_none() {
    let sandbox = Sandbox::new();
    let sprites: String = (0..100).map(|n| GAME.replace("Cat", &format!("Cat{n}"))).collect();
    sandbox.project("game.sb3", &sprites);
    transpile(&sandbox, "game.sb3").success();
    let modules: Vec<_> = (0..100).map(|n| format!("game/Cat{n}.js")).collect();
    let stale = |module: &String| sandbox.read(module).replace(r#"say("Meow")"#, "wait(1)");
    let before: Vec<_> = modules.iter().map(stale).collect();
    for (module, code) in modules.iter().zip(&before) {
        sandbox.write(module, code);
    }

    let mut child = sandbox.command(&["refresh", "game", "--quiet"]).spawn().unwrap();
    let staging = sandbox.path("game/.transpile-staging");
    while child.try_wait().unwrap().is_none() {
        if staging.exists() {
            // SAFETY: The process is this test's own child, and has not been waited for.
            unsafe { libc::kill(child.id() as i32, libc::SIGTERM) };
        }
    }
    let mended = modules.iter().zip(&before).filter(|(path, old)| sandbox.read(path) != **old);
    assert_eq!((mended.count(), staging.exists()), (100, false));
}

#[test]
fn a_rewritten_file_keeps_its_mode() {
    let sandbox = stale();
    let module = sandbox.path("game/Cat.js");
    fs::set_permissions(&module, fs::Permissions::from_mode(0o600)).unwrap();
    for line in ["refresh game", "game.sb3 --force"] {
        let before = sandbox.read("game/Cat.js");
        transpile(&sandbox, line).success();
        assert_ne!(sandbox.read("game/Cat.js"), before);
        assert_eq!(module.metadata().unwrap().permissions().mode() & 0o777, 0o600, "{line}");
    }
}

#[test]
fn a_link_in_a_folder_is_named_as_the_cause() {
    for name in ["Cat.js", "project.js", "assets"] {
        let sandbox = stale();
        let place = sandbox.path(&format!("game/{name}"));
        fs::rename(&place, sandbox.path(name)).unwrap();
        symlink(sandbox.path(name), place).unwrap();
        for command in ["refresh game", "check game", "run game", "build game -o out"] {
            let stderr = transpile(&sandbox, command).stderr;
            assert!(stderr.contains(&format!("game/{name} is a symbolic link")), "{stderr}");
        }
    }
}

#[test]
fn no_output_takes_the_place_of_a_file_of_the_project() {
    let sandbox = built();
    let module = sandbox.read("game/Cat.js") + "export const level = './level.json';\n";
    sandbox.write("game/Cat.js", &module).write("game/level.json", "[]");
    symlink("game/Cat.js", sandbox.path("link")).unwrap();
    let run = |output: &str| transpile(&sandbox, &format!("run game --scenario s.json {output}"));
    for file in ["game/Cat.js", "game/level.json", "game/shapes.bin", "game/../game/Cat.js", "link"]
    {
        fails(run(&format!("--trace {file}")), 2, "is part of the project");
    }
    fails(run("--screenshot game/index.html"), 2, "is part of the project");
    let test = "test game --scenario s.json --csv game/project.js";
    fails(transpile(&sandbox, test), 2, "is part of the project");
    assert_eq!(sandbox.read("game/Cat.js"), module);
    for _again in 0..2 {
        run("--trace game/trace.json --engine embedded").success();
    }
}

#[test]
fn line_endings_that_git_has_changed_are_no_edit() {
    let sandbox = built();
    transpile(&sandbox, "game.sb3 --single-file").success();
    for file in ["game/Cat.js", "game/runtime/index.js", "game/.transpile.json", "game.html"] {
        sandbox.write(file, sandbox.read(file).replace('\n', "\r\n"));
    }
    sandbox.project("game.sb3", &GAME.replace("Meow", "Purr"));
    transpile(&sandbox, "game.sb3").success();
    transpile(&sandbox, "game.sb3 --single-file").success();
    assert!(sandbox.read("game/Cat.js").contains("Purr"));
    assert!(sandbox.read("game/runtime/index.js").contains("\r\n"), "it needed no writing");

    sandbox.write("game/Cat.js", sandbox.read("game/Cat.js").replace('\n', " \r\n"));
    fails(transpile(&sandbox, "game.sb3"), 1, "Cat.js has been edited");
}
