import { EFFECTS } from "../engine/actor.js";
import { running, SUSPENDED } from "../engine/thread.js";
import { toNumber } from "../values.js";
import { join } from "./control.js";
import { DataBlocks } from "./data.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Value } from "../values.js" */

/** A bubble shows a computed fraction with two decimals. @param {Value} message */
function bubbleText(message) {
  const isFraction = typeof message === "number" && Math.abs(message) >= 0.01 && message % 1 !== 0;
  return isFraction ? message.toFixed(2) : String(message);
}

/**
 * @param {Actor} actor
 * @param {"say" | "think"} kind
 * @param {Value} message
 * @param {Value} seconds
 * @returns {Steps<true>}
 */
function* timedBubble(actor, kind, message, seconds) {
  actor.setBubble(kind, bubbleText(message));
  const { bubble } = actor;
  const wake = running.thread.park();
  // Scratch hands the delay to `setTimeout`, which wraps it to 32 bits. Infinity becomes 0.
  const delay = 1000 * toNumber(seconds);
  const cancel = actor.engine.clock.after(Math.abs(delay) < 2 ** 31 ? delay : delay | 0, () => {
    if (actor.bubble === bubble) actor.setBubble(kind, "");
    wake();
  });
  // An earlier alarm from this slot has neither a bubble to end nor a thread to wake.
  const { slot } = running.thread;
  actor.bubbleAlarms ??= new Map();
  actor.bubbleAlarms.get(slot)?.();
  actor.bubbleAlarms.set(slot, cancel);
  yield SUSPENDED;
  return true;
}

/**
 * The hats start even if the backdrop stays as it was. Gives how many did.
 * @param {Actor} actor
 * @param {Value} backdrop
 */
function switchBackdrop({ engine }, backdrop) {
  const { stage } = engine;
  const index = stage.sheet.findCostume(backdrop, stage.costume, "backdrop");
  if (index !== undefined) stage.setCostume(index);
  return engine.events.showBackdrop(stage.sheet.costumes[stage.costume].name);
}

export class LooksBlocks extends DataBlocks {
  /** @param {Value} message An empty one takes the bubble away. */
  say(message) {
    this.actor.setBubble("say", bubbleText(message));
  }

  /** @param {Value} message */
  think(message) {
    this.actor.setBubble("think", bubbleText(message));
  }

  /**
   * @param {Value} message
   * @param {Value} seconds
   */
  sayFor(message, seconds) {
    return timedBubble(this.actor, "say", message, seconds);
  }

  /**
   * @param {Value} message
   * @param {Value} seconds
   */
  thinkFor(message, seconds) {
    return timedBubble(this.actor, "think", message, seconds);
  }

  get visible() {
    return this.actor.visible;
  }

  /** The same as `show()` or `hide()`. @param {boolean} visible */
  set visible(visible) {
    this.actor.setVisible(Boolean(visible));
  }

  show() {
    this.actor.setVisible(true);
  }

  hide() {
    this.actor.setVisible(false);
  }

  /** Counted from 1. */
  get costumeNumber() {
    return this.actor.costume + 1;
  }

  get costumeName() {
    return this.actor.sheet.costumes[this.actor.costume].name;
  }

  /** @param {Value} costume Its name or number, "next costume" or "previous costume". */
  switchCostume(costume) {
    const { actor } = this;
    const index = actor.sheet.findCostume(costume, actor.costume, "costume");
    if (index !== undefined) actor.setCostume(index);
  }

  nextCostume() {
    this.actor.setCostume(this.actor.costume + 1);
  }

  /** @returns {number} */
  get backdropNumber() {
    return this.stage.costumeNumber;
  }

  /** @returns {string} */
  get backdropName() {
    return this.stage.costumeName;
  }

  /** @param {Value} backdrop Its name or number, or "next", "previous" or "random backdrop". */
  switchBackdrop(backdrop) {
    switchBackdrop(this.actor, backdrop);
  }

  /** @param {Value} backdrop */
  switchBackdropAndWait(backdrop) {
    return join(switchBackdrop(this.actor, backdrop));
  }

  nextBackdrop() {
    switchBackdrop(this.actor, this.backdropNumber + 1);
  }

  /** In percent, rounded. @returns {number} */
  get size() {
    return Math.round(this.actor.size);
  }

  /** @param {Value} percent */
  set size(percent) {
    this.actor.setSize(toNumber(percent));
  }

  /** As the `of` block gives it: not rounded. */
  get exactSize() {
    return this.actor.size;
  }

  /** @param {Value} percent */
  changeSize(percent) {
    this.actor.setSize(this.actor.size + toNumber(percent));
  }

  /**
   * @param {string} effect "color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost".
   * @param {Value} amount
   */
  setEffect(effect, amount) {
    const index = EFFECTS.indexOf(effect);
    if (index >= 0) this.actor.setEffect(index, toNumber(amount));
  }

  /**
   * @param {string} effect
   * @param {Value} amount
   */
  changeEffect(effect, amount) {
    const index = EFFECTS.indexOf(effect);
    if (index >= 0) this.actor.setEffect(index, this.actor.effects[index] + toNumber(amount));
  }

  clearEffects() {
    this.actor.clearEffects();
  }

  goToFront() {
    this.actor.shiftLayer(Infinity);
  }

  goToBack() {
    this.actor.shiftLayer(-Infinity);
  }

  /** @param {Value} layers */
  goForward(layers) {
    this.actor.shiftLayer(toNumber(layers));
  }

  /** @param {Value} layers */
  goBackward(layers) {
    this.actor.shiftLayer(-toNumber(layers));
  }
}
