use pretty_assertions::assert_eq;

use super::{bubbles, run, trace, with_library};
use crate::support::Sandbox;

const LIB: [&str; 2] = ["--lib", "lib.js"];

const CONTROL: &str = r#"
  function* times(sprite, { N, SUBSTACK }) {
    for (let turn = 0; turn < N; turn++) {
      yield* SUBSTACK();
      yield;
    }
  }
  function* choose({ IF, SUBSTACK, SUBSTACK2 }) {
    yield* (IF ? SUBSTACK : SUBSTACK2)();
  }
  export const blocks = {
    x_times: { run: times, inputs: { N: "number", SUBSTACK: "stack" } },
    x_choose: { run: choose, inputs: { IF: "boolean", SUBSTACK: "stack", SUBSTACK2: "stack" } },
  };"#;

#[track_caller]
fn printed(library: &str, project: &str) -> String {
    run(&with_library(library, project), &LIB).success().stdout
}

#[test]
fn inputs_and_results_get_their_declared_types() {
    let library = r#"
      const show = (sprite, ...inputs) => JSON.stringify(inputs);
      const text = () => "7";
      const nothing = () => {};
      export const blocks = {
        x_show: { run: show, returns: "string",
          inputs: { A: "number", B: "string", C: "boolean", D: "any", E: "number" } },
        x_text: { run: text, returns: "number" },
        x_nothing: { run: nothing, returns: "any" },
      };"#;
    let project = r#"(sprite Cat (script (flag)
      (say (block x_show $A "cat" $B (+ 1 1) ?C _ $D (= 1 1) =E "5"))
      (say (+ (block x_text) 1))
      (say (join "<" (join (block x_nothing) ">")))))"#;
    assert_eq!(printed(library, project), "Cat: [0,\"2\",false,true,5]\nCat: 8\nCat: <>\n");
}

#[test]
fn admitted_and_declined_patterns_get_the_same_inputs_in_the_declared_order() {
    let library = r#"
      let count = 0;
      const next = () => ++count;
      const flat = (sprite, { B, ...rest }) => sprite.host.print(JSON.stringify([B, rest]));
      const boxed = (sprite, { B = 0, ...rest }) => sprite.host.print(JSON.stringify([B, rest]));
      export const blocks = {
        x_next: { run: next, returns: "number" },
        x_flat: { run: flat, inputs: { A: "any", B: "any", C: "any" } },
        x_boxed: { run: boxed, inputs: { A: "any", B: "any", C: "any" } },
      };"#;
    let inputs = "$A (block x_next) $B (block x_next) $C (block x_next)";
    let project =
        format!("(sprite Cat (script (flag) (block x_flat {inputs}) (block x_boxed {inputs})))");
    assert_eq!(printed(library, &project), "[2,{\"A\":1,\"C\":3}]\n[5,{\"A\":4,\"C\":6}]\n");

    let explain = ["explain", "project.sb3", "--lib", "lib.js"];
    let explained = with_library(library, &project).transpile(&explain).success().stdout;
    let declines: Vec<_> = explained.lines().filter(|line| line.contains("declined")).collect();
    assert!(
        matches!(declines[..], [only] if only.contains("DestructuringDependency") && only.contains("x_boxed")),
        "{explained}"
    );
}

#[test]
fn generators_and_promises_make_their_script_wait() {
    let library = r#"
      function* nap(sprite, seconds) { yield* sprite.wait(seconds); return "rested"; }
      const later = (text) => new Promise((resolve) => setTimeout(resolve, 5, text));
      async function echo(sprite, text) { return await later(text); }
      export const blocks = {
        "nap %s": { run: nap, returns: "string" }, "echo %s": { run: echo, returns: "string" },
      };"#;
    let project = r#"(sprite Cat (script (flag)
      (say (join "well " (call |nap %s| 0.1))) (say (call |echo %s| "back"))))"#;
    let sandbox = with_library(library, project);
    for engine in super::ENGINES {
        let trace = trace(&sandbox, project, &[&LIB[..], &["--engine", engine]].concat());
        assert_eq!(bubbles(&trace), [(4, "well rested"), (5, "back")]);
    }
}

