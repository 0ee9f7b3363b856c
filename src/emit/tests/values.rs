//! Where a cast or a helper is needed, and where JavaScript's own operator does.

use super::check;
use crate::options::Options;

#[test]
fn proven_numbers_need_no_cast() {
    check!(
        r#"
        (var score 0) (var speed 1.5)
        (script (flag)
          (change score 1) (change speed -0.5) (set speed (* speed 0.9))
          (if (not (< (+ score speed) 10)) (go-xy (* (- score 1) 2) (math "abs" speed))))"#
    );
}

#[test]
fn a_mixed_variable_is_cast_until_it_is_set_to_a_number() {
    check!(
        "
        (var guess 0)
        (script (flag)
          (set guess (answer))
          (if (= guess 7) (move (+ guess 1)))
          (set guess 3)
          (move (+ guess 1))
          (wait 1)
          (move (+ guess 1)))"
    );
}

#[test]
fn a_number_stays_text_where_a_block_could_tell() {
    check!(
        r#"
        (look "2") (look "1")
        (var said 0.5) (var worn 1) (var plain 0.5) (var code 65) (list digits 1 2) (list numbers 1 2)
        (script (flag)
          (say said) (costume worn) (move plain) (if (key code) (say digits))
          (move (random 1 "2.0")) (move (item numbers 1)))"#
    );
}

#[test]
fn what_may_be_nan_is_cast() {
    check!("
        (var a 0) (var ratio 0)
        (script (flag) (change a 1) (wait 1) (set ratio (/ a a)) (move (+ ratio 1)) (move (+ (/ a 2) 1))
          (if (< ratio 1) (hide)) (if (> ratio 1) (show)))");
}

#[test]
fn a_list_is_indexed_directly_by_a_whole_position() {
    check!(
        r#"
        (var i 1) (list scores 3 4) (list names "Ada")
        (script (flag)
          (move (+ (item scores i) (item scores (+ i 1))))
          (say (item names "last")) (say (item names "random")) (say (item names (answer)))
          (if (= (item scores i) 3) (add scores 5) (delete names "all")))"#
    );
}

#[test]
fn a_value_from_a_list_may_be_empty_which_only_some_operators_mind() {
    check!(
        r#"
        (var top 0) (list stack 3 4)
        (warp (pop) (set top (item stack "last")) (move (+ (* top 2) top)))
        (script (flag) (call pop) (move (+ top 1)) (if (> top 0) (hide)) (if (< top 0) (show)))"#
    );
}

#[test]
fn a_store_is_written_out_only_without_screen_refresh() {
    check!(
        "
        (var i 1) (list marks 1 1)
        (warp (strike at) (replace marks at 0) (replace marks 1 at) (replace marks (+ at 1) 0))
        (script (flag) (call strike i) (replace marks i 2))"
    );
}

#[test]
fn text_is_compared_in_any_case_and_joined_in_one_template() {
    check!(
        r#"
        (var name "Ada")
        (script (flag)
          (if (or (= name "ada") (= name "")) (say (join "Hi, " (join name (join " `${x}` " (length name))))))
          (say (letter 1 name)))"#
    );
}

#[test]
fn both_sides_of_and_are_evaluated_when_the_second_draws() {
    check!(
        "
        (script (flag)
          (if (and (mouse-down) (= (random 1 6) 6)) (hide))
          (if (and (= (random 1 6) 6) (mouse-down)) (show)))"
    );
}

#[test]
fn an_exposed_variable_and_a_slider_count_as_writers() {
    check!(
        r#"
        (var open 1) (var slid 1) (var fixed 1) (list items 1)
        (monitor slid mode "slider" isDiscrete false)
        (script (flag) (move (+ open 1)) (say (item items slid)) (say (item items fixed)))"#,
        &Options { expose: vec!["open".into()], ..Options::default() }
    );
}

#[test]
fn a_monitor_can_tell_text_from_a_number_with_many_decimals() {
    check!(
        r#"(var seen 0) (var shown 0) (var unseen 0) (monitor seen)
        (script (flag)
            (set seen "3.14159265") (set shown "3.14159265") (set unseen "3.14159265")
            (set shown "3.141592") (show-variable shown))"#
    );
}

#[test]
fn without_screen_refresh_a_negative_whole_divisor_gives_its_sign_to_the_dividend() {
    check!(
        "
        (var width 480)
        (warp (draw)
          (go-xy (/ width -2) (/ (+ width 1) -2))
          (go-xy (/ width -0.5) (/ (/ width -2) -3))
          (set width (/ width -2)))
        (script (flag) (call draw) (set-x (/ width -2)))"
    );
}

#[test]
fn zero_minus_a_value_is_its_opposite_unless_the_sign_of_zero_could_show() {
    let code = |more: &str| {
        let forms = format!("(var v 0) (script (flag) (set v (- 0 v)) {more})");
        super::shown(&forms, &crate::options::Options::default())
    };
    assert!(code("(say (/ v 2))").contains("this.vars.v = -this.vars.v;"));
    assert!(code("(say (/ 1 v))").contains("this.vars.v = 0 - this.vars.v;"));
    assert!(code("(set-x v) (point-to \"Dog\")").contains("this.vars.v = 0 - this.vars.v;"));
}

#[test]
fn a_condition_used_as_a_number_takes_a_plus_only_without_screen_refresh() {
    let code = |define: &str| {
        let forms = format!("({define} (f) (set-x (* (> (x) 1) 2))) (script (flag) (call f))");
        super::shown(&forms, &crate::options::Options::default())
    };
    assert!(code("warp").contains("this.x = +(this.x > 1) * 2;"), "{}", code("warp"));
    assert!(code("define").contains("this.x = toNumber(this.x > 1) * 2;"));
}
