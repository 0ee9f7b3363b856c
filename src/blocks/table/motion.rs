//! The motion blocks.

use super::words::*;

pub static ROWS: &[Row] = &[
    command("motion_movesteps", "move {STEPS} steps")
        .method("move", &[Number("STEPS")])
        .with(Moves)
        .with(Travels),
    command("motion_turnright", "turn right {DEGREES} degrees")
        .method("turnRight", &[Number("DEGREES")])
        .with(Turns),
    command("motion_turnleft", "turn left {DEGREES} degrees")
        .method("turnLeft", &[Number("DEGREES")])
        .with(Turns),
    command("motion_goto", "go to {TO}")
        .method("goToSprite", &[Object("TO")])
        .with(Moves)
        .with(Follows),
    command("motion_goto", "go to mouse-pointer")
        .when_chosen("_mouse_")
        .method("goToMouse", &[])
        .with(Moves),
    command("motion_goto", "go to random position")
        .when_chosen("_random_")
        .method("goToRandomPosition", &[])
        .with(Moves),
    command("motion_gotoxy", "go to x: {X} y: {Y}")
        .method("goTo", &[Number("X"), Number("Y")])
        .with(Moves),
    command("motion_glideto", "glide {SECS} secs to {TO}")
        .method("glideToSprite", &[Number("SECS"), Object("TO")])
        .with(Rereads)
        .timed(Waits)
        .with(Follows),
    command("motion_glideto", "glide {SECS} secs to mouse-pointer")
        .when_chosen("_mouse_")
        .method("glideToMouse", &[Number("SECS")])
        .timed(Waits),
    command("motion_glideto", "glide {SECS} secs to random position")
        .when_chosen("_random_")
        .method("glideToRandomPosition", &[Number("SECS")])
        .timed(Waits),
    command("motion_glidesecstoxy", "glide {SECS} secs to x: {X} y: {Y}")
        .method("glide", &[Number("SECS"), Number("X"), Number("Y")])
        .timed(Waits)
        .with(Travels),
    command("motion_pointindirection", "point in direction {DIRECTION}")
        .setter("direction", &[Number("DIRECTION")])
        .with(Turns),
    command("motion_pointtowards", "point towards {TOWARDS}")
        .method("pointTowards", &[Object("TOWARDS")]),
    command("motion_pointtowards", "point towards mouse-pointer")
        .when_chosen("_mouse_")
        .method("pointTowardsMouse", &[]),
    command("motion_changexby", "change x by {DX}").method("changeX", &[Number("DX")]).with(Moves),
    command("motion_setx", "set x to {X}").setter("x", &[Number("X")]).with(Moves),
    command("motion_changeyby", "change y by {DY}").method("changeY", &[Number("DY")]).with(Moves),
    command("motion_sety", "set y to {Y}").setter("y", &[Number("Y")]).with(Moves),
    command("motion_ifonedgebounce", "if on edge, bounce")
        .method("bounceIfOnEdge", &[])
        .with(Outlines),
    command("motion_setrotationstyle", "set rotation style {STYLE}")
        .setter("rotationStyle", &[Field("STYLE")]),
    reporter("motion_xposition", "x position", Gives::Coordinate).getter("x").with(Monitored),
    reporter("motion_yposition", "y position", Gives::Coordinate).getter("y").with(Monitored),
    reporter("motion_direction", "direction", Gives::Fraction)
        .getter("direction")
        .with(ReadsDirection)
        .with(Monitored),
    obsolete("motion_scroll_right", "scroll right"),
    obsolete("motion_scroll_up", "scroll up"),
    obsolete("motion_align_scene", "align scene"),
    obsolete("motion_xscroll", "x scroll"),
    obsolete("motion_yscroll", "y scroll"),
];
