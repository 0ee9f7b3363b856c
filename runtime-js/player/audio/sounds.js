// Plays a project's sounds. The project's clock ends them, so that scripts keep their timing while
// the browser allows no sound.
import { Playhead } from "../../engine/playhead.js";

/** @import { Actor } from "../../engine/actor.js" */
/** @import { AudioHost } from "../../host.js" */
/** @import { Sound } from "../../project.js" */
/** @import { Files } from "../files.js" */

/** In seconds. A sudden change of volume would click. */
const GLIDE = 0.008;
/** A sound that the browser has held up for fewer ms than this still plays from its start. */
const GRACE = 250;

/**
 * @param {Sound[]} sounds
 * @param {Files} files
 */
export async function decodeSounds(sounds, files) {
  // Unlike a context that plays, this one needs no click first.
  const decoder = new OfflineAudioContext(1, 1, 48_000);
  /** @type {Map<Sound, AudioBuffer | undefined>} */
  const buffers = new Map();
  const loads = sounds.map(async (sound) => {
    if (!sound.file) return;
    /** @param {ArrayBuffer} bytes */
    const decode = (bytes) =>
      decoder.decodeAudioData(bytes).catch((error) => {
        // Browsers refuse a file with no samples, which Scratch's editor saves for a new sound.
        if (sound.samples !== 0) throw error;
      });
    buffers.set(sound, (await files.asset(sound.file, decode)) ?? undefined);
  });
  await Promise.all(loads);
  return buffers;
}

/** Volume and pan. As in Scratch, a pan other than 0 shares a mono mix out at equal power. */
class Mixer {
  #centred;
  #mono;
  #panner;

  /**
   * @param {AudioNode} source
   * @param {Actor} actor
   */
  constructor(source, { volume, pan }) {
    const { context } = source;
    this.#centred = new GainNode(context, { gain: pan === 0 ? volume / 100 : 0 });
    this.#mono = new GainNode(context, {
      gain: pan === 0 ? 0 : volume / 100,
      channelCount: 1,
      channelCountMode: "explicit",
    });
    this.#panner = new StereoPannerNode(context, { pan: pan / 100 });
    source.connect(this.#centred).connect(context.destination);
    source.connect(this.#mono).connect(this.#panner).connect(context.destination);
  }

  /**
   * @param {number} volume In percent.
   * @param {number} pan From -100 to 100.
   */
  set(volume, pan) {
    const now = this.#panner.context.currentTime;
    this.#centred.gain.setTargetAtTime(pan === 0 ? volume / 100 : 0, now, GLIDE);
    this.#mono.gain.setTargetAtTime(pan === 0 ? 0 : volume / 100, now, GLIDE);
    this.#panner.pan.setTargetAtTime(pan / 100, now, GLIDE);
  }

  disconnect() {
    this.#centred.disconnect();
    this.#panner.disconnect();
  }
}

class Voice {
  /** @type {{ source: AudioBufferSourceNode, mixer: Mixer } | undefined} */
  #nodes;
  #buffer;
  #playhead;

  /**
   * @param {Actor} actor
   * @param {AudioBuffer} buffer
   * @param {() => void} onEnd
   */
  constructor(actor, buffer, onEnd) {
    this.actor = actor;
    this.#buffer = buffer;
    this.#playhead = new Playhead(actor, 1000 * buffer.duration, () => {
      // The speakers run a little behind the clock, so the sound is left to ring out.
      this.#nodes = undefined;
      onEnd();
    });
  }

  /** @param {AudioContext} context */
  sound(context) {
    if (this.#nodes || context.state !== "running") return;
    const { speed, position } = this.#playhead;
    const source = new AudioBufferSourceNode(context, {
      buffer: this.#buffer,
      playbackRate: speed,
    });
    const mixer = new Mixer(source, this.actor);
    source.onended = () => mixer.disconnect();
    source.start(0, position < GRACE ? 0 : position / 1000);
    this.#nodes = { source, mixer };
  }

  update() {
    this.#playhead.update();
    if (!this.#nodes) return;
    this.#nodes.source.playbackRate.value = this.#playhead.speed;
    this.#nodes.mixer.set(this.actor.volume, this.actor.pan);
  }

  stop() {
    this.#playhead.stop();
    if (!this.#nodes) return;
    const { source, mixer } = this.#nodes;
    const { currentTime, state } = source.context;
    mixer.set(0, this.actor.pan);
    source.stop(state === "running" ? currentTime + 5 * GLIDE : 0);
  }
}

export class SoundPlayer {
  /** @type {Set<Voice>} */
  #voices = new Set();
  #isDue = false;
  #buffers;
  #open;

  /**
   * @param {Map<Sound, AudioBuffer | undefined>} buffers
   * @param {() => AudioContext} open
   */
  constructor(buffers, open) {
    this.#buffers = buffers;
    this.#open = open;
  }

  /** @type {AudioHost["play"]} */
  play(actor, sound, onEnd) {
    const buffer = this.#buffers.get(sound);
    if (!buffer) return;
    const context = this.#open();
    const voice = new Voice(actor, buffer, onEnd);
    this.#voices.add(voice);
    const soundAll = () => this.#voices.forEach((waiting) => waiting.sound(context));
    context.onstatechange = soundAll;
    // After the frame, since a warp loop may start one sound thousands of times in it.
    if (!this.#isDue) {
      this.#isDue = true;
      queueMicrotask(() => {
        this.#isDue = false;
        soundAll();
      });
    }
    return () => {
      this.#voices.delete(voice);
      voice.stop();
    };
  }

  /** @param {Actor} actor */
  update(actor) {
    for (const voice of this.#voices) if (voice.actor === actor) voice.update();
  }
}
