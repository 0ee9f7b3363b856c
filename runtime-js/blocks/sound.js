// A block here that waits gives whether it did: Scratch ends a loop's turn differently after one.
import { running, SUSPENDED } from "../engine/thread.js";
import { clamp, toNumber } from "../values.js";
import { DataBlocks } from "./data.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Value } from "../values.js" */

/**
 * Scratch lets a change of volume or effect take until the next frame. TurboWarp without its limits
 * only asks for a redraw.
 * @param {Actor} actor
 * @returns {Steps<boolean>}
 */
function* settle(actor) {
  actor.engine.sounds?.update(actor);
  if (actor.engine.isUnlimited) {
    actor.engine.redraw = true;
    return false;
  }
  running.thread.park()();
  yield SUSPENDED;
  return true;
}

export class SoundBlocks extends DataBlocks {
  /** @param {Value} sound Its name or number. */
  startSound(sound) {
    const { actor } = this;
    const found = actor.sheet.findSound(sound);
    if (found) actor.engine.sounds?.play(actor, found);
  }

  /**
   * @param {Value} sound
   * @returns {Steps<boolean>}
   */
  *playSoundUntilDone(sound) {
    const { actor } = this;
    const found = actor.sheet.findSound(sound);
    if (!found) return false;
    actor.engine.sounds?.play(actor, found, running.thread.park());
    yield SUSPENDED;
    return true;
  }

  stopAllSounds() {
    this.actor.engine.sounds?.stopAll();
  }

  /** In percent. */
  get volume() {
    return this.actor.volume;
  }

  /** @param {Value} percent */
  setVolume(percent) {
    this.actor.volume = clamp(toNumber(percent), 0, 100);
    return settle(this.actor);
  }

  /** @param {Value} percent */
  changeVolume(percent) {
    return this.setVolume(toNumber(percent) + this.actor.volume);
  }

  /**
   * @param {"pitch" | "pan"} effect
   * @param {Value} amount
   */
  setSoundEffect(effect, amount) {
    const { actor } = this;
    const most = effect === "pan" ? 100 : actor.engine.settings.miscLimits ? 360 : 1000;
    actor[effect] = clamp(toNumber(amount), -most, most);
    return settle(actor);
  }

  /**
   * @param {"pitch" | "pan"} effect
   * @param {Value} amount
   */
  changeSoundEffect(effect, amount) {
    return this.setSoundEffect(effect, this.actor[effect] + toNumber(amount));
  }

  clearSoundEffects() {
    this.actor.engine.sounds?.clearEffects(this.actor);
  }
}
