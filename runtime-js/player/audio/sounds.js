// Plays a project's sounds. The project's clock ends them, so that scripts keep their timing while
// the browser allows no sound.

/** @import { Actor } from "../../engine/actor.js" */
/** @import { AudioHost } from "../../host.js" */
/** @import { Sound } from "../../project.js" */
/** @import { Files } from "../files.js" */

/** In seconds. A sudden change of volume would click. */
const GLIDE = 0.008;
/** A sound that the browser has held up for fewer seconds than this still plays from its start. */
const GRACE = 0.25;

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
    // Browsers refuse a file with no samples, which Scratch's editor saves for a new sound.
    if (!sound.file || sound.samples === 0) return;
    buffers.set(sound, await files.asset(sound.file, (bytes) => decoder.decodeAudioData(bytes)));
  });
  await Promise.all(loads);
  return buffers;
}

/** Ten steps of pitch are a semitone. @param {Actor} actor */
const speedOf = ({ pitch }) => 2 ** (pitch / 120);

/** A panner adds one channel to the other; this takes out what it adds. @param {Actor} actor */
const gainOf = ({ volume, pan }) => volume / 100 / (1 + Math.sin((Math.abs(pan) * Math.PI) / 200));

class Voice {
  /** Seconds of the sound that had played at the time `#since`. */
  #position = 0;
  #since = 0;
  #speed = 0;
  #cancelEnd = () => {};
  /** @type {{ source: AudioBufferSourceNode, level: GainNode, panner: StereoPannerNode } | undefined} */
  #nodes;
  #buffer;
  #onEnd;

  /**
   * @param {Actor} actor
   * @param {AudioBuffer} buffer
   * @param {() => void} onEnd
   */
  constructor(actor, buffer, onEnd) {
    this.actor = actor;
    this.#buffer = buffer;
    this.#onEnd = onEnd;
    this.update();
  }

  #catchUp() {
    const { now } = this.actor.engine.clock;
    this.#position += ((now - this.#since) / 1000) * this.#speed;
    this.#since = now;
  }

  /** @param {AudioContext} context */
  sound(context) {
    if (this.#nodes || context.state !== "running") return;
    const { actor } = this;
    const buffer = this.#buffer;
    const source = new AudioBufferSourceNode(context, { buffer, playbackRate: this.#speed });
    const level = new GainNode(context, { gain: gainOf(actor), channelCountMode: "explicit" });
    const panner = new StereoPannerNode(context, { pan: actor.pan / 100 });
    source.connect(level).connect(panner).connect(context.destination);
    source.onended = () => panner.disconnect();
    this.#catchUp();
    source.start(0, this.#position < GRACE ? 0 : this.#position);
    this.#nodes = { source, level, panner };
  }

  update() {
    const { actor } = this;
    if (this.#speed !== speedOf(actor)) {
      this.#catchUp();
      this.#speed = speedOf(actor);
      this.#cancelEnd();
      const left = (this.#buffer.duration - this.#position) / this.#speed;
      this.#cancelEnd = actor.engine.clock.after(1000 * left, () => {
        // The speakers run a little behind the clock, so it is left to ring out.
        this.#nodes = undefined;
        this.#onEnd();
      });
    }
    if (!this.#nodes) return;
    const { source, level, panner } = this.#nodes;
    source.playbackRate.value = this.#speed;
    level.gain.setTargetAtTime(gainOf(actor), source.context.currentTime, GLIDE);
    panner.pan.setTargetAtTime(actor.pan / 100, source.context.currentTime, GLIDE);
  }

  stop() {
    this.#cancelEnd();
    if (!this.#nodes) return;
    const { source, level } = this.#nodes;
    const { currentTime, state } = source.context;
    level.gain.setTargetAtTime(0, currentTime, GLIDE);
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
