// The engine's audio and loudness. The modules beside this one load only for a project that uses them.
import { parts } from "./parts.js";

/** @import { AudioHost } from "../../host.js" */
/** @import { Sound } from "../../project.js" */
/** @import { Files } from "../files.js" */

/** @implements {AudioHost} */
export class Audio {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {import("./sounds.js").SoundPlayer | undefined} */
  #sounds;
  /** @type {Promise<import("./music.js").Band> | undefined} */
  #band;
  /** @type {(() => number) | undefined} */
  #loudness;
  #isPaused = false;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#context?.close());
  }

  /**
   * @param {Sound[]} sounds
   * @param {Files} files
   */
  async load(sounds, files) {
    // Fetched now, so that the first note is not late.
    await parts.music?.();
    if (!parts.sounds || !sounds.some(({ file }) => file)) return;
    const { SoundPlayer, decodeSounds } = await parts.sounds();
    this.#sounds = new SoundPlayer(await decodeSounds(sounds, files), () => this.#open());
  }

  #open() {
    return (this.#context ??= new AudioContext());
  }

  /** Browsers let sound begin only on a click or a key, so each of them calls this. */
  wake() {
    if (this.#isPaused || this.#signal.aborted) return;
    if (this.#sounds || parts.music) this.#open();
    if (this.#context?.state !== "running") this.#context?.resume();
  }

  /** @param {boolean} isPaused */
  setPaused(isPaused) {
    if (isPaused === this.#isPaused || this.#signal.aborted) return;
    this.#isPaused = isPaused;
    this.#context?.[isPaused ? "suspend" : "resume"]();
  }

  /** @type {AudioHost["play"]} */
  play(actor, sound, onEnd) {
    return this.#sounds?.play(actor, sound, onEnd);
  }

  /** @type {AudioHost["update"]} */
  update(actor) {
    this.#sounds?.update(actor);
  }

  #loadBand() {
    const context = this.#open();
    return (this.#band ??= parts.music?.().then(({ Band }) => new Band(context)));
  }

  /** @type {AudioHost["note"]} */
  note({ volume }, instrument, note, seconds) {
    this.#loadBand()?.then((band) => band.note(instrument, note, seconds, volume / 100));
  }

  /** @type {AudioHost["drum"]} */
  drum({ volume }, drum) {
    this.#loadBand()?.then((band) => band.drum(drum, volume / 100));
  }

  stopNotes() {
    this.#band?.then((band) => band.stop());
  }

  /** The first call asks for the microphone. */
  loudness() {
    if (!this.#loudness) {
      const context = this.#open();
      this.#loudness = () => -1;
      parts
        .microphone?.()
        .then(({ listen }) => listen(context, this.#signal))
        .then((loudness) => (this.#loudness = loudness))
        .catch((error) => console.warn(`Loudness stays -1, with no microphone: ${error}`));
    }
    return this.#loudness();
  }
}
