use pretty_assertions::assert_eq;

use super::{run, trace};
use crate::support::Sandbox;

const LIB: [&str; 2] = ["--lib", "lib.sb3"];

fn with_sprite(library: &str, project: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.project("lib.sb3", library).project("project.sb3", project);
    sandbox
}

#[test]
fn blocks_do_in_a_library_what_they_do_in_the_project() {
    let blocks = r#"
      (define (down depth)
        (move 1)
        (if (> depth 0) (call down (- depth 1)) (call |delete| depth)))
      (define (|delete| sprite) (repeat 2 (change-y sprite)))
      (warp (|quick %b| loud?) (repeat 3 (move 2) (call down 1)) (if loud? (say "loud")))
      (warp (slow) (repeat 2 (move 1) (wait 0.1)))
      (define (twice n) (return (* n 2)))
      (define (peek) (say (join (of "hp" "Dog") (of "x position" "Cat"))) (broadcast "done"))"#;
    let project = |blocks: &str| {
        format!(
            r#"(sprite Cat {blocks}
              (warp (hurry) (call down 2) (call |delete| 1))
              (script (flag)
                (call down 3) (call |quick %b| _) (call |quick %b| (= 1 1)) (call slow) (call hurry)
                (say (call twice 21)) (call peek)))
            (sprite Dog (var hp 7) (script (on-message "done") (say "woof")))"#
        )
    };
    let sandbox = with_sprite(&format!("(sprite Library {blocks})"), "(stage)");
    let expected = trace(&sandbox, &project(blocks), &[]);
    assert_eq!(expected.said(), ["loud", "42", "733", "woof"]);
    assert_eq!(expected.first_difference(&trace(&sandbox, &project(""), &LIB)), None);
}

#[test]
fn recursion_goes_deeper_than_the_engines_stack() {
    let library = r#"(stage (var nested 0)) (sprite Library
      (warp (dive n) (if (> n 0) (call dive (- n 1)) (change nested 1)))
      (warp (even n) (if (> n 0) (call odd (- n 1)) (change nested 1)))
      (define (odd n) (repeat 1 (call even n)))
      (warp (sum n) (if (= n 0) (return 0)) (return (+ n (call sum (- n 1)))))
      (define (ring n) (if (> n 0) (if (> n 0) (if (> n 0) (if (> n 0) (if (> n 0) (if (> n 0)
        (call ring (- n 1)) (change nested 1)))))))
        (if (= n 0) (wait 0))))"#;
    let project = r#"(stage (var nested 0)) (sprite Cat (script (flag)
      (call dive 20000) (call even 20000) (call ring 20000) (say nested) (say (call sum 20000))))"#;
    let printed = run(&with_sprite(library, project), &LIB).success().stdout;
    assert_eq!(printed, "Cat: 60000\nCat: 200010000\n");
}

#[test]
fn own_variables_are_kept_for_each_caller_and_globals_are_the_projects() {
    let items: String = (1..=150).map(|item| format!(" {item}")).collect();
    let library = format!(
        r#"(stage (var result 0) (var total 100) (list log))
        (sprite Library (var n 0) (list table{items})
          (warp (next) (change n 1) (change total 1) (add log n) (delete table 1)
            (set result (join n (join "/" (join total (join "/" (item table 1))))))))"#
    );
    let project = r#"(stage (var result (json 0)) (list log))
      (sprite Cat (var n "mine")
        (script (flag) (call next) (say result) (clone "_myself_") (call next) (say result))
        (script (on-clone) (call next) (say result) (say (join n log))))"#;
    let sandbox = with_sprite(&library, project);
    let printed = run(&sandbox, &LIB).success().stdout;
    assert_eq!(printed, "Cat: 1/101/2\nCat: 2/102/3\nCat: 2/103/3\nCat: mine1 2 2\n");
    let traced = serde_json::to_string(&trace(&sandbox, project, &LIB).0).unwrap();
    assert!(traced.contains("result") && !traced.contains("total") && !traced.contains("table"));
}

#[test]
fn a_library_calls_those_before_it_and_never_its_caller() {
    let library =
        r#"(sprite Library (define (go) (call shout "hi") (call secret)) (script (flag)))"#;
    let project = r#"(sprite Cat (define (secret) (say "found")) (script (flag) (call go)))"#;
    let sandbox = with_sprite(library, project);
    let shout = r#"const up = (sprite, text) => sprite.say(text.toUpperCase());
      export const blocks = { "shout %s": up };"#;
    sandbox.write("shout.js", shout).write("late.js", shout.replace("(sprite,", "async (sprite,"));
    let stored = sandbox.transpile(&["lib", "lib.sb3", "--lib", "shout.js"]).success();
    for warning in ["its scripts never run", "\"secret\" has no definition"] {
        assert!(stored.stderr.contains(warning), "{}", stored.stderr);
    }
    assert_eq!(run(&sandbox, &["--lib", "shout.js", "--lib", "lib.tlib"]).stdout, "Cat: HI\n");

    let cause =
        |flags: &[&str]| sandbox.transpile(&[&["run", "project.sb3"], flags].concat()).stderr;
    let call = "library \"lib.tlib\" calls the block \"shout %s\", ";
    assert!(cause(&["--lib", "lib.tlib"]).contains(&format!("{call}which no library before it")));
    let changed = cause(&["--lib", "late.js", "--lib", "lib.tlib"]);
    assert!(changed.contains(&format!("{call}whose declaration has changed")), "{changed}");
}

#[test]
fn a_sprite_that_is_no_library_is_named_with_the_cause() {
    let sandbox = Sandbox::new();
    sandbox
        .project("two.sb3", "(sprite A) (sprite B)")
        .project("empty.sb3", "(sprite A (define (go)))")
        .project("odd.sb3", "(sprite A (define (go) (block x_unknown)))")
        .write("cut.sprite3", b"PK\x03\x04");
    for (file, cause) in [
        ("two.sb3", " has 2 sprites"),
        ("empty.sb3", ": it defines no custom block with a body"),
        ("odd.sb3", ": the block \"x_unknown\" is not supported"),
        ("cut.sprite3", ": "),
    ] {
        let refused = sandbox.transpile(&["lib", file]);
        assert_eq!(refused.code, Some(1));
        assert!(refused.stderr.contains(&format!("library {file:?}{cause}")), "{}", refused.stderr);
    }
}
