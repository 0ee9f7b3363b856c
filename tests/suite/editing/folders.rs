use std::fs;

use pretty_assertions::assert_eq;
use serde_json::Value;

use super::{built, edit, said, said_unrefreshed};
use crate::support::{Sandbox, Trace, repository};

const COUNTDOWN: &str = "(sprite Cat
  (define (count n) (say n) (if (> n 1) (call count (- n 1))))
  (script (flag) (call count 2)))";

fn without_recurse(code: &str) -> String {
    let mut parts = code.split("this.recurse(");
    let first = parts.next().unwrap().to_owned();
    parts.fold(first, |code, part| code + &part.split_once(", ").unwrap().1.replacen(')', "", 1))
}

#[test]
fn refresh_restores_every_recurse_that_is_taken_out() {
    let cases = fs::read_dir(repository("tests/cases/core")).unwrap().map(|it| it.unwrap().path());
    let is_wanted = |name: &str| {
        (name.starts_with("recursion-") || name.starts_with("warp-")) && name.ends_with(".blocks")
    };
    let mut restored = 0;
    for case in cases.filter(|case| is_wanted(case.file_name().unwrap().to_str().unwrap())) {
        let sandbox = built(&fs::read_to_string(&case).unwrap());
        sandbox.transpile(&["refresh", "--check", "out"]).success();
        let path = ["out/Probe.js", "out/Pen.js"].into_iter().find(|it| sandbox.path(it).exists());
        let code = sandbox.read(path.unwrap());
        restored += code.matches("this.recurse(").count();
        sandbox
            .write(path.unwrap(), without_recurse(&code))
            .transpile(&["refresh", "out"])
            .success();
        assert_eq!(sandbox.read(path.unwrap()), code, "{}", case.display());
    }
    assert!(restored > 30);
}

#[test]
fn run_mends_a_folder_without_touching_it() {
    let case = repository("tests/cases/core/recursion-mutual");
    let sandbox = built(&fs::read_to_string(case.with_extension("blocks")).unwrap());
    let edited = without_recurse(&sandbox.read("out/Probe.js"));
    let scenario = case.with_extension("scenario.json");
    let run = ["run", "out", "--trace", "trace.jsonl", "--scenario", scenario.to_str().unwrap()];
    sandbox.write("out/Probe.js", &edited).transpile(&run).success();
    let scratch = Trace::read(&case.with_extension("trace.jsonl.gz"));
    assert_eq!(scratch.first_difference(&Trace::read(&sandbox.path("trace.jsonl"))), None);
    assert_eq!(sandbox.read("out/Probe.js"), edited);
}

#[test]
fn output_built_without_optimizing_is_up_to_date() {
    let sandbox = Sandbox::new();
    sandbox.project(
        "a.sb3",
        &fs::read_to_string(repository("tests/cases/core/recursion-warp.blocks")).unwrap(),
    );
    sandbox.transpile(&["build", "a.sb3", "-o", "out", "--no-optimize"]).success();
    sandbox.transpile(&["refresh", "--check", "out"]).success();
}

#[test]
fn check_only_fails_and_writes_nothing() {
    let sandbox = built(COUNTDOWN);
    edit(&sandbox, "out/Cat.js", "recurse(1,", "recurse(4,");
    let edited = sandbox.read("out/Cat.js");
    let check = sandbox.transpile(&["refresh", "--check", "out"]);
    assert_eq!(check.code, Some(1));
    assert!(check.stderr.contains("the call of `this.count` is at depth 1"), "{}", check.stderr);
    assert_eq!(sandbox.read("out/Cat.js"), edited);
}

#[test]
fn a_byte_order_mark_and_crlf_are_kept() {
    let sandbox = built(&COUNTDOWN.replace("(script", "(warp (dive) (call dive)) (script"));
    let windows = |code: &str| format!("\u{FEFF}{}", code.replace('\n', "\r\n"));
    for path in ["out/Cat.js", "out/project.js", "out/deep/Cat.js"] {
        sandbox.write(path, windows(&sandbox.read(path)));
    }
    sandbox.transpile(&["refresh", "--check", "out"]).success();
    let code = sandbox.read("out/Cat.js");
    sandbox.write("out/Cat.js", without_recurse(&code)).transpile(&["refresh", "out"]).success();
    assert_eq!(sandbox.read("out/Cat.js"), code);
    assert_eq!(said(&sandbox), "Cat: 2\nCat: 1\n");
}

#[test]
fn bad_input_leaves_every_file_as_it_was() {
    let sandbox = built(COUNTDOWN);
    edit(&sandbox, "out/Cat.js", "recurse(1,", "recurse(4,");
    let edited = sandbox.read("out/Cat.js");
    for (stage, message) in [
        ("export default class {".to_owned(), "Stage.js:1"),
        (format!("{}{}", "[".repeat(10_000), "]".repeat(10_000)), "nested too deeply"),
        (format!("a = {}1;", "!".repeat(100_000)), "nested too deeply"),
        ("console.log(1);".to_owned(), "Stage.js is no sprite"),
    ] {
        let refresh = sandbox.write("out/Stage.js", stage).transpile(&["refresh", "out"]);
        assert_eq!(refresh.code, Some(1));
        assert!(refresh.stderr.contains(message), "{}", refresh.stderr);
        assert_eq!(sandbox.read("out/Cat.js"), edited);
    }
}

