//! The control blocks, and those that make up custom blocks.

use super::words::*;

pub static ROWS: &[Row] =
    &[
        command("control_wait", "wait {DURATION} seconds")
            .method("wait", &[Number("DURATION")])
            .timed(Waits),
        statement("control_repeat", "repeat {TIMES}", Statement::Repeat)
            .slots(&[Number("TIMES"), Stack("SUBSTACK")]),
        statement("control_forever", "forever", Statement::Forever).slots(&[Stack("SUBSTACK")]),
        statement("control_if", "if {CONDITION} then", Statement::If)
            .slots(&[Condition("CONDITION"), Stack("SUBSTACK")]),
        statement("control_if_else", "if {CONDITION} then, else", Statement::IfElse).slots(&[
            Condition("CONDITION"),
            Stack("SUBSTACK"),
            Stack("SUBSTACK2"),
        ]),
        statement("control_wait_until", "wait until {CONDITION}", Statement::WaitUntil)
            .method("waitUntil", &[Condition("CONDITION")])
            .timed(Waits),
        statement("control_repeat_until", "repeat until {CONDITION}", Statement::RepeatUntil)
            .slots(&[Condition("CONDITION"), Stack("SUBSTACK")]),
        statement("control_while", "while {CONDITION}", Statement::While)
            .slots(&[Condition("CONDITION"), Stack("SUBSTACK")]),
        statement("control_for_each", "for each {VARIABLE} in {VALUE}", Statement::ForEach)
            .slots(&[Variable, Number("VALUE"), Stack("SUBSTACK")]),
        statement("control_all_at_once", "all at once", Statement::AllAtOnce)
            .slots(&[Stack("SUBSTACK")]),
        command("control_stop", "stop all")
            .when("STOP_OPTION", "all")
            .method("stopAll", &[])
            .with(Stops),
        statement("control_stop", "stop this script", Statement::StopThisScript)
            .when("STOP_OPTION", "this script"),
        command("control_stop", "stop other scripts in sprite")
            .when("STOP_OPTION", "other scripts in sprite")
            .method("stopOtherScripts", &[]),
        command("control_stop", "stop other scripts in stage")
            .when("STOP_OPTION", "other scripts in stage")
            .method("stopOtherScripts", &[]),
        hat("control_start_as_clone", "when I start as a clone", Event::Clone)
            .function("whenCloned", &[]),
        command("control_create_clone_of", "create clone of {CLONE_OPTION}")
            .method("createClone", &[Object("CLONE_OPTION")])
            .with(Clones),
        command("control_create_clone_of", "create clone of myself")
            .when_chosen("_myself_")
            .method("createClone", &[])
            .with(Clones),
        command("control_delete_this_clone", "delete this clone")
            .method("deleteThisClone", &[])
            .with(Stops),
        reporter("control_get_counter", "counter", Gives::Whole).getter("counter"),
        command("control_incr_counter", "increment counter").method("incrementCounter", &[]),
        command("control_clear_counter", "clear counter").method("clearCounter", &[]),
        call("procedures_call"),
        statement("procedures_return", "return {VALUE}", Statement::Return).slots(&[Any("VALUE")]),
        expression("argument_reporter_string_number", "{VALUE}", Expression::Parameter)
            .slots(&[Field("VALUE")])
            .gives(Gives::Value),
        expression("argument_reporter_boolean", "{VALUE}", Expression::Parameter)
            .slots(&[Field("VALUE")])
            .gives(Gives::Value),
    ];
