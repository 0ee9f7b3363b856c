use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use pretty_assertions::assert_eq;

use super::{ENDLESS, GREETER, fails, transpile};
use crate::support::{ENGINES, Finished, Sandbox, Trace};

fn with_project(source: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", source).write("s.json", r#"{"frames": 30, "answers": ["Ada"]}"#);
    sandbox
}

fn console(sandbox: &Sandbox, engine: &str, input: &str) -> Finished {
    Finished::run(&mut sandbox.command(&["run", "game.sb3", "--engine", engine]), input)
}

#[test]
fn a_console_program_reads_a_line_for_each_question() {
    let sandbox = with_project(
        r#"(stage (script (flag) (ask "First?") (broadcast "go")))
           (sprite Cat (script (on-message "go") (say (length (answer))) (ask "Next?") (say (answer))))"#,
    );
    for engine in ENGINES {
        let stdout = console(&sandbox, engine, "größe\r\nno newline").success().stdout;
        assert_eq!(stdout, "First?\nCat: 5\nCat: Next?\nCat: no newline\n", "{engine}");
    }
}

#[test]
fn the_end_of_the_input_ends_a_run_that_is_still_busy() {
    let sandbox = with_project(
        r#"(sprite Cat (script (flag) (forever (turn 1))) (script (flag) (forever (ask "More?"))))"#,
    );
    for engine in ENGINES {
        let finished = console(&sandbox, engine, "yes\n");
        assert_eq!(finished.stdout, "Cat: More?\nCat: More?\n");
        fails(finished, 0, "the input ended");
    }
}

