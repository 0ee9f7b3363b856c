//! What the author is told.

use super::check;
use crate::options::Options;

#[test]
fn every_unsupported_block_is_named_in_one_run() {
    check!(
        r#"
        (script (on-message "start") (block ev3_beep #NOTE (block ev3_getDistance)))
        (define (look) (block wedo2_motorOn))
        (script (block microbit_whenButtonPressed) (hide))"#
    );
}

#[test]
fn an_allowed_unsupported_block_does_nothing() {
    check!(
        "
        (script (flag) (block ev3_beep #NOTE (random 1 9)) (say (block ev3_getDistance)))",
        &Options { allow_unsupported: true, ..Options::default() }
    );
}

#[test]
fn an_undefined_custom_block_is_a_warning() {
    check!(
        r#"
        (script (on-message "start") (call jump 10) (hide))"#
    );
}

#[test]
fn exposing_an_unknown_variable_suggests_the_nearest() {
    check!(
        "
        (var score 0)",
        &Options { expose: vec!["scroe".into()], ..Options::default() }
    );
}
