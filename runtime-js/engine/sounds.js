// Which sounds are playing, and which scripts wait for them.

/** @import { Sound } from "../project.js" */
/** @import { Actor } from "./actor.js" */
/** @import { Engine } from "./engine.js" */

/** @typedef {{ actor: Actor, silence: () => void, wake?: () => void }} Play */

export class Sounds {
  /** A sprite and its clones share each sound, and it plays once at a time. */
  #playing = /** @type {Map<Sound, Play>} */ (new Map());
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  get isPlaying() {
    return this.#playing.size > 0;
  }

  /**
   * @param {Actor} actor
   * @param {Sound} sound
   * @param {() => void} [wake] Called when the sound ends or is stopped.
   */
  play(actor, sound, wake) {
    const { host, clock } = this.#engine;
    this.#stop(sound);
    const onEnd = () => {
      if (this.#playing.get(sound) === play) this.#stop(sound);
    };
    const length = (1000 * sound.samples) / sound.rate;
    const silence = host.audio?.play(actor, sound, onEnd) ?? clock.after(length, onEnd);
    const play = { actor, silence, wake };
    this.#playing.set(sound, play);
  }

  /** @param {Sound} sound */
  #stop(sound) {
    const play = this.#playing.get(sound);
    this.#playing.delete(sound);
    play?.silence();
    play?.wake?.();
  }

  stopAll() {
    for (const sound of this.#playing.keys()) this.#stop(sound);
  }

  /** Stops the sounds that an actor's scripts wait for. @param {Actor} actor */
  stopAwaited(actor) {
    for (const [sound, play] of this.#playing) {
      if (play.actor === actor && play.wake) this.#stop(sound);
    }
  }

  /** @param {Actor} actor */
  clearEffects(actor) {
    actor.pitch = actor.pan = 0;
    this.#engine.host.audio?.update(actor);
  }
}