/// A library's C block has to behave as Scratch's own: in its frames, yields, warp mode and stops.
#[test]
fn a_c_block_is_like_the_one_that_it_imitates() {
    let program = r#"(sprite Cat (var n 0) (list log)
      (define (down depth)
        (move 1)
        (add log depth)
        (CHOOSE (> depth 0) THEN (TIMES 2 DO (call down (- depth 1)) END) ELSE (change n 1) END))
      (define (far depth)
        (move 1)
        (TIMES 1 DO (TIMES 1 DO (TIMES 1 DO (if (> depth 0) (if (= 1 1) (if (= 1 1)
          (call far (- depth 1))))) END) END) END))
      (warp (quick) (TIMES 3 DO (move 1) (change n 10) END))
      (define (early)
        (TIMES 5 DO (TIMES 5 DO (change n 100) (if (> n 300) (stop "this script")) END) END)
        (add log "never"))
      (script (flag)
        (call down 2) (call far 2) (call quick) (call early)
        (set n 0)
        (TIMES 3 DO (set n (join n "a")) (move 1) END)
        (TIMES 2 DO (say n) (stop "this script") END)
        (say "never")))"#;
    let spell = |words: [(&str, &str); 7]| {
        words.iter().fold(program.to_owned(), |text, (word, form)| text.replace(word, form))
    };
    let forms = |times, choose| {
        [
            ("TIMES", times),
            ("CHOOSE", choose),
            ("DO", "*SUBSTACK (do"),
            ("THEN", "*SUBSTACK (do"),
            ("ELSE", ") *SUBSTACK2 (do"),
            ("END", ")"),
            ("\n", " "),
        ]
    };
    let own = spell(forms("block control_repeat #TIMES", "block control_if_else ?CONDITION"));
    let imitated = spell(forms("block x_times #N", "block x_choose ?IF"));
    let sandbox = with_library(CONTROL, &imitated);
    let expected = trace(&sandbox, &own, &[]);
    assert_eq!(expected.said(), ["0aaa"]);
    for flags in [&LIB[..], &[&LIB[..], &["--no-optimize"]].concat()] {
        assert_eq!(expected.first_difference(&trace(&sandbox, &imitated, flags)), None);
    }
}

#[test]
fn a_custom_reporter_returns_through_a_c_block() {
    let project = r#"(sprite Cat (var n 0)
      (define (third)
        (block x_times #N 9 *SUBSTACK (do (block x_times #N 9 *SUBSTACK (do
          (change n 1) (if (= n 3) (return (join n "rd")))))))
        (return "none"))
      (script (flag) (say (call third))))"#;
    assert_eq!(printed(CONTROL, project), "Cat: 3rd\n");
}

#[test]
fn a_built_folder_with_library_calls_needs_no_refresh() {
    let project = r#"(sprite Cat
      (define (down depth)
        (block x_times #N 2 *SUBSTACK (do
          (if (< depth 1) (stop "this script")) (call down (- depth 1)))))
      (script (flag) (call down 2)))"#;
    let sandbox = with_library(CONTROL, project);
    sandbox.transpile(&["build", "project.sb3", "--lib", "lib.js", "-o", "out"]).success();
    sandbox.transpile(&["refresh", "out", "--check"]).success();
    sandbox.transpile(&["check", "out", "--deny-warnings"]).success();
}

#[test]
fn a_call_from_a_library_takes_part_in_recursion() {
    let library = r#"
      function* relay(sprite, depth, down) { yield* down(depth - 1); }
      export const blocks = {
        "relay %s": { run: relay, inputs: { depth: "number", down: { calls: "down %s" } } },
      };"#;
    let project = r#"(sprite Cat
      (define (|down %s| depth) (say depth) (if (> depth 0) (call |relay %s| depth)))
      (script (flag) (call |down %s| 2)))"#;
    let trace = trace(&with_library(library, project), project, &LIB);
    assert_eq!(bubbles(&trace), [(1, "2"), (2, "1"), (3, "0")]);
}

#[test]
fn hats_are_polled_or_started() {
    let library = r#"
      const isBeyond = (sprite, { X }) => sprite.x > X;
      let signal;
      const isSignal = ({ NAME }) => NAME === signal;
      function send(sprite, name) { signal = name; sprite.host.startHats("x_whenSignal"); }
      export const blocks = {
        x_whenBeyond: { run: isBeyond, hat: "edge", inputs: { X: "number" } },
        x_whenSignal: { run: isSignal, hat: "event" },
        "send %s": send,
      };"#;
    let project = r#"(sprite Cat
      (script (flag) (call |send %s| "b") (call |send %s| "a") (repeat 5 (move 10)))
      (script (block x_whenBeyond #X 25) (say "far"))
      (script (block x_whenSignal =NAME "a") (say "a"))
      (script (block x_whenSignal =NAME "b") (say "b"))
      (script (block x_whenSignal =NAME "c") (say "c")))"#;
    let trace = trace(&with_library(library, project), project, &LIB);
    assert_eq!(bubbles(&trace), [(1, "b"), (1, "a"), (4, "far")]);
}

#[test]
fn what_a_library_reads_and_writes_is_seen_by_compiled_code() {
    let library = r#"
      export function setup(stage) { stage.host.scope.define("unit", "cm"); }
      function peek(sprite) { sprite.host.print(sprite.scope.get("i")); }
      function measure(sprite) {
        sprite.scope.set("n", `${sprite.scope.get("n")}${sprite.scope.get("unit")}`);
      }
      export const blocks = { peek, measure };"#;
    let project = r#"(sprite Cat (var n (json 0)) (var i (json 0))
      (warp (work) (repeat 2 (change i 1) (change n 2) (call peek)) (call measure) (say n) (say (+ n 1)))
      (script (flag) (call work)))"#;
    assert_eq!(printed(library, project), "1\n2\nCat: 4cm\nCat: 1\n");
}

