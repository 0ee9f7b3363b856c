use sb3_transpile::{Options, transpile};

use crate::support::{ENGINES, assemble, replay, repository};

#[test]
fn recursion_that_yields_goes_a_million_calls_deep() {
    let source = r#"; scenario {"frames": 2, "passes": 2000000}
        (sprite Probe (var unwound 0)
          (define (dive n) (if (> n 0) (call dive (- n 1))) (change unwound 1))
          (script (flag) (hide) (call dive 1000000) (say unwound)))"#;
    assert_eq!(replay(source, "node").said(), ["1000001"]);
}

#[test]
fn a_warp_loop_that_waits_for_another_script_lets_it_run() {
    let source = r#"(stage (var ready 0) (script (flag) (wait 0.1) (set ready 1)))
        (sprite Probe
          (warp (until-ready) (until (= ready 1)))
          (warp (forever-until-ready) (forever (if (= ready 1) (stop "this script"))))
          (script (flag) (call until-ready) (say "one"))
          (script (flag) (call forever-until-ready) (say "two")))"#;
    for engine in ENGINES {
        assert_eq!(replay(source, engine).said(), ["one", "two"], "{engine}");
    }
}

#[test]
fn a_warp_loop_that_leaves_at_a_time_gives_way() {
    let source = r#"; scenario {"frames": 3}
        (sprite Probe (var now 0)
          (warp (watch) (forever (set now (timer)) (if (> now 0.05) (stop "this script"))))
          (script (flag) (call watch) (say "done")))"#;
    assert_eq!(replay(source, "node").said(), ["done"]);
}

#[test]
fn the_same_project_gives_the_same_bytes() {
    for case in ["names", "recursion-warp", "scopes"] {
        let path = repository(&format!("tests/cases/core/{case}.blocks"));
        let project = assemble(&std::fs::read_to_string(path).unwrap());
        let [first, second] = [(); 2].map(|()| transpile(&project, &Options::default()).files);
        assert!(!first.is_empty() && first == second, "{case}");
    }
}

#[test]
fn types_hold_along_a_chain_too_long_to_follow_link_by_link() {
    let links = 300;
    let declared: String = (0..=links).map(|link| format!("(var v{link} 0)")).collect();
    let shifts: String = (0..links).map(|link| format!("(set v{link} v{})", link + 1)).collect();
    let source = format!(
        r#"(sprite Probe {declared}
          (warp (shift) (repeat {links} {shifts}))
          (script (flag) (set v{links} "text") (call shift) (say (+ v0 1))))"#
    );
    assert_eq!(replay(&source, "node").said(), ["1"]);
}
