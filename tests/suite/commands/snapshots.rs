use std::io::{BufRead, BufReader};
use std::process::Stdio;

use pretty_assertions::assert_eq;
use resvg::tiny_skia::Pixmap;

use super::{fails, transpile};
use crate::support::Sandbox;

fn walker(last_step: u32) -> String {
    format!(
        "(sprite Cat (var |steps taken| 0) (script (flag)
           (repeat 3 (move 10)) (move {last_step}) (set |steps taken| {last_step})))"
    )
}

fn with_snapshots(trace: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let names = format!(r#"{{"trace": "{trace}", "picture": "kept/{{project}}.png"}}"#);
    sandbox.write("game.walk.scenario.json", format!(r#"{{"frames": 9, "snapshot": {names}}}"#));
    sandbox.project("game.sb3", &walker(10));
    sandbox
}

#[test]
fn a_snapshot_is_stored_only_on_update_and_then_guards_the_project() {
    let sandbox = with_snapshots("kept/walk.jsonl.gz");
    let missing = transpile(&sandbox, "test --engine embedded");
    assert!(missing.code == Some(4) && missing.stdout.contains("--update makes it"), "{missing:?}");
    assert!(!sandbox.path("kept").exists());
    let stored = transpile(&sandbox, "test --update --engine node").success().stdout;
    assert!(stored.contains("trace: updated") && stored.contains("picture: updated"));
    assert!(
        !transpile(&sandbox, "test --update --engine embedded")
            .success()
            .stdout
            .contains("updated")
    );

    sandbox.project("game.sb3", &walker(15));
    let changed = transpile(&sandbox, "test --engine embedded");
    assert_eq!(changed.code, Some(4));
    assert_eq!(
        changed.stdout.lines().map(str::trim).collect::<Vec<_>>(),
        [
            "failed   game.sb3, game.walk (0/2)",
            r#"trace, frame 4: Cat: x is 45, and the snapshot has 40; Cat: variable "steps taken" is 15, and the snapshot has 10"#,
            "picture: it differs in 400 pixels, from x 20 to 64 and y -19 to 20; see kept/game.actual.png and kept/game.difference.png",
            "1 project: 0 passed, 1 failed",
        ]
    );
    let picture = |name: &str| Pixmap::load_png(sandbox.path(&format!("kept/{name}.png"))).unwrap();
    let (actual, difference) = (picture("game.actual"), picture("game.difference"));
    assert_eq!(difference.pixels().iter().filter(|pixel| pixel.green() == 0).count(), 400);
    transpile(&sandbox, "test --update --engine embedded").success();
    assert!(picture("game") == actual && !sandbox.path("kept/game.actual.png").exists());
    transpile(&sandbox, "test --engine embedded").success();
}

#[test]
fn a_snapshot_can_leave_out_what_playing_and_saving_changes() {
    let sandbox = Sandbox::new();
    let save = |saved: u32, step: u32| {
        let source = format!(
            r#"(sprite Cat (at {saved} 0) (var score {saved}) (var unused {saved}) (script (flag)
                 (go-xy 0 0) (set score 0) (clone "_myself_") (repeat 3 (move {step}) (change score (random 1 99)))))"#
        );
        sandbox.project("game.sb3", &source);
    };
    let scenario = |saved| {
        let snapshot = format!(r#"{{"trace": "t.jsonl", "saved": {saved}}}"#);
        sandbox.write("game.scenario.json", format!(r#"{{"frames": 9, "snapshot": {snapshot}}}"#));
    };
    let test = || transpile(&sandbox, "test --engine embedded");
    save(0, 10);
    scenario(false);
    transpile(&sandbox, "test --update --engine embedded").success();
    save(30, 10);
    test().success();
    save(30, 11);
    assert!(test().stdout.contains("frame 1: Cat: x is 11, and the snapshot has 10"));
    scenario(true);
    assert!(test().stdout.contains("frame 0: Cat: x is 30"));
}

#[test]
fn a_watch_tests_again_after_each_save_and_not_after_its_own_writes() {
    let sandbox = with_snapshots("walk.jsonl");
    transpile(&sandbox, "test --update --engine embedded").success();
    let line = ["test", "--watch", "--engine", "embedded", "--csv", "report.json"];
    let mut watch =
        sandbox.command(&line).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let lines = BufReader::new(watch.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut sums = lines.filter(|line| line.starts_with("1 project"));
    let mut seen = vec![sums.next()];
    for step in [15, 10] {
        // A run that the watch's own files had started would come first.
        std::thread::sleep(std::time::Duration::from_millis(300));
        sandbox.project(".new", &walker(step));
        std::fs::rename(sandbox.path(".new"), sandbox.path("game.sb3")).unwrap();
        seen.push(sums.next());
    }
    watch.kill().and_then(|()| watch.wait()).unwrap();
    let expected = ["1 passed", "0 passed, 1 failed", "1 passed"];
    assert_eq!(seen, expected.map(|sum| Some(format!("1 project: {sum}"))));
}

#[test]
fn two_projects_cannot_update_one_snapshot() {
    let sandbox = with_snapshots("walk.jsonl");
    sandbox.project("other.sb3", &walker(10));
    let line = "test --scenario game.walk.scenario.json --update --engine embedded";
    fails(transpile(&sandbox, line), 2, "would both write walk.jsonl");
    sandbox.write(
        "game.walk.scenario.json",
        r#"{"frames": 9, "snapshot": {"trace": "{project}.jsonl"}}"#,
    );
    transpile(&sandbox, line).success();
    assert_eq!(sandbox.read("game.jsonl"), sandbox.read("other.jsonl"));
}

#[test]
fn a_run_that_is_cut_short_leaves_the_snapshot_alone() {
    let sandbox = with_snapshots("walk.jsonl");
    sandbox.write("walk.jsonl", "earlier").project("game.sb3", super::ENDLESS);
    assert_eq!(transpile(&sandbox, "test --update --timeout 0.3 --engine embedded").code, Some(4));
    assert_eq!(sandbox.read("walk.jsonl"), "earlier");
}
