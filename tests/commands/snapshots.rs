use pretty_assertions::assert_eq;

use crate::support::Sandbox;
use crate::{fails, transpile};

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
            "picture: it differs in 400 pixels, from x 20 to 64 and y -19 to 20",
            "1 project: 0 passed, 1 failed",
        ]
    );
    transpile(&sandbox, "test --update --engine embedded").success();
    transpile(&sandbox, "test --engine embedded").success();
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
    sandbox.write("walk.jsonl", "earlier").project("game.sb3", crate::ENDLESS);
    assert_eq!(transpile(&sandbox, "test --update --timeout 0.3 --engine embedded").code, Some(4));
    assert_eq!(sandbox.read("walk.jsonl"), "earlier");
}