#[test]
fn a_wrong_call_names_the_library_and_the_cause() {
    let library = r#"
      function greet(sprite, name) {}
      function* each(sprite, step) {}
      export const blocks = {
        "greet %s": greet,
        each: { run: each, inputs: { step: { calls: "step %s" } } },
        x_size: { run: greet, inputs: { TEXT: "string" }, returns: "number" },
      };"#;
    let project = r#"(sprite Cat (script (flag)
      (call |greet %s %s| 1 2)
      (say (call |greet %s| 1))
      (block x_size $TEXT "a")
      (say (block x_size $TXET "a"))
      (say (block x_size))
      (call each)))"#;
    let finished =
        with_library(library, project).transpile(&["build", "project.sb3", "--lib", "lib.js"]);
    assert_eq!(finished.code, Some(1));
    insta::assert_snapshot!(finished.stderr);
}

#[test]
fn lib_refuses_a_faulty_source_and_overwrites_only_its_own_files() {
    let sandbox = Sandbox::new();
    sandbox.write("lib.js", CONTROL).write("broken.js", "export function (");
    let broken = sandbox.transpile(&["lib", "broken.js"]);
    assert!(broken.stderr.contains("library \"broken.js\" does not parse"), "{}", broken.stderr);
    assert!(broken.code != Some(0) && !sandbox.path("broken.tlib").exists());

    assert_ne!(sandbox.transpile(&["lib", "lib.js", "-o", "lib.js"]).code, Some(0));
    assert_eq!(sandbox.read("lib.js"), CONTROL);

    sandbox.transpile(&["lib", "lib.js"]).success();
    sandbox.write("lib.tlib", sandbox.read("lib.tlib").replace("\"version\": 1", "\"version\": 0"));
    let old = sandbox.project("a.sb3", "(stage)").transpile(&["run", "a.sb3", "--lib", "lib.tlib"]);
    assert!(old.stderr.contains("library \"lib.tlib\" has format version 0"), "{}", old.stderr);
    sandbox.transpile(&["lib", "lib.js"]).success();
}

#[test]
fn a_promise_that_nothing_can_settle_is_an_error_unless_its_script_is_stopped() {
    let library =
        "const never = async () => new Promise(() => {}); export const blocks = { never };";
    let waits = "(script (flag) (call never))";
    let stuck = with_library(library, &format!("(sprite Cat {waits})"));
    let stuck = run(&stuck, &["--lib", "lib.js", "--timeout", "60"]);
    assert_eq!(stuck.code, Some(3));
    assert!(stuck.stderr.contains("a promise that nothing can settle"), "{}", stuck.stderr);

    let stops = r#"(script (flag) (wait 0) (stop "all"))"#;
    let stopped = with_library(library, &format!("(sprite Cat {waits} {stops})"));
    run(&stopped, &["--lib", "lib.js", "--timeout", "60"]).success();
}

#[test]
fn a_callback_that_throws_fails_the_run_and_stops_nothing() {
    let library = r#"const boom = () => { throw new Error("boom"); };
      function arm() {}
      export function setup({ host }) { host.after(0, boom); host.onStop(boom); host.onClone(boom); }
      export const blocks = { arm };"#;
    let project = r#"(sprite Cat
      (script (flag) (call arm) (clone "_myself_")) (script (on-clone) (say "born")))"#;
    let finished = run(&with_library(library, project), &["--lib", "lib.js"]);
    assert_eq!((finished.code, finished.stdout.as_str()), (Some(3), "Cat: born\n"));
    for member in ["after", "onStop", "onClone"] {
        let report = format!("host.{member}() threw Error: boom");
        assert!(finished.stderr.contains(&report), "{}", finished.stderr);
    }

    let early = library.replace("host.after(0, boom)", "boom()");
    let stderr = run(&with_library(&early, project), &["--lib", "lib.js"]).stderr;
    assert!(stderr.contains("`setup` of the library that has the block \"arm\" threw"), "{stderr}");
}
