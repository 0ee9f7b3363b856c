//! Where code yields.

use super::check;
use crate::options::Options;

#[test]
fn each_c_block_is_one_statement() {
    check!(
        r#"
        (var i 0)
        (script (flag)
          (repeat 2.5 (move 1))
          (until (touching "_edge_") (move 1))
          (for-each i 3 (say i))
          (at-once (stamp))
          (wait-until (key "space"))
          (if-else (mouse-down) (then (hide)) (else (if-else (key "a") (then (show)) (else (stamp)))))
          (forever (turn 15)))"#
    );
}

#[test]
fn a_loop_that_runs_in_both_modes_asks_which() {
    check!(
        "
        (define (square) (repeat 4 (move 10) (turn 90)))
        (warp (quickly) (call square))
        (script (flag) (call square) (call quickly))"
    );
}

#[test]
fn a_warp_loop_gives_way_if_only_the_outside_can_end_it() {
    check!(
        r#"
        (var done 0)
        (warp (poll) (until (key "space") (move 1)))
        (warp (stuck) (until (= done 1) (move 1)))
        (warp (watch) (forever (if (> (timer) 5) (stop "this script"))))
        (warp (work) (until (> done 99) (change done 1)))
        (warp (hold) (wait-until (> done 0)))
        (script (flag) (call poll) (call stuck) (call watch) (call work) (call hold))"#
    );
}

#[test]
fn a_warp_loop_on_touching_runs_to_its_end_only_if_it_moves_and_needs_no_pointer() {
    check!(
        r#"
        (warp (climb) (until (not (touching "Ground")) (change-y 1)))
        (warp (lurk) (until (touching "Ball") (next-costume)))
        (warp (seek) (until (touching "_mouse_") (move 1)))"#
    );
}

#[test]
fn a_promise_block_at_the_end_of_a_turn_takes_the_place_of_its_yield() {
    check!(
        r#"
        (define (greet) (if (mouse-down) (say-for "Hi" 1)))
        (script (flag) (repeat 2 (say-for "Hi" 1)))
        (script (flag) (repeat 2 (if (mouse-down) (say-for "Hi" 1))))
        (script (flag) (repeat 2 (call greet)))"#
    );
}

#[test]
fn a_warp_block_leaves_warp_mode_after_a_promise_block() {
    check!(
        "
        (warp (intro) (repeat 2 (move 1)) (set-volume 50) (repeat 2 (move 1)))
        (script (flag) (call intro))"
    );
}

#[test]
fn variables_of_a_loop_stay_in_locals_unless_something_else_can_see_them() {
    check!(
        r#"
        (var total 0) (var step 2) (var seen 0) (list sizes 1 2)
        (warp (report) (say seen))
        (warp (sum)
          (repeat 100
            (change total (* step (item sizes 1))) (change seen 1) (call report)
            (if (> total 50) (stop "this script"))))
        (warp (spawn) (repeat 3 (change total step) (clone "_myself_")))
        (script (flag) (call sum) (call spawn))"#
    );
}

#[test]
fn no_optimize_declines_every_fast_form() {
    check!(
        "
        (var total 0)
        (warp (sum n) (repeat n (change total 1)))
        (script (flag) (set total 0) (call sum 3) (if (> total 2) (say total)))",
        &Options { no_optimize: true, ..Options::default() }
    );
}

#[test]
fn a_warp_loop_that_only_the_clock_can_end_gives_way_soon() {
    check!(
        r#"(var n 0) (var now 0)
        (define (look) (set now (timer)))
        (warp (direct) (forever (change n 1) (move 1) (if (> (timer) 1) (stop "this script"))))
        (warp (indirect) (until (> now 1) (change n 1) (call look)))
        (warp (counts) (forever (change n 1) (if (or (> (timer) 1) (> n 50000)) (stop "this script"))))
        (warp (sums) (until (> now 1) (change now (timer))))
        (script (flag) (call direct) (call indirect) (call counts) (call sums))"#
    );
}

#[test]
fn a_parked_stack_is_a_comment_and_changes_no_proof() {
    let forms = r#"(var n 0) (define (f) (wait 1) (return 1))
        (script (flag) (change n 1)) (script (set n "text") (say (call f)))"#;
    let code = super::shown(forms, &crate::options::Options::default());
    assert!(code.contains("vars = { n: 0 };") && code.contains("  this.vars.n += 1;"), "{code}");
    assert!(
        code.contains("  // this.vars.n = \"text\";\n  // this.say(yield* this.f());\n}"),
        "{code}"
    );
}
