// Which sounds are playing, and which scripts wait for them.
import { Playhead } from "./playhead.js";

/** @import { Sound } from "../project.js" */
/** @import { Actor } from "./actor.js" */
/** @import { Engine } from "./engine.js" */

/**
 * @typedef {object} Play
 * @property {Actor} actor
 * @property {() => void} [silence] Stops a sound that the host plays.
 * @property {Playhead} [playhead] Times a sound that the host does not play.
 * @property {() => void} [wake]
 */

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
    this.#stop(sound);
    const onEnd = () => {
      if (this.#playing.get(sound) === play) this.#stop(sound);
    };
    /** @type {Play} */
    const play = { actor, wake, silence: this.#engine.host.audio?.play(actor, sound, onEnd) };
    const length = (1000 * (sound.samples ?? 0)) / (sound.rate ?? 1);
    if (!play.silence) play.playhead = new Playhead(actor, length, onEnd);
    this.#playing.set(sound, play);
  }

  /** @param {Sound} sound */
  #stop(sound) {
    const play = this.#playing.get(sound);
    this.#playing.delete(sound);
    play?.silence?.();
    play?.playhead?.stop();
    play?.wake?.();
  }

  /** Scratch stops the sounds of each sprite and clone that it has, so a deleted clone's go on. */
  stopAll() {
    for (const [sound, { actor }] of this.#playing) if (!actor.isDeleted) this.#stop(sound);
  }

  /** Passes on a change of an actor's volume or effects. @param {Actor} actor */
  update(actor) {
    this.#engine.host.audio?.update(actor);
    for (const play of this.#playing.values()) if (play.actor === actor) play.playhead?.update();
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
    this.update(actor);
  }
}
