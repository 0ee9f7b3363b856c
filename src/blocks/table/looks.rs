//! The looks blocks.

use super::words::*;

pub static ROWS: &[Row] = &[
    command("looks_sayforsecs", "say {MESSAGE} for {SECS} seconds")
        .method("sayFor", &[Bubble("MESSAGE"), Number("SECS")])
        .timed(Promise)
        .with(Outlines),
    command("looks_say", "say {MESSAGE}").method("say", &[Bubble("MESSAGE")]).with(Outlines),
    command("looks_thinkforsecs", "think {MESSAGE} for {SECS} seconds")
        .method("thinkFor", &[Bubble("MESSAGE"), Number("SECS")])
        .timed(Promise)
        .with(Outlines),
    command("looks_think", "think {MESSAGE}").method("think", &[Bubble("MESSAGE")]).with(Outlines),
    command("looks_switchcostumeto", "switch costume to {COSTUME}")
        .method("switchCostume", &[Costume("COSTUME")]),
    command("looks_nextcostume", "next costume").method("nextCostume", &[]),
    command("looks_switchbackdropto", "switch backdrop to {BACKDROP}")
        .method("switchBackdrop", &[Backdrop("BACKDROP")]),
    command("looks_switchbackdroptoandwait", "switch backdrop to {BACKDROP} and wait")
        .method("switchBackdropAndWait", &[Backdrop("BACKDROP")])
        .timed(Waits),
    command("looks_nextbackdrop", "next backdrop").method("nextBackdrop", &[]),
    command("looks_changesizeby", "change size by {CHANGE}")
        .method("changeSize", &[Number("CHANGE")])
        .with(Resizes),
    command("looks_setsizeto", "set size to {SIZE} %")
        .setter("size", &[Number("SIZE")])
        .with(Resizes),
    command("looks_changeeffectby", "change {EFFECT} effect by {CHANGE}")
        .method("changeEffect", &[LowerField("EFFECT"), Number("CHANGE")]),
    command("looks_seteffectto", "set {EFFECT} effect to {VALUE}")
        .method("setEffect", &[LowerField("EFFECT"), Number("VALUE")]),
    command("looks_cleargraphiceffects", "clear graphic effects").method("clearEffects", &[]),
    command("looks_show", "show").method("show", &[]),
    command("looks_hide", "hide").method("hide", &[]),
    command("looks_gotofrontback", "go to front layer")
        .when("FRONT_BACK", "front")
        .method("goToFront", &[]),
    command("looks_gotofrontback", "go to back layer").method("goToBack", &[]),
    command("looks_goforwardbackwardlayers", "go forward {NUM} layers")
        .when("FORWARD_BACKWARD", "forward")
        .method("goForward", &[Number("NUM")]),
    command("looks_goforwardbackwardlayers", "go backward {NUM} layers")
        .method("goBackward", &[Number("NUM")]),
    reporter("looks_costumenumbername", "costume number", Gives::Whole)
        .when("NUMBER_NAME", "number")
        .getter("costumeNumber")
        .with(Monitored),
    reporter("looks_costumenumbername", "costume name", Gives::Text)
        .getter("costumeName")
        .with(Monitored),
    reporter("looks_backdropnumbername", "backdrop number", Gives::Whole)
        .when("NUMBER_NAME", "number")
        .getter("backdropNumber")
        .with(Monitored),
    reporter("looks_backdropnumbername", "backdrop name", Gives::Text)
        .getter("backdropName")
        .with(Monitored),
    reporter("looks_size", "size", Gives::Whole).getter("size").with(ReadsSize).with(Monitored),
    obsolete("looks_hideallsprites", "hide all sprites"),
    obsolete("looks_changestretchby", "change stretch by"),
    obsolete("looks_setstretchto", "set stretch to"),
];