#[test]
fn scripts_go_on_while_a_question_waits_and_a_closed_pipe_ends_the_run() {
    let sandbox = with_project(
        r#"(stage (script (flag) (ask "")))
           (sprite Cat (script (flag) (forever (wait 0.05) (say "tick"))))"#,
    );
    for engine in ENGINES {
        let mut command = sandbox.command(&["run", "game.sb3", "--engine", engine]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let _open_input = child.stdin.take();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(lines.take(2).collect::<Vec<_>>(), ["Cat: tick", "Cat: tick"]);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{engine}");
    }
}

#[test]
fn a_built_folder_runs_in_plain_node() {
    let sandbox = with_project(GREETER);
    transpile(&sandbox, "game.sb3").success();
    let finished = Finished::run(Command::new("node").arg(sandbox.path("game")), "Ada\n");
    assert_eq!(finished.success().stdout, "Cat: Name?\nCat: Hello, Ada\n");
}

#[test]
fn a_replay_ends_when_nothing_more_can_happen() {
    let sandbox = with_project(r#"(sprite Cat (script (on-key "a") (say-for (timer) 1)))"#);
    let events =
        r#"[{"frame": 90, "key": "a", "down": true}, {"frame": 30, "key": "a", "down": true}]"#;
    sandbox.write("s.json", format!(r#"{{"frames": 4000000000, "events": {events}}}"#));
    let stdout =
        transpile(&sandbox, "run game.sb3 --scenario s.json --trace a/t.jsonl.gz").success().stdout;
    assert_eq!(stdout, "Cat: 1\nCat: 3\n");
    let frames: Vec<_> = Trace::read(&sandbox.path("a/t.jsonl.gz")).0.into_keys().collect();
    assert_eq!(frames, [0, 30, 60, 90, 120]);
}

#[test]
fn no_frames_load_the_project_and_run_nothing() {
    let sandbox = with_project(ENDLESS);
    sandbox.write("s.json", r#"{"frames": 0}"#);
    let stdout = transpile(&sandbox, "run game.sb3 --scenario s.json --trace t").success().stdout;
    assert_eq!((&*stdout, sandbox.read("t").lines().count()), ("", 1));
    fails(transpile(&sandbox, "run game.sb3 --scenario s.json --trace s.json"), 2, "overwritten");
}

#[test]
fn a_bubble_cannot_pass_for_a_record() {
    let sandbox = with_project(r#"(sprite Cat (script (flag) (say "a\n\u001etrace {}")))"#);
    let stdout = transpile(&sandbox, "run game.sb3 --scenario s.json --trace t").success().stdout;
    assert_eq!(stdout, "Cat: a\n\u{1e}trace {}\n");
    assert_eq!(sandbox.read("t").lines().count(), 2);
}

#[test]
fn a_runaway_project_is_stopped_and_what_it_did_is_kept() {
    let sandbox = with_project(ENDLESS);
    for engine in ENGINES {
        let line =
            format!("run game.sb3 --scenario s.json --trace t --timeout 2 --engine {engine}");
        let finished = transpile(&sandbox, &line);
        assert_eq!((&*finished.stdout, sandbox.read("t").lines().count()), ("Cat: starting\n", 1));
        fails(finished, 5, "time limit of 2 s");
    }
}

#[test]
fn a_project_that_fills_memory_is_stopped() {
    // An engine holds a doubled text as two pointers, until it is too long to count.
    for growth in ["(call grow) (set text 1)", "(repeat 40 (set text (join text text)))"] {
        let sandbox = with_project(&format!(
            r#"(sprite Cat (var text "a") (warp (grow) {growth}) (script (flag) (call grow)))"#
        ));
        for engine in ENGINES {
            let line = format!("run game.sb3 --scenario s.json --max-memory 32 --engine {engine}");
            let stderr = fails(transpile(&sandbox, &line), 6, "memory limit of 32 MB");
            assert_eq!(stderr.lines().count(), 2, "{stderr}");
        }
    }
}

#[test]
fn frames_and_a_seed_need_no_scenario_and_take_the_place_of_its_own() {
    let sandbox = with_project("(sprite Cat (script (flag) (repeat 3 (say (random 1 1000000)))))");
    sandbox.write("seven.json", r#"{"frames": 2, "seed": 7}"#);
    let said = |flags| {
        transpile(&sandbox, &format!("run game.sb3 --engine embedded {flags}")).success().stdout
    };
    let seven = said("--scenario seven.json");
    assert_eq!(seven.lines().count(), 2);
    assert_eq!(said("--frames 2 --seed 7"), seven);
    assert_eq!(said("--scenario s.json --frames 2 --seed 7"), seven);
    assert!(said("--seed 7").starts_with(&seven));
    assert_ne!(said("--scenario seven.json --seed -1"), seven);
    fails(transpile(&sandbox, "run game.sb3 --seed 1.5"), 2, "whole number");
}

#[test]
fn a_scenario_drags_a_sprite_by_its_name_or_from_a_point() {
    let sandbox = with_project(
        r#"(sprite Apple (at -100 0) (saved draggable true) (script (on-click) (say "clicked")))
           (sprite Rock (at 0 100)) (sprite Ghost (saved visible false))"#,
    );
    let drags = |drags: &str, engine| {
        sandbox.write("s.json", format!(r#"{{"frames": 20, "events": [{drags}]}}"#));
        transpile(
            &sandbox,
            &format!("run game.sb3 --scenario s.json --trace t.jsonl --engine {engine}"),
        )
    };
    let events = r#"{"frame": 1, "drag": "Apple", "to": [50, 60]},
        {"frame": 1, "drag": [55, 65], "to": [-70, -80]}, {"frame": 9, "drag": "Rock", "to": [9, 9]}"#;
    for engine in ENGINES {
        assert_eq!(drags(events, engine).success().stdout, "");
        let trace = sandbox.read("t.jsonl");
        let moves: Vec<_> = trace.lines().skip(1).filter(|line| line.contains(r#""x""#)).collect();
        assert!(moves.len() == 2 && moves[0].contains(r#""x":"50","y":"60""#), "{trace}");
        assert!(moves[1].contains(r#""name":"Apple","x":"-70","y":"-80""#), "{trace}");
    }
    for (grip, why) in
        [(r#""Ghost""#, "hidden"), (r#""Pear""#, "no such sprite"), ("[200, 0]", "no sprite at")]
    {
        fails(
            drags(&format!(r#"{{"frame": 1, "drag": {grip}, "to": [0, 0]}}"#), "embedded"),
            3,
            why,
        );
    }
    fails(drags(r#"{"frame": 1, "drag": "Apple"}"#, "embedded"), 2, r#""drag" and "to""#);
}
