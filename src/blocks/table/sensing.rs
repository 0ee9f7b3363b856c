//! The sensing blocks.

use super::words::*;

pub static ROWS: &[Row] = &[
    reporter("sensing_touchingobject", "touching {TOUCHINGOBJECTMENU}?", Gives::Boolean)
        .method("touching", &[Object("TOUCHINGOBJECTMENU")])
        .with(Touches),
    reporter("sensing_touchingobject", "touching mouse-pointer?", Gives::Boolean)
        .when_chosen("_mouse_")
        .method("touchingMouse", &[])
        .with(Touches)
        .with(Points),
    reporter("sensing_touchingobject", "touching edge?", Gives::Boolean)
        .when_chosen("_edge_")
        .method("touchingEdge", &[])
        .with(Touches)
        .with(Outlines),
    reporter("sensing_touchingcolor", "touching color {COLOR}?", Gives::Boolean)
        .method("touchingColor", &[Color("COLOR")])
        .with(SensesColor),
    reporter("sensing_coloristouchingcolor", "color {COLOR} is touching {COLOR2}?", Gives::Boolean)
        .method("colorTouchingColor", &[Color("COLOR"), Color("COLOR2")])
        .with(SensesColor),
    reporter("sensing_distanceto", "distance to {DISTANCETOMENU}", Gives::Distance)
        .method("distanceTo", &[Object("DISTANCETOMENU")]),
    reporter("sensing_distanceto", "distance to mouse-pointer", Gives::Distance)
        .when_chosen("_mouse_")
        .method("distanceToMouse", &[])
        .with(Points),
    command("sensing_askandwait", "ask {QUESTION} and wait")
        .method("ask", &[Text("QUESTION")])
        .timed(Promise)
        .with(Outlines),
    reporter("sensing_answer", "answer", Gives::Text).getter("answer").with(Monitored),
    reporter("sensing_keypressed", "key {KEY_OPTION} pressed?", Gives::Boolean)
        .method("keyPressed", &[Key("KEY_OPTION")])
        .with(ReadsOutside),
    reporter("sensing_mousedown", "mouse down?", Gives::Boolean)
        .getter("mouseDown")
        .with(ReadsOutside),
    reporter("sensing_mousex", "mouse x", Gives::Whole)
        .getter("mouseX")
        .with(ReadsPointer)
        .with(ReadsOutside),
    reporter("sensing_mousey", "mouse y", Gives::Whole)
        .getter("mouseY")
        .with(ReadsPointer)
        .with(ReadsOutside),
    command("sensing_setdragmode", "set drag mode {DRAG_MODE}")
        .setter("draggable", &[Switch("DRAG_MODE", "draggable")])
        .with(Picks),
    reporter("sensing_loudness", "loudness", Gives::Fraction)
        .getter("loudness")
        .with(ReadsOutside)
        .with(Monitored),
    reporter("sensing_loud", "loud?", Gives::Boolean).getter("isLoud").with(ReadsOutside),
    reporter("sensing_timer", "timer", Gives::Fraction)
        .getter("timer")
        .with(ReadsOutside)
        .with(Monitored),
    command("sensing_resettimer", "reset timer").method("resetTimer", &[]).with(SetsTimer),
    expression("sensing_of", "{PROPERTY} of {OBJECT}", Expression::Of)
        .method("attributeOf", &[Object("OBJECT"), Field("PROPERTY")])
        .gives(Gives::Value),
    reporter("sensing_current", "current {CURRENTMENU}", Gives::Whole)
        .labelled("{CURRENTMENU}")
        .method("current", &[LowerField("CURRENTMENU")])
        .with(ReadsOutside)
        .with(Monitored),
    reporter("sensing_dayssince2000", "days since 2000", Gives::Fraction)
        .getter("daysSince2000")
        .with(ReadsOutside)
        .with(Monitored),
    reporter("sensing_username", "username", Gives::Text).getter("username").with(Monitored),
    reporter("sensing_online", "online?", Gives::Boolean)
        .labelled("online")
        .getter("online")
        .with(Monitored),
    obsolete("sensing_userid", "user id"),
    // TurboWarp's.
    reporter("tw_getLastKeyPressed", "last key pressed", Gives::Text)
        .getter("lastKeyPressed")
        .with(ReadsOutside),
    // A project saves this one as a parameter that no custom block has.
    reporter("tw_isTurboWarp", "is TurboWarp?", Gives::Boolean).getter("isTurboWarp"),
    reporter("tw_getButtonIsDown", "{MOUSE_BUTTON} mouse button down?", Gives::Boolean)
        .method("mouseButtonDown", &[Number("MOUSE_BUTTON")])
        .with(ReadsOutside),
];

/// What the `of` block offers beside variables.
pub static ATTRIBUTES: &[Row] = &[
    attribute(Owner::Sprite, "x position", Gives::Coordinate).getter("exactX"),
    attribute(Owner::Sprite, "y position", Gives::Coordinate).getter("exactY"),
    attribute(Owner::Sprite, "direction", Gives::Fraction).getter("direction").with(ReadsDirection),
    attribute(Owner::Sprite, "costume #", Gives::Whole).getter("costumeNumber"),
    attribute(Owner::Sprite, "costume name", Gives::Text).getter("costumeName"),
    attribute(Owner::Sprite, "size", Gives::Fraction).getter("exactSize").with(ReadsSize),
    attribute(Owner::Sprite, "volume", Gives::Fraction).getter("volume"),
    attribute(Owner::Stage, "backdrop #", Gives::Whole).getter("costumeNumber"),
    attribute(Owner::Stage, "background #", Gives::Whole).getter("costumeNumber"),
    attribute(Owner::Stage, "backdrop name", Gives::Text).getter("costumeName"),
    attribute(Owner::Stage, "volume", Gives::Fraction).getter("volume"),
];