#[test]
fn code_just_within_the_limits_is_read() {
    let sandbox = built(COUNTDOWN);
    let code = sandbox.read("out/Cat.js");
    for deep in [
        format!("{}1{}", "f(".repeat(5_990), ")".repeat(5_990)),
        format!("{}1", "!".repeat(19_000)),
        format!("{}1", "a => ".repeat(3_000)),
        format!("{}1", "a ? b : ".repeat(9_000)),
        format!("{}1", "a + ".repeat(19_000)),
    ] {
        sandbox.write("out/Cat.js", format!("{code}export const deep = {deep};"));
        sandbox.transpile(&["refresh", "--check", "out"]).success();
    }
}

#[test]
fn check_reports_as_json_and_with_a_code_frame() {
    let sandbox = built(COUNTDOWN);
    sandbox.transpile(&["check", "out"]).success();
    edit(&sandbox, "out/Cat.js", "this.say(n);", "this.wait(n);");
    let line =
        sandbox.read("out/Cat.js").lines().position(|it| it.contains("this.wait")).unwrap() + 1;
    let text = sandbox.transpile(&["check", "out"]);
    assert_eq!(text.code, Some(1));
    assert!(text.stderr.contains(&format!("{line} |     this.wait(n);")), "{}", text.stderr);
    let json = sandbox.transpile(&["check", "out", "--format", "json"]);
    let problem = &serde_json::from_str::<Value>(&json.stdout).unwrap()[0];
    assert_eq!((json.code, problem["code"].as_str()), (Some(1), Some("GeneratorWithoutYield")));
    assert_eq!(
        (&problem["labels"][0]["file"], &problem["labels"][0]["line"]),
        (&"Cat.js".into(), &line.into())
    );
}

#[test]
fn code_that_starts_to_sense_gets_outlines_and_colours() {
    // The dot is within the ring's bounds, and clear of the ring.
    let sandbox = built(
        r##"(sprite Ring (svg ring 50 50 "<svg xmlns='http://www.w3.org/2000/svg' width='100' height='100'><circle cx='50' cy='50' r='45' fill='none' stroke='#ff0000' stroke-width='10'/></svg>"))
        (sprite Dot (look dot 10 10 "#0000ff") (script (flag) (move 0)))"##,
    );
    edit(&sandbox, "out/Dot.js", "this.move(0);", "this.say(this.touching('Ring'));");
    assert_eq!(said(&sandbox), "Dot: false\n");
    edit(
        &sandbox,
        "out/Dot.js",
        "this.say(this.touching('Ring'));",
        "this.x = 45; this.say(this.touchingColor('#ff0000'));",
    );
    assert_eq!(said(&sandbox), "Dot: true\n");
    sandbox.transpile(&["refresh", "out"]).success();
    sandbox.transpile(&["refresh", "--check", "out"]).success();
    assert_eq!(said_unrefreshed(&sandbox), "Dot: true\n");
}

#[test]
fn a_changed_costume_makes_the_shapes_stale() {
    let sandbox = built(COUNTDOWN);
    edit(&sandbox, "out/assets/Cat/costume1.svg", "40", "80");
    let check = sandbox.transpile(&["refresh", "--check", "out"]);
    assert!(check.stderr.contains("shapes.bin is out of date"), "{}", check.stderr);
}

#[test]
fn the_example_runs_and_its_build_has_source_maps() {
    let (sandbox, example) = (Sandbox::new(), repository("examples/orchard"));
    sandbox
        .transpile(&["build", example.to_str().unwrap(), "-o", "out", "--deny-warnings"])
        .success();
    assert_eq!(said(&sandbox), "Tree: 24 leaves\n");

    let (built, map) = (sandbox.read("out/Tree.js"), sandbox.read("out/Tree.js.map"));
    assert!(built.contains("yield* this.recurse(1, this.branch)(length * shrink);"));
    assert!(built.ends_with("//# sourceMappingURL=Tree.js.map\n"));
    let place = |code: &str| {
        let found =
            code.lines().zip(0..).find_map(|(text, line)| Some((line, text.find("shrink);")?)));
        found.map(|(line, column)| (line, column as u32)).unwrap()
    };
    let map = swc_sourcemap::SourceMap::from_slice(map.as_bytes()).unwrap();
    let (line, column) = place(&built);
    let source = fs::read_to_string(example.join("Tree.js")).unwrap();
    assert_eq!(map.lookup_token(line, column).unwrap().get_src(), place(&source));
    assert_eq!(map.get_source_contents(0).map(|it| it.to_string()), Some(source));
}
