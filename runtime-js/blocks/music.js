import { clamp, toNumber, wrap } from "../values.js";
import { pause } from "./control.js";
import { DataBlocks } from "./data.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Value } from "../values.js" */

const DRUMS = 18;
const INSTRUMENTS = 21;

// Scratch's nearest match for each General MIDI program from 1 (a word for each family of eight)
// and for each percussion key from 35. A digit in base 36 is a number in the block's menu.
const MIDI_INSTRUMENTS = `11112244 hhhgjghh 33333333 44555555 66666666 8888878j 8888fffj 99999999
  bbbbeeea ccddddcc kkkkkkkk llllllll llllllll 4444he8a hhij1111 llllllll`.replace(/\s/g, "");
const MIDI_DRUMS = "223181262625224254574b4h5ddeeeddbbffiigg9aaiicc";

/**
 * @param {Actor} actor
 * @param {Value} beats
 */
function secondsOf({ engine }, beats) {
  return (60 / engine.tempo) * clamp(toNumber(beats), 0, 100);
}

export class MusicBlocks extends DataBlocks {
  /**
   * @param {Value} note 60 is middle C.
   * @param {Value} beats
   * @returns {Steps}
   */
  *playNote(note, beats) {
    const { actor } = this;
    const seconds = secondsOf(actor, beats);
    if (seconds === 0) return;
    actor.engine.host.audio?.note(actor, actor.instrument, clamp(toNumber(note), 0, 130), seconds);
    yield* pause(seconds * 1000);
  }

  /**
   * @param {Value} drum From 1 to 18.
   * @param {Value} beats
   */
  playDrum(drum, beats) {
    this.actor.engine.host.audio?.drum(this.actor, wrap(Math.round(toNumber(drum)), 1, DRUMS) || 1);
    return this.rest(beats);
  }

  /**
   * Scratch 2's block.
   * @param {Value} key
   * @param {Value} beats
   */
  playMidiDrum(key, beats) {
    return this.playDrum(parseInt(MIDI_DRUMS[Math.round(toNumber(key)) - 35] ?? "3", 36), beats);
  }

  /** @param {Value} beats */
  rest(beats) {
    return pause(secondsOf(this.actor, beats) * 1000);
  }

  /** @param {Value} instrument From 1 to 21. */
  setInstrument(instrument) {
    this.actor.instrument = wrap(Math.round(toNumber(instrument)), 1, INSTRUMENTS) || 1;
  }

  /** Scratch 2's block. @param {Value} program */
  setMidiInstrument(program) {
    this.setInstrument(parseInt(MIDI_INSTRUMENTS[Math.round(toNumber(program)) - 1] ?? "0", 36));
  }

  /** In beats a minute, for all sprites. @returns {number} */
  get tempo() {
    return this.actor.engine.tempo;
  }

  /** @param {Value} tempo */
  set tempo(tempo) {
    this.actor.engine.tempo = clamp(toNumber(tempo), 20, 500);
  }

  /** @param {Value} amount */
  changeTempo(amount) {
    this.tempo = this.tempo + toNumber(amount);
  }
}
