//! Recursion that is deeper than an engine's stack.

use super::{built, edit, replay, said, said_unrefreshed};
use crate::support::ENGINES;

const SUM: &str = "(sprite Cat (var total 0)
  (warp (sum n) (if (> n 0) (call sum (- n 1)) (change total n)))
  (script (flag) (call sum 100000) (say total)))";

#[test]
fn a_warp_block_goes_100000_calls_deep_in_each_engine() {
    let sandbox = built(SUM);
    for engine in ENGINES {
        assert_eq!(replay(&sandbox, &["--engine", engine]).success().stdout, "Cat: 5000050000\n");
    }
}

#[test]
fn every_form_of_call_goes_deep() {
    let blocks = [
        // Mutual, and giving a result.
        "(warp (sum n) (if (< n 1) (return 0)) (return (+ n (call other n))))
         (define (other n) (return (call sum (- n 1))))
         (script (flag) (say (call sum 30000)))",
        // A generator, because it waits at the bottom.
        "(warp (sum n) (if-else (> n 0) (then (call sum (- n 1))) (else (wait 0.1))) (change total n))
         (script (flag) (call sum 30000) (say total))",
        // Through a block that is a generator for another caller's sake.
        "(warp (sum n) (if (> n 0) (call step n)))
         (define (step n) (repeat 1 (change total n)) (call sum (- n 1)))
         (script (flag) (call step 30000) (say total))",
    ];
    for blocks in blocks {
        assert_eq!(
            said(&built(&format!("(sprite Cat (var total 0) {blocks})"))),
            "Cat: 450015000\n"
        );
    }
}

#[test]
fn recursion_with_no_end_is_stopped_and_named() {
    let sandbox = built("(sprite Cat (warp (spiral) (call spiral)) (script (flag) (call spiral)))");
    let run = replay(&sandbox, &["--engine", "node"]);
    assert_eq!(run.code, Some(3));
    assert!(run.stderr.contains("\"spiral\" is 2,000,000 calls deep"), "{}", run.stderr);
}

#[test]
fn a_stale_twin_never_runs_and_refresh_writes_it_again() {
    let sandbox = built(&SUM.replace("100000", "1000"));
    edit(&sandbox, "out/Cat.js", "+= n", "+= 1");
    assert_eq!(said_unrefreshed(&sandbox), "Cat: 1000\n");
    edit(&sandbox, "out/Cat.js", "(1000)", "(100000)");
    sandbox.transpile(&["refresh", "out"]).success();
    assert_eq!(said_unrefreshed(&sandbox), "Cat: 100000\n");
}

#[test]
fn a_twin_comes_and_goes_with_its_recursion() {
    let sandbox = built(SUM);
    let before = ["out/project.js", "out/deep/Cat.js"].map(|path| sandbox.read(path));
    edit(&sandbox, "out/Cat.js", "this.sum(n - 1)", "this.move(n - 1)");
    sandbox.transpile(&["refresh", "out"]).success();
    assert!(!sandbox.path("out/deep/Cat.js").exists());
    assert_eq!(said_unrefreshed(&sandbox), "Cat: 100000\n");
    edit(&sandbox, "out/Cat.js", "this.move(n - 1)", "this.sum(n - 1)");
    sandbox.transpile(&["refresh", "out"]).success();
    assert_eq!(["out/project.js", "out/deep/Cat.js"].map(|path| sandbox.read(path)), before);
}
