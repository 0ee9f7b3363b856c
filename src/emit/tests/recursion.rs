//! Where `recurse` is emitted, and where it is not.

use super::check;

#[test]
fn direct_recursion_counts_the_c_blocks_round_the_call() {
    check!(
        "
        (define (branch size)
          (if (> size 12) (move size) (repeat 2 (call branch (* size 0.7)))))
        (script (flag) (call branch 60))"
    );
}

#[test]
fn mutual_recursion_marks_both_calls() {
    check!(
        "
        (define (even n) (if (> n 0) (call odd (- n 1))))
        (define (odd n) (call even (- n 1)))
        (script (flag) (call even 4))"
    );
}

#[test]
fn a_call_that_enters_a_cycle_needs_recurse_and_the_call_before_it_does_not() {
    check!(
        "
        (define (start) (if (mouse-down) (call spin)))
        (define (spin) (turn 5) (call spin))
        (script (flag) (call start))"
    );
}

#[test]
fn a_call_that_leaves_a_cycle_is_direct() {
    check!(
        "
        (define (dive n) (if-else (> n 0) (then (call dive (- n 1))) (else (call land) (call bob))))
        (define (land) (stamp))
        (define (bob) (repeat 2 (change-y 1)))
        (script (flag) (call dive 3))"
    );
}

#[test]
fn two_cycles_in_a_row_are_each_entered_with_recurse() {
    check!(
        "
        (define (outer n) (if (> n 0) (call between) (call outer (- n 1))))
        (define (between) (call inner 2))
        (define (inner n) (if (> n 0) (call inner (- n 1))))
        (script (flag) (call outer 2))"
    );
}

#[test]
fn a_cycle_that_only_runs_in_warp_mode_is_plain() {
    check!(
        "
        (warp (fast n) (if (> n 0) (call fast (- n 1))))
        (define (shielded n) (if (> n 0) (call shielded (- n 1))))
        (warp (shield) (call shielded 3))
        (script (flag) (call fast 3) (call shield))"
    );
}

#[test]
fn a_cycle_too_long_to_be_seen_is_plain() {
    check!(
        "
        (define (first n) (if (> n 0) (if (> n 1) (if (> n 2) (call second n)))))
        (define (second n) (if (> n 3) (if (> n 4) (call first (- n 1)))))
        (script (flag) (call first 9))"
    );
}

#[test]
fn a_cycle_too_long_to_be_seen_needs_recurse_if_it_yields_otherwise() {
    check!(
        "
        (define (first n) (if (> n 0) (if (> n 1) (if (> n 2) (call second n)))))
        (define (second n) (wait 1) (if (> n 3) (if (> n 4) (call first (- n 1)))))
        (script (flag) (call first 9))"
    );
}

#[test]
fn without_recursion_there_is_no_recurse() {
    check!(
        "
        (define (step) (move 1))
        (define (walk) (repeat 3 (call step)))
        (script (flag) (call walk) (call walk))"
    );
}

#[test]
fn a_custom_reporter_takes_part_in_the_recursion() {
    check!(
        "
        (define (factorial n) (if (< n 2) (return 1)) (return (* n (call factorial (- n 1)))))
        (script (flag) (say (call factorial 5)))"
    );
}
