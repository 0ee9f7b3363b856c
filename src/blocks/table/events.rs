//! The event blocks.

use super::words::*;

pub static ROWS: &[Row] = &[
    hat("event_whenflagclicked", "when flag clicked", Event::Flag).function("whenFlagClicked", &[]),
    hat("event_whenkeypressed", "when {KEY_OPTION} key pressed", Event::Key)
        .function("whenKeyPressed", &[Key("KEY_OPTION")]),
    hat("event_whenthisspriteclicked", "when this sprite clicked", Event::Click)
        .labelled("when clicked")
        .function("whenClicked", &[])
        .with(Picks),
    hat("event_whenstageclicked", "when stage clicked", Event::Click)
        .labelled("when clicked")
        .function("whenClicked", &[])
        .with(Picks),
    hat("event_whenbackdropswitchesto", "when backdrop switches to {BACKDROP}", Event::Backdrop)
        .function("whenBackdropSwitchesTo", &[Backdrop("BACKDROP")]),
    hat("event_whengreaterthan", "when loudness > {VALUE}", Event::Polled)
        .labelled("when loudness >")
        .when_lowered("WHENGREATERTHANMENU", "loudness")
        .function("whenLoudnessExceeds", &[Number("VALUE")]),
    hat("event_whengreaterthan", "when timer > {VALUE}", Event::Polled)
        .labelled("when timer >")
        .when_lowered("WHENGREATERTHANMENU", "timer")
        .function("whenTimerExceeds", &[Number("VALUE")]),
    hat("event_whengreaterthan", "when {WHENGREATERTHANMENU} >", Event::Never)
        .slots(&[LowerField("WHENGREATERTHANMENU")]),
    hat("event_whentouchingobject", "when touching {TOUCHINGOBJECTMENU}", Event::Polled)
        .labelled("when touching")
        .function("whenTouching", &[Object("TOUCHINGOBJECTMENU")])
        .with(Touches),
    hat("event_whenbroadcastreceived", "when I receive {BROADCAST_OPTION}", Event::Message)
        .function("whenReceived", &[Message("BROADCAST_OPTION")]),
    command("event_broadcast", "broadcast {BROADCAST_INPUT}")
        .method("broadcast", &[Message("BROADCAST_INPUT")])
        .with(Sends),
    command("event_broadcastandwait", "broadcast {BROADCAST_INPUT} and wait")
        .method("broadcastAndWait", &[Message("BROADCAST_INPUT")])
        .timed(Waits)
        .with(Sends),
];
