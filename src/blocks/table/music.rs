//! The blocks of the music extension.

use super::words::*;

pub static ROWS: &[Row] = &[
    command("music_playDrumForBeats", "play drum {DRUM} for {BEATS} beats")
        .method("playDrum", &[Number("DRUM"), Number("BEATS")])
        .timed(Waits),
    command("music_restForBeats", "rest for {BEATS} beats")
        .method("rest", &[Number("BEATS")])
        .timed(Waits),
    command("music_playNoteForBeats", "play note {NOTE} for {BEATS} beats")
        .method("playNote", &[Number("NOTE"), Number("BEATS")])
        .timed(Waits),
    command("music_setInstrument", "set instrument to {INSTRUMENT}")
        .method("setInstrument", &[Number("INSTRUMENT")]),
    command("music_setTempo", "set tempo to {TEMPO}").setter("tempo", &[Number("TEMPO")]),
    command("music_changeTempo", "change tempo by {TEMPO}")
        .method("changeTempo", &[Number("TEMPO")]),
    reporter("music_getTempo", "tempo", Gives::Fraction).getter("tempo").with(Monitored),
    // Scratch 2's.
    command("music_midiPlayDrumForBeats", "play drum {DRUM} for {BEATS} beats")
        .method("playMidiDrum", &[Number("DRUM"), Number("BEATS")])
        .timed(Waits),
    command("music_midiSetInstrument", "set instrument to {INSTRUMENT}")
        .method("setMidiInstrument", &[Number("INSTRUMENT")]),
];
