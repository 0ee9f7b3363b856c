use super::{assert_has, test_file, transpile};
use crate::support::{ENGINES, Sandbox};

fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.project("game.sb3", include_str!("api.blocks"));
    sandbox
}

#[test]
fn every_part_of_the_api_works_in_both_engines() {
    let sandbox = sandbox();
    sandbox.write("game.test.js", include_str!("api.test.js"));
    for engine in ENGINES {
        let mut command = sandbox.command(&["test", "--engine", engine, "--timeout", "5m"]);
        let finished = crate::support::Finished::run(command.env("TZ", "Asia/Tokyo"), "").success();
        assert_has(&finished.stdout, &["game.sb3, game (15 of 15 points)"]);
    }
}

#[test]
fn a_failure_says_what_was_done_what_was_expected_and_what_happened() {
    let checks = r#"
test("number", { hint: "Try again.", points: 2 }, (game) => {
  const cat = game.sprite("kätzchen");
  cat.x = 1 / 3;
  game.hold("right arrow", 0.5);
  expect(cat.x).toBeLessThan(0);
});
test("waiting", (game) => {
  game.click(game.sprite("kätzchen"));
  game.runUntil("the score is high", () => game.variable("score").value > 9, 2);
});
test("always", (game) => {
  const cloud = game.sprite("cloud");
  game.always("the cloud stays left", () => cloud.x < 3);
  game.run(1);
});
test("never", { seeds: [4] }, (game) => {
  const [cat, wall] = [game.sprite("kätzchen"), game.sprite("wall")];
  game.never("the cat hits the wall", () => cat.touched(wall));
  game.tap("j");
});
test("name", (game) => void game.variable(["lives", "Leben"]));
test("hidden", (game) => game.click(game.sprite("drop")));
test("words", (game) => expect(game.list("names")).toContain("Bo"));
test("blocks", (game) => expect(game.countBlocks("stamp"), "it stamps").toBeGreaterThan(0));
test("close", () => expect(0.5001).toBe(0.5));
test("own", (game) => game.fail("it is fun", "it is not"));
test("logs", (game) => console.log("x is", game.sprite("wall").x));"#;
    let sandbox = sandbox();
    sandbox.write("a.test.js", test_file(checks));
    let [node, embedded] = ENGINES
        .map(|engine| transpile(&sandbox, &format!("test --scenario a.test.js --engine {engine}")));
    assert_eq!((node.code, &node.stdout), (Some(4), &embedded.stdout));
    insta::assert_snapshot!(node.stdout);
}

#[test]
fn a_built_folder_is_tested_and_gets_none_of_the_machinery() {
    let sandbox = sandbox();
    transpile(&sandbox, "build game.sb3 -o built").success();
    let moves =
        r#"test("moves", (game) => expect(game.sprite({ movedBy: "up arrow" }).y).toBe(0));"#;
    sandbox.write("a.test.js", test_file(moves));
    transpile(&sandbox, "test built --scenario a.test.js").success();
    assert!(sandbox.path("built/runtime/engine").exists());
    assert!(!sandbox.path("built/runtime/testing").exists());
}

#[test]
fn a_library_s_chance_and_date_follow_a_replay() {
    let sandbox = Sandbox::new();
    let library = r#"const early = Math.random();
export function tell() { console.log(early, Math.random(), new Date().toISOString()); }
export const blocks = { tell };"#;
    let project = "(sprite Cat (define (tell)) (script (flag) (wait 1) (call tell)))";
    sandbox.write("tell.js", library).project("a.sb3", project);
    let told = |engine: &str, seed: u32| {
        let line = format!("run a.sb3 --lib tell.js --frames 40 --seed {seed} --engine {engine}");
        transpile(&sandbox, &line).success().stdout
    };
    let first = told("node", 1);
    assert_has(&first, &[" 2024-01-01T00:00:01.0"]);
    assert_eq!(first, told("embedded", 1));
    assert_ne!(first, told("embedded", 2));
}

#[test]
fn the_checks_before_a_project_hangs_still_count() {
    let sandbox = Sandbox::new();
    let hangs = r#"(sprite Cat (var n 0) (warp (spin) (until (< n 0) (change n 1)))
      (script (on-key "space") (call spin)))"#;
    let checks =
        r#"test("idles", (game) => game.step()); test("jumps", (game) => game.tap("space"));"#;
    sandbox.project("a.sb3", hangs).write("a.test.js", test_file(checks));
    let finished = transpile(&sandbox, "test --engine embedded --timeout 5");
    assert_has(&finished.stdout, &["timeout  a.sb3, a (1 of 2 points)"]);
}
