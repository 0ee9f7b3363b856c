// How far a sound has played by the project's clock. The pitch effect changes its speed.

/** @import { Actor } from "./actor.js" */

export class Playhead {
  /** 1 at the sound's own pitch. */
  speed = 0;
  /** How many ms of the sound had played at the time `#since`. */
  #played = 0;
  #since = 0;
  #cancelEnd = () => {};
  #actor;
  #length;
  #onEnd;

  /**
   * @param {Actor} actor
   * @param {number} length In ms.
   * @param {() => void} onEnd
   */
  constructor(actor, length, onEnd) {
    this.#actor = actor;
    this.#length = length;
    this.#onEnd = onEnd;
    this.update();
  }

  /** In ms. */
  get position() {
    return this.#played + (this.#actor.engine.clock.now - this.#since) * this.speed;
  }

  /** Follows the actor's pitch, of which ten steps are a semitone. */
  update() {
    const { clock } = this.#actor.engine;
    const speed = 2 ** (this.#actor.pitch / 120);
    if (speed === this.speed) return;
    this.#played = this.position;
    this.#since = clock.now;
    this.speed = speed;
    this.#cancelEnd();
    this.#cancelEnd = clock.after((this.#length - this.#played) / speed, this.#onEnd);
  }

  stop() {
    this.#cancelEnd();
  }
}
