//! The blocks that are one member of the runtime's `Sprite`, and what the analyses need to know.

use Slot::{Bubble, Color, Costume, Field, Key, LowerField, Number, Object, Sound, Text};

#[derive(Clone, Copy, Debug)]
pub struct Primitive {
    pub member: &'static str,
    pub access: Access,
    pub slots: &'static [Slot],
    pub timing: Timing,
    pub gives: Gives,
    traits: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Method,
    /// A reporter reads it, and a command assigns it.
    Property,
}

/// An input or a field, by its name in the block and by how its value is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Number(&'static str),
    Text(&'static str),
    /// A sprite's name, or such as `_mouse_`.
    Object(&'static str),
    Color(&'static str),
    /// These four can tell a number from the text that spells it.
    Bubble(&'static str),
    Costume(&'static str),
    Sound(&'static str),
    Key(&'static str),
    Field(&'static str),
    /// A field that Scratch reads in any letter case.
    LowerField(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timing {
    Instant,
    Waits,
    /// It resumes in a later frame, by a way of its own through Scratch's stack.
    Promise,
    /// A promise, if there is something to wait for.
    MaybePromise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gives {
    Nothing,
    Boolean,
    Text,
    /// Both are finite.
    Whole,
    Fraction,
    /// These two are NaN after a sprite has been sent infinitely far.
    Coordinate,
    Distance,
}

#[derive(Clone, Copy, Debug)]
pub enum Trait {
    /// It reads the clock, the keys, the pointer or loudness.
    ReadsOutside,
    /// It may end the script on the spot.
    Stops,
    /// It copies a sprite's variables.
    Clones,
    /// It depends on the pointer, though a replay does not count that as polling.
    Points,
    Moves,
    /// It multiplies a number by a share that may be 0, and moves by that.
    Travels,
    /// It takes over another sprite's position.
    Follows,
    /// It needs the sprite's outline, and finding that sharpens later fencing.
    Outlines,
    Touches,
    SensesColor,
    Resizes,
    Drags,
}

impl Primitive {
    pub fn is(&self, wanted: Trait) -> bool {
        self.traits & 1 << wanted as u16 != 0
    }

    pub(super) const fn method(member: &'static str, slots: &'static [Slot]) -> Self {
        let (timing, gives) = (Timing::Instant, Gives::Nothing);
        Self { member, access: Access::Method, slots, timing, gives, traits: 0 }
    }

    const fn property(member: &'static str, slots: &'static [Slot]) -> Self {
        Self { access: Access::Property, ..Self::method(member, slots) }
    }

    pub(super) const fn reading(member: &'static str, gives: Gives) -> Self {
        Self::property(member, &[]).giving(gives)
    }

    const fn giving(self, gives: Gives) -> Self {
        Self { gives, ..self }
    }

    pub(super) const fn timed(self, timing: Timing) -> Self {
        Self { timing, ..self }
    }

    pub(super) const fn with(self, added: Trait) -> Self {
        Self { traits: self.traits | 1 << added as u16, ..self }
    }

    /// The same block with no need of its last input, such as `goToMouse()`.
    fn shortened(self, member: &'static str) -> Self {
        let slots = &self.slots[..self.slots.len() - 1];
        Self { member, slots, traits: self.traits & !(1 << Trait::Follows as u16), ..self }
    }

    /// The form that reads better when the last input is this choice from its menu.
    pub(super) fn for_choice(self, choice: &str) -> Option<Self> {
        Some(match (self.member, choice) {
            ("goToSprite", "_mouse_") => self.shortened("goToMouse"),
            ("goToSprite", "_random_") => self.shortened("goToRandomPosition"),
            ("glideToSprite", "_mouse_") => self.shortened("glideToMouse"),
            ("glideToSprite", "_random_") => self.shortened("glideToRandomPosition"),
            ("pointTowards", "_mouse_") => self.shortened("pointTowardsMouse"),
            ("distanceTo", "_mouse_") => self.shortened("distanceToMouse").with(Trait::Points),
            ("touching", "_mouse_") => self.shortened("touchingMouse").with(Trait::Points),
            ("touching", "_edge_") => self.shortened("touchingEdge").with(Trait::Outlines),
            ("createClone", "_myself_") => self.shortened("createClone"),
            _ => return None,
        })
    }
}

/// `field` gives the text of one of the block's fields.
pub(super) fn command(opcode: &str, field: impl Fn(&str) -> String) -> Option<Primitive> {
    let (method, property) = (Primitive::method, Primitive::property);
    let moving = |primitive: Primitive| primitive.with(Trait::Moves);
    let waits = |member, slots| method(member, slots).timed(Timing::Waits);
    let promise = |member, slots| method(member, slots).timed(Timing::Promise);
    Some(match opcode {
        "motion_movesteps" => moving(method("move", &[Number("STEPS")])).with(Trait::Travels),
        "motion_turnright" => method("turnRight", &[Number("DEGREES")]),
        "motion_turnleft" => method("turnLeft", &[Number("DEGREES")]),
        "motion_gotoxy" => moving(method("goTo", &[Number("X"), Number("Y")])),
        "motion_goto" => moving(method("goToSprite", &[Object("TO")])).with(Trait::Follows),
        "motion_glidesecstoxy" => {
            waits("glide", &[Number("SECS"), Number("X"), Number("Y")]).with(Trait::Travels)
        }
        "motion_glideto" => {
            waits("glideToSprite", &[Number("SECS"), Object("TO")]).with(Trait::Follows)
        }
        "motion_pointindirection" => property("direction", &[Number("DIRECTION")]),
        "motion_pointtowards" => method("pointTowards", &[Object("TOWARDS")]),
        "motion_changexby" => moving(method("changeX", &[Number("DX")])),
        "motion_changeyby" => moving(method("changeY", &[Number("DY")])),
        "motion_setx" => moving(property("x", &[Number("X")])),
        "motion_sety" => moving(property("y", &[Number("Y")])),
        "motion_ifonedgebounce" => method("bounceIfOnEdge", &[]).with(Trait::Outlines),
        "motion_setrotationstyle" => property("rotationStyle", &[Field("STYLE")]),

        "looks_say" => method("say", &[Bubble("MESSAGE")]).with(Trait::Outlines),
        "looks_think" => method("think", &[Bubble("MESSAGE")]).with(Trait::Outlines),
        "looks_sayforsecs" => {
            promise("sayFor", &[Bubble("MESSAGE"), Number("SECS")]).with(Trait::Outlines)
        }
        "looks_thinkforsecs" => {
            promise("thinkFor", &[Bubble("MESSAGE"), Number("SECS")]).with(Trait::Outlines)
        }
        "looks_show" => method("show", &[]),
        "looks_hide" => method("hide", &[]),
        "looks_switchcostumeto" => method("switchCostume", &[Costume("COSTUME")]),
        "looks_nextcostume" => method("nextCostume", &[]),
        "looks_switchbackdropto" => method("switchBackdrop", &[Costume("BACKDROP")]),
        "looks_switchbackdroptoandwait" => waits("switchBackdropAndWait", &[Costume("BACKDROP")]),
        "looks_nextbackdrop" => method("nextBackdrop", &[]),
        "looks_changeeffectby" => method("changeEffect", &[LowerField("EFFECT"), Number("CHANGE")]),
        "looks_seteffectto" => method("setEffect", &[LowerField("EFFECT"), Number("VALUE")]),
        "looks_cleargraphiceffects" => method("clearEffects", &[]),
        "looks_changesizeby" => method("changeSize", &[Number("CHANGE")]).with(Trait::Resizes),
        "looks_setsizeto" => property("size", &[Number("SIZE")]).with(Trait::Resizes),
        "looks_gotofrontback" if field("FRONT_BACK") == "front" => method("goToFront", &[]),
        "looks_gotofrontback" => method("goToBack", &[]),
        "looks_goforwardbackwardlayers" if field("FORWARD_BACKWARD") == "forward" => {
            method("goForward", &[Number("NUM")])
        }
        "looks_goforwardbackwardlayers" => method("goBackward", &[Number("NUM")]),

        "sound_play" => method("startSound", &[Sound("SOUND_MENU")]),
        "sound_playuntildone" => {
            method("playSoundUntilDone", &[Sound("SOUND_MENU")]).timed(Timing::MaybePromise)
        }
        "sound_stopallsounds" => method("stopAllSounds", &[]),
        "sound_seteffectto" => promise("setSoundEffect", &[LowerField("EFFECT"), Number("VALUE")]),
        "sound_changeeffectby" => {
            promise("changeSoundEffect", &[LowerField("EFFECT"), Number("VALUE")])
        }
        "sound_cleareffects" => method("clearSoundEffects", &[]),
        "sound_setvolumeto" => promise("setVolume", &[Number("VOLUME")]),
        "sound_changevolumeby" => promise("changeVolume", &[Number("VOLUME")]),

        "event_broadcast" => method("broadcast", &[Text("BROADCAST_INPUT")]),
        "event_broadcastandwait" => waits("broadcastAndWait", &[Text("BROADCAST_INPUT")]),

        "control_wait" => waits("wait", &[Number("DURATION")]),
        "control_create_clone_of" => {
            method("createClone", &[Object("CLONE_OPTION")]).with(Trait::Clones)
        }
        "control_delete_this_clone" => method("deleteThisClone", &[]).with(Trait::Stops),
        "control_stop" => match field("STOP_OPTION").as_str() {
            "all" => method("stopAll", &[]).with(Trait::Stops),
            "other scripts in sprite" | "other scripts in stage" => method("stopOtherScripts", &[]),
            _ => return None,
        },
        "control_incr_counter" => method("incrementCounter", &[]),
        "control_clear_counter" => method("clearCounter", &[]),

        "sensing_askandwait" => promise("ask", &[Text("QUESTION")]).with(Trait::Outlines),
        "sensing_resettimer" => method("resetTimer", &[]),
        "sensing_setdragmode" => property("draggable", &[]).with(Trait::Drags),

        "data_showvariable" => method("showVariable", &[]),
        "data_hidevariable" => method("hideVariable", &[]),
        "data_showlist" => method("showList", &[]),
        "data_hidelist" => method("hideList", &[]),

        "pen_clear" => method("eraseAll", &[]),
        "pen_stamp" => method("stamp", &[]),
        "pen_penDown" => method("penDown", &[]),
        "pen_penUp" => method("penUp", &[]),
        "pen_setPenColorToColor" => method("setPenColor", &[Color("COLOR")]),
        "pen_setPenColorParamTo" => method("setPen", &[Text("COLOR_PARAM"), Number("VALUE")]),
        "pen_changePenColorParamBy" => method("changePen", &[Text("COLOR_PARAM"), Number("VALUE")]),
        "pen_setPenSizeTo" => method("setPenSize", &[Number("SIZE")]),
        "pen_changePenSizeBy" => method("changePenSize", &[Number("SIZE")]),
        "pen_setPenHueToNumber" => method("setPenHue", &[Number("HUE")]),
        "pen_changePenHueBy" => method("changePenHue", &[Number("HUE")]),
        "pen_setPenShadeToNumber" => method("setPenShade", &[Number("SHADE")]),
        "pen_changePenShadeBy" => method("changePenShade", &[Number("SHADE")]),

        "music_playNoteForBeats" => waits("playNote", &[Number("NOTE"), Number("BEATS")]),
        "music_playDrumForBeats" => waits("playDrum", &[Number("DRUM"), Number("BEATS")]),
        "music_midiPlayDrumForBeats" => waits("playMidiDrum", &[Number("DRUM"), Number("BEATS")]),
        "music_restForBeats" => waits("rest", &[Number("BEATS")]),
        "music_setInstrument" => method("setInstrument", &[Number("INSTRUMENT")]),
        "music_midiSetInstrument" => method("setMidiInstrument", &[Number("INSTRUMENT")]),
        "music_setTempo" => property("tempo", &[Number("TEMPO")]),
        "music_changeTempo" => method("changeTempo", &[Number("TEMPO")]),
        _ => return None,
    })
}

pub(super) fn reporter(opcode: &str, field: impl Fn(&str) -> String) -> Option<Primitive> {
    use Gives::{Boolean, Coordinate, Distance, Fraction, Whole};
    let reading = Primitive::reading;
    let outside = |member, gives| reading(member, gives).with(Trait::ReadsOutside);
    let test = |member, slots| Primitive::method(member, slots).giving(Boolean);
    let by_number = || field("NUMBER_NAME") == "number";
    Some(match opcode {
        "motion_xposition" => reading("x", Coordinate),
        "motion_yposition" => reading("y", Coordinate),
        "motion_direction" => reading("direction", Fraction),
        "looks_size" => reading("size", Whole),
        "looks_costumenumbername" if by_number() => reading("costumeNumber", Whole),
        "looks_costumenumbername" => reading("costumeName", Gives::Text),
        "looks_backdropnumbername" if by_number() => reading("backdropNumber", Whole),
        "looks_backdropnumbername" => reading("backdropName", Gives::Text),
        "sound_volume" => reading("volume", Fraction),
        "music_getTempo" => reading("tempo", Fraction),
        "control_get_counter" => reading("counter", Whole),
        "sensing_touchingobject" => {
            test("touching", &[Object("TOUCHINGOBJECTMENU")]).with(Trait::Touches)
        }
        "sensing_touchingcolor" => {
            test("touchingColor", &[Color("COLOR")]).with(Trait::SensesColor)
        }
        "sensing_coloristouchingcolor" => {
            test("colorTouchingColor", &[Color("COLOR"), Color("COLOR2")]).with(Trait::SensesColor)
        }
        "sensing_distanceto" => {
            Primitive::method("distanceTo", &[Object("DISTANCETOMENU")]).giving(Distance)
        }
        "sensing_answer" => reading("answer", Gives::Text),
        "sensing_keypressed" => test("keyPressed", &[Key("KEY_OPTION")]).with(Trait::ReadsOutside),
        "sensing_mousedown" => outside("mouseDown", Boolean),
        "sensing_mousex" => outside("mouseX", Whole),
        "sensing_mousey" => outside("mouseY", Whole),
        "sensing_loudness" => outside("loudness", Fraction),
        "sensing_loud" => outside("isLoud", Boolean),
        "sensing_timer" => outside("timer", Fraction),
        "sensing_current" => Primitive::method("current", &[LowerField("CURRENTMENU")])
            .giving(Whole)
            .with(Trait::ReadsOutside),
        "sensing_dayssince2000" => outside("daysSince2000", Fraction),
        "sensing_username" => reading("username", Gives::Text),
        "sensing_online" => reading("online", Boolean),
        "tw_getLastKeyPressed" => outside("lastKeyPressed", Gives::Text),
        "tw_getButtonIsDown" => {
            test("mouseButtonDown", &[Number("MOUSE_BUTTON")]).with(Trait::ReadsOutside)
        }
        _ => return None,
    })
}

/// What the `of` block finds before it looks for a variable.
pub(super) fn attribute(name: &str, of_stage: bool) -> Option<Primitive> {
    let reading = Primitive::reading;
    Some(match (name, of_stage) {
        ("x position", false) => reading("exactX", Gives::Coordinate),
        ("y position", false) => reading("exactY", Gives::Coordinate),
        ("direction", false) => reading("direction", Gives::Fraction),
        ("size", false) => reading("exactSize", Gives::Fraction),
        ("costume #", false) | ("backdrop #" | "background #", true) => {
            reading("costumeNumber", Gives::Whole)
        }
        ("costume name", false) | ("backdrop name", true) => reading("costumeName", Gives::Text),
        ("volume", _) => reading("volume", Gives::Fraction),
        _ => return None,
    })
}

/// Scratch 2's blocks that Scratch 3 still loads, and that do nothing there.
pub(super) fn is_obsolete(opcode: &str) -> bool {
    matches!(
        opcode,
        "looks_hideallsprites"
            | "looks_changestretchby"
            | "looks_setstretchto"
            | "motion_scroll_right"
            | "motion_scroll_up"
            | "motion_align_scene"
            | "motion_xscroll"
            | "motion_yscroll"
            | "sensing_userid"
    )
}

/// The label of a reporter's monitor, by which runtime-js/engine/monitors.js knows it.
pub fn monitor_label(opcode: &str, choice: &str) -> Option<String> {
    let label = match opcode {
        "motion_xposition" => "x position",
        "motion_yposition" => "y position",
        "motion_direction" => "direction",
        "looks_size" => "size",
        "looks_costumenumbername" => return Some(format!("costume {choice}")),
        "looks_backdropnumbername" => return Some(format!("backdrop {choice}")),
        "sound_volume" => "volume",
        "music_getTempo" => "tempo",
        "sensing_answer" => "answer",
        "sensing_loudness" => "loudness",
        "sensing_timer" => "timer",
        "sensing_username" => "username",
        "sensing_online" => "online",
        "sensing_dayssince2000" => "days since 2000",
        "sensing_current" => {
            return Some(choice.to_lowercase().replace("dayofweek", "day of week"));
        }
        _ => return None,
    };
    Some(label.to_owned())
}
