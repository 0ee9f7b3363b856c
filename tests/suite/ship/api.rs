//! The public Rust API, as another crate sees it.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::thread;

use pretty_assertions::assert_eq;
use sb3_transpile::{Options, Severity, single_file, transpile};

use crate::support::{Finished, Sandbox, assemble, repository};

const UNSUPPORTED: &str = r#"(sprite Cat (script (flag) (block robot_dance $STYLE "jig")))"#;

#[test]
fn gives_the_files_that_the_command_writes() {
    let project = fs::read(repository("examples/catch.sb3")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("catch.sb3", &project);
    sandbox.transpile(&["build", "catch.sb3", "-o", "out", "--title", "Catch"]).success();
    let mut options = Options::default();
    options.title = Some("Catch".into());

    let output = transpile(&project, &options);
    assert_eq!(output.diagnostics, []);
    assert!(output.files.iter().any(|file| file.path == "Basket.js"));
    for file in output.files {
        let written = fs::read(sandbox.path("out").join(&file.path)).unwrap();
        assert!(written == file.bytes, "{} differs", file.path);
    }
}

#[test]
fn bytes_that_are_no_project_give_one_error_and_no_files() {
    let output = transpile(b"Dear teacher,", &Options::default());
    assert!(output.has_errors() && output.files.is_empty());
    assert_eq!(output.diagnostics.len(), 1);
}

#[test]
fn an_unsupported_block_is_an_error_unless_it_is_allowed() {
    for (allowed, severity) in [(false, Severity::Error), (true, Severity::Warning)] {
        let mut options = Options::default();
        options.allow_unsupported = allowed;
        let output = transpile(&assemble(UNSUPPORTED), &options);
        let [diagnostic] = &output.diagnostics[..] else { panic!("{:?}", output.diagnostics) };
        assert_eq!((diagnostic.severity, diagnostic.sprite.as_deref()), (severity, Some("Cat")));
        assert_eq!(output.files.is_empty(), !allowed);
    }
}

#[test]
fn settings_that_the_command_would_refuse_are_an_error() {
    for (frame_rate, width, named) in [(f64::NAN, 480, "frame rate NaN"), (30.0, 0, "side 0")] {
        let mut options = Options::default();
        (options.settings.frame_rate, options.settings.width) = (Some(frame_rate), Some(width));
        let output = transpile(&assemble("(stage)"), &options);
        assert!(output.has_errors() && output.diagnostics[0].message.contains(named));
    }
}

#[test]
fn deep_nesting_does_not_depend_on_the_callers_stack() {
    let nested = format!("{}(timer){}", "(math \"sin\" ".repeat(4_900), ")".repeat(4_900));
    let source =
        ["Cat", "Dog"].map(|name| format!("(sprite {name} (script (flag) (say {nested})))"));
    let assembler = thread::Builder::new().stack_size(256 << 20);
    let project = assembler.spawn(move || assemble(&source.concat())).unwrap().join().unwrap();
    let build = move || single_file(&transpile(&project, &Options::default()).files);
    thread::Builder::new().stack_size(64 << 10).spawn(build).unwrap().join().unwrap().unwrap();
}

fn run_build_script(source: &str) -> (Sandbox, Finished) {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", source);
    let binary = Path::new(env!("CARGO_BIN_EXE_transpile"));
    let mut script = Command::new(binary.with_file_name("examples").join("build-script"));
    let finished = Finished::run(script.current_dir(sandbox.path("")).env("OUT_DIR", "."), "");
    (sandbox, finished)
}

#[test]
fn the_example_build_script_writes_a_page() {
    let (sandbox, finished) = run_build_script("(sprite Cat (script (flag) (say 1)))");
    assert_eq!(finished.success().stdout, "cargo::rerun-if-changed=game.sb3\n");
    assert!(sandbox.read("game.html").contains("application/gzip"));
}

#[test]
fn the_example_build_script_hands_problems_to_cargo() {
    let (sandbox, finished) = run_build_script(UNSUPPORTED);
    assert_eq!(finished.code, Some(1));
    assert!(finished.stdout.contains("cargo::warning=game.sb3: error: Sprite \"Cat\""));
    assert!(!sandbox.path("game.html").exists());
}
