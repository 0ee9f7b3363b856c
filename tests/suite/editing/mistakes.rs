//! Mistakes in an edited folder, as `run` and `build` show them.

use super::{built, edit, replay, said};
use crate::support::{ENGINES, Sandbox};

const CAT: &str = "(sprite Cat (var best 0)
  (define (greet name) (say name))
  (script (flag) (move 7) (say \"end\")))";

fn line_of(sandbox: &Sandbox, code: &str) -> usize {
    sandbox.read("out/Cat.js").lines().position(|line| line.contains(code)).unwrap() + 1
}

#[test]
fn an_exception_is_shown_in_the_line_as_it_was_saved() {
    // The first is in a module that runs as it stands, and the second in one that is mended.
    for line in ["[].first.length;", "this.wait(0); [].first.length;"] {
        let sandbox = built(CAT);
        edit(&sandbox, "out/Cat.js", "this.move(7);", line);
        let number = line_of(&sandbox, line);
        for engine in ENGINES {
            let run = replay(&sandbox, &["--engine", engine]);
            assert_eq!(run.code, Some(3));
            for part in [&format!("--> Cat.js:{number}:"), &format!("  {line}\n"), "has no value"] {
                assert!(run.stderr.contains(part), "{engine}: no {part} in\n{}", run.stderr);
            }
        }
    }
}

#[test]
fn an_exception_while_a_module_loads_has_a_line() {
    let sandbox = built(CAT);
    edit(&sandbox, "out/Cat.js", "export default", "[].first();\nexport default");
    let place = format!("--> Cat.js:{}:", line_of(&sandbox, "[].first"));
    for engine in ENGINES {
        let stderr = replay(&sandbox, &["--engine", engine]).stderr;
        assert!(stderr.contains(&place), "{engine}: {stderr}");
    }
}

#[test]
fn a_line_that_never_runs_fails_the_check_and_not_the_run() {
    let sandbox = built(CAT);
    edit(&sandbox, "out/Cat.js", "this.say(name);", "say(name);");
    assert_eq!(sandbox.transpile(&["check", "out"]).code, Some(1));
    let run = replay(&sandbox, &[]).success();
    assert_eq!(run.stdout, "Cat: end\n");
    assert!(run.stderr.starts_with("warning: `say` is not defined"), "{}", run.stderr);
}

#[test]
fn a_block_that_no_script_called_takes_any_value() {
    let sandbox = built(CAT);
    edit(&sandbox, "out/Cat.js", "this.move(7);", "this.greet('Ada');");
    let check = sandbox.transpile(&["check", "out", "--deny-warnings"]);
    assert_eq!(check.code, Some(0), "{}", check.stderr);
    assert_eq!(said(&sandbox), "Cat: Ada\nCat: end\n");
}

#[test]
fn visible_can_be_set() {
    let sandbox = built(CAT);
    let code =
        "this.visible = false; this.say(this.visible); this.visible = 1; this.say(this.visible);";
    edit(&sandbox, "out/Cat.js", "this.move(7);", code);
    assert_eq!(said(&sandbox), "Cat: false\nCat: true\nCat: end\n");
}

#[test]
fn a_package_runs_in_node_and_is_refused_for_a_page() {
    let sandbox = built(CAT);
    sandbox.write("node_modules/answer/index.js", "module.exports = 42;");
    edit(&sandbox, "out/Cat.js", "export default", "import answer from 'answer';\nexport default");
    edit(&sandbox, "out/Cat.js", "this.move(7);", "this.say(answer);");
    let run = replay(&sandbox, &["--engine", "node"]).success();
    assert_eq!((&*run.stdout, &*run.stderr), ("Cat: 42\nCat: end\n", ""));
    for (switch, code) in [("--output=site", 0), ("--single-file", 1)] {
        let build = sandbox.transpile(&["build", "out", switch]);
        assert_eq!(build.code, Some(code));
        assert!(build.stderr.contains("\"answer\" is a package"), "{}", build.stderr);
    }
}

#[test]
fn a_missing_runtime_is_one_warning() {
    let sandbox = built(CAT);
    std::fs::remove_dir_all(sandbox.path("out/runtime")).unwrap();
    let stderr = sandbox.transpile(&["check", "out"]).success().stderr;
    assert!(stderr.contains("runtime/ lacks files") && stderr.contains("1 warning)"), "{stderr}");
}
