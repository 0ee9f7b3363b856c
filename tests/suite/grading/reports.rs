use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pretty_assertions::assert_eq;
use resvg::tiny_skia::Pixmap;

use super::{assert_has, test_file, transpile};
use crate::support::Sandbox;

/// A class with a scenario and a test, graded into every report.
fn graded() -> Sandbox {
    let sandbox = Sandbox::new();
    let moves = |name: &str, steps: i32| {
        format!(
            r##"(stage (var |<b>| 3)) (sprite |{name}| (look "a" 20 20 "#ff0000")
               (script (flag) (forever (change-x {steps}))))"##
        )
    };
    sandbox.project("class/ada.sb3", &moves("Cat", 10)).write("class/cy.sb3", "");
    sandbox.project("class/bo&co.sb3", &moves("<script>", -10));
    let checks = r#"
test("right", { points: 2.5, hint: "Use <plus>." }, (game) => {
  game.step(10);
  expect(game.sprite().x).toBeGreaterThan(0);
});
test("level", { points: 0.1 }, (game) => expect(game.sprite().y).toBe(0));"#;
    let scenario = r#"{"frames": 20, "expect": [
      {"name": "early", "frame": 5, "x": 50, "points": 0.2, "hint": "Sooner."}]}"#;
    sandbox.write("tests/play.test.js", test_file(checks)).write("tests/first.json", scenario);
    let line =
        "test class --scenario tests --engine embedded --csv r.csv --junit r.xml --html r.html";
    let finished = transpile(&sandbox, line);
    assert_has(&finished.stdout, &["bo&co.sb3, play (0.1 of 2.6 points)", "hint: Sooner."]);
    sandbox
}

#[test]
fn points_go_into_every_report() {
    let sandbox = graded();
    let mut csv = csv::Reader::from_path(sandbox.path("r.csv")).unwrap();
    let header = ["points", "out of", "first: early", "play: right", "play: level", "problems"];
    assert_eq!(csv.headers().unwrap().iter().skip(4).collect::<Vec<_>>(), header);
    let rows: Vec<Vec<String>> = csv.deserialize().map(Result::unwrap).collect();
    assert_eq!(rows[0][1..9], ["passed", "3", "3", "2.8", "2.8", "0.2", "2.5", "0.1"]);
    assert_eq!(rows[1][1..9], ["failed", "1", "3", "0.1", "2.8", "0", "0", "0.1"]);
    assert_eq!(rows[2][1..9], ["error", "0", "3", "0", "2.8", "0", "0", "0"]);

    assert_has(
        &sandbox.read("r.xml"),
        &[
            r#"tests="9" failures="2" errors="3""#,
            r#"name="play: right""#,
            r#"<property name="points" value="0.1"/>"#,
            r#"<property name="max_points" value="2.8"/>"#,
        ],
    );

    let page = sandbox.read("r.html");
    assert_has(&page, &["bo&amp;co.sb3", "<b>0.1</b> / 2.8", "could not run", "Use &lt;plus&gt;."]);
    assert_has(&page, &["&lt;script&gt;", "&lt;b&gt; <b>3</b>"]);
    assert!(page.matches("<script").count() == 1 && !page.contains("http:"));
    // The scenario failed in frame 5, and the test in frame 10.
    let middle_of_the_sprite = |rest: &str| {
        let png = BASE64_STANDARD.decode(&rest[..rest.find('"').unwrap()]).unwrap();
        let picture = Pixmap::decode_png(&png).unwrap();
        (0..480).find(|&x| picture.pixel(x, 180).unwrap().green() == 0).unwrap() as i32 + 10 - 240
    };
    let places: Vec<_> =
        page.split("image/png;base64,").skip(1).map(middle_of_the_sprite).collect();
    assert_eq!(places, [-50, -100]);
}
