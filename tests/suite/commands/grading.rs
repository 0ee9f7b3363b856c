use pretty_assertions::assert_eq;
use quick_xml::events::Event;

use super::{ENDLESS, GREETER, UNSUPPORTED, fails, transpile};
use crate::support::Sandbox;

const GREETS: &str = r#"{"frames": 30, "answers": ["Ada"], "expect": [
  {"name": "asks", "said": {"contains": "name"}}, {"name": "greets", "said": "Hello, Ada"}]}"#;

#[test]
fn a_class_is_graded_whatever_it_hands_in() {
    let sandbox = Sandbox::new();
    let rude = r#"(sprite Cat (script (flag) (say "name\n\u001b[2J</failure>&\uffff")))"#;
    sandbox.write("tests/greet.json", GREETS).project("class/ada.sb3", GREETER);
    sandbox.project("class/=1+1.sb3", rude).project("class/b/robot.SB3", UNSUPPORTED);
    sandbox.project("class/endless.sb3", ENDLESS).write("class/empty.sb3", "");
    sandbox.write("class/essay.pdf", "").write("class/._ada.sb3", "");
    let line =
        "test --scenario ../tests --engine embedded --timeout 1 --csv ../r.csv --junit ../r.xml";
    let mut command = sandbox.command(&line.split(' ').collect::<Vec<_>>());
    let finished = super::Finished::run(command.current_dir(sandbox.path("class")), "");

    let results: Vec<_> = finished.stdout.lines().filter(|line| !line.starts_with(' ')).collect();
    assert_eq!(
        results,
        [
            "failed   =1+1.sb3, greet (1/2)",
            "passed   ada.sb3, greet (2/2)",
            "error    b/robot.SB3, greet (0/2)",
            "error    empty.sb3, greet (0/2)",
            "timeout  endless.sb3, greet (0/2)",
            "5 projects: 1 passed, 1 failed, 1 timed out, 2 could not run",
        ]
    );
    assert!(!finished.stdout.contains('\x1b'));
    fails(finished, 4, "were not tested: essay.pdf\n");

    let mut csv = csv::Reader::from_path(sandbox.path("r.csv")).unwrap();
    let header =
        ["project", "result", "passed", "checks", "greet: asks", "greet: greets", "problems"];
    assert_eq!(csv.headers().unwrap(), &header[..]);
    let rows: Vec<Vec<String>> = csv.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows[0][..6], ["'=1+1.sb3", "failed", "1", "2", "1", "0"]);
    assert_eq!(rows[1], ["ada.sb3", "passed", "2", "2", "1", "1", ""]);
    assert!(rows.len() == 5 && rows[2][6].contains("robot_dance"));

    let xml = sandbox.read("r.xml");
    assert!(xml.contains(r#"tests="5" failures="1" errors="3" skipped="0""#), "{xml}");
    assert!(!xml.contains(['\x1b', '\u{ffff}']));
    let mut reader = quick_xml::Reader::from_str(&xml);
    let events =
        std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|e| *e != Event::Eof));
    assert_eq!(events.filter(|event| matches!(event, Event::End(_))).count(), 1 + 5 + 4 + 4);
}

#[test]
fn shards_share_the_projects_out() {
    let sandbox = Sandbox::new();
    sandbox.write("greet.json", GREETS);
    for name in ["a", "b", "c"] {
        sandbox.project(&format!("class/{name}.sb3"), GREETER);
    }
    let line =
        |shard| format!("test class --scenario greet.json --engine embedded --shard {shard}");
    let tested = |shard| {
        let stdout = transpile(&sandbox, &line(shard)).success().stdout;
        ["a", "b", "c"]
            .into_iter()
            .filter(|name| stdout.contains(&format!("{name}.sb3")))
            .collect::<String>()
    };
    assert_eq!(["1/2", "2/2", "4/4"].map(tested), ["ac", "b", ""]);
    fails(transpile(&sandbox, &line("0/2")), 2, "K from 1 to N");
}

#[test]
fn each_project_has_the_scenarios_beside_it() {
    let sandbox = Sandbox::new();
    for name in ["a.sb3", "a.v2.sb3", "alone.sb3"] {
        sandbox.project(name, GREETER);
    }
    fails(transpile(&sandbox, "test"), 2, "there is no scenario to run");
    for name in ["a", "a.more", "a.v2", "gone"] {
        sandbox.write(&format!("{name}.scenario.json"), GREETS);
    }
    transpile(&sandbox, "a.sb3").success();
    let finished = transpile(&sandbox, "test --engine embedded");
    assert_eq!(
        finished.stdout.lines().collect::<Vec<_>>(),
        [
            "passed   a.sb3, a.more (2/2)",
            "passed   a.sb3, a (2/2)",
            "passed   a.v2.sb3, a.v2 (2/2)",
            "skipped  alone.sb3 has no scenario",
            "3 projects: 2 passed, 1 skipped",
        ]
    );
    fails(finished, 0, "no project beside them: gone.scenario.json");
    let folder = transpile(&sandbox, "test a --engine embedded --quiet").success().stdout;
    assert_eq!(folder, "1 project: 1 passed\n");
}

#[test]
fn a_mistake_in_a_scenario_stops_everything_before_it_starts() {
    let sandbox = Sandbox::new();
    sandbox
        .project("a.sb3", GREETER)
        .write("a.scenario.json", "{\n  \"frames\": 9,\n  \"expects\": []\n}");
    let finished = transpile(&sandbox, "test");
    assert_eq!(finished.stdout, "");
    let stderr = fails(finished, 2, r#"Did you mean "expect"?"#);
    assert!(stderr.contains("a.scenario.json:3:3"), "{stderr}");
    fails(transpile(&Sandbox::new(), "test"), 2, "there is no project in .");
}

#[test]
fn a_submission_is_found_by_its_content_and_a_bad_one_is_told_what_to_do() {
    let sandbox = Sandbox::new();
    sandbox.write("Greet.JSON", GREETS).write("class/old.sb", "ScratchV02");
    sandbox.project("class/Scratch Project", GREETER).project("class/bo.sb3 (1)", GREETER);
    sandbox.write("class/essay.docx", "PK and so on");
    let finished = transpile(&sandbox, "test class --scenario Greet.JSON --engine embedded");
    assert!(finished.stdout.ends_with("3 projects: 2 passed, 1 could not run\n"), "{finished:?}");
    assert!(finished.stdout.contains("Scratch Project, Greet (2/2)"), "{finished:?}");
    assert!(finished.stdout.contains("Open it in Scratch 3"), "{finished:?}");
    fails(finished, 4, "essay.docx");
}
