//! The sound blocks.

use super::words::*;

pub static ROWS: &[Row] = &[
    command("sound_playuntildone", "play sound {SOUND_MENU} until done")
        .method("playSoundUntilDone", &[Sound("SOUND_MENU")])
        .timed(MaybePromise),
    command("sound_play", "start sound {SOUND_MENU}").method("startSound", &[Sound("SOUND_MENU")]),
    command("sound_stopallsounds", "stop all sounds").method("stopAllSounds", &[]),
    command("sound_changeeffectby", "change {EFFECT} effect by {VALUE}")
        .method("changeSoundEffect", &[SoundEffect("EFFECT"), Number("VALUE")])
        .timed(Promise),
    command("sound_seteffectto", "set {EFFECT} effect to {VALUE}")
        .method("setSoundEffect", &[SoundEffect("EFFECT"), Number("VALUE")])
        .timed(Promise),
    command("sound_cleareffects", "clear sound effects").method("clearSoundEffects", &[]),
    command("sound_changevolumeby", "change volume by {VOLUME}")
        .method("changeVolume", &[Number("VOLUME")])
        .timed(Promise),
    command("sound_setvolumeto", "set volume to {VOLUME} %")
        .method("setVolume", &[Number("VOLUME")])
        .timed(Promise),
    reporter("sound_volume", "volume", Gives::Fraction).getter("volume").with(Monitored),
];
