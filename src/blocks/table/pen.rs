//! The blocks of the pen extension.

use super::words::*;

pub static ROWS: &[Row] = &[
    command("pen_clear", "erase all").method("eraseAll", &[]),
    command("pen_stamp", "stamp").method("stamp", &[]),
    command("pen_penDown", "pen down").method("penDown", &[]),
    command("pen_penUp", "pen up").method("penUp", &[]),
    command("pen_setPenColorToColor", "set pen color to {COLOR}")
        .method("setPenColor", &[Color("COLOR")]),
    command("pen_changePenColorParamBy", "change pen {COLOR_PARAM} by {VALUE}")
        .method("changePen", &[Text("COLOR_PARAM"), Number("VALUE")]),
    command("pen_setPenColorParamTo", "set pen {COLOR_PARAM} to {VALUE}")
        .method("setPen", &[Text("COLOR_PARAM"), Number("VALUE")]),
    command("pen_changePenSizeBy", "change pen size by {SIZE}")
        .method("changePenSize", &[Number("SIZE")]),
    command("pen_setPenSizeTo", "set pen size to {SIZE}").method("setPenSize", &[Number("SIZE")]),
    // Scratch 2's.
    command("pen_changePenHueBy", "change pen color by {HUE}")
        .method("changePenHue", &[Number("HUE")]),
    command("pen_setPenHueToNumber", "set pen color to {HUE}")
        .method("setPenHue", &[Number("HUE")]),
    command("pen_changePenShadeBy", "change pen shade by {SHADE}")
        .method("changePenShade", &[Number("SHADE")]),
    command("pen_setPenShadeToNumber", "set pen shade to {SHADE}")
        .method("setPenShade", &[Number("SHADE")]),
];
