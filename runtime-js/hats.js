// The hat blocks. Each ties a script to what starts it, for a class's `static scripts`.
import { toNumber } from "./values.js";

/** @import { Sprite } from "./sprite.js" */
/** @import { Steps } from "./engine/thread.js" */
/** @import { Value } from "./values.js" */

/** @typedef {Sprite & Record<string, any>} Self A sprite with its own methods. */
/** @typedef {(this: Self) => Steps<unknown> | void} Body */
/** @typedef {Value | ((this: Self) => Value)} Input A function is asked anew in each frame. */
/**
 * @typedef {object} Script
 * @property {string} event
 * @property {string} label The hat as the editor shows it.
 * @property {boolean} restarts Whether the event starts the script over if it is running.
 * @property {Body} body
 * @property {(this: Self) => boolean} [condition] Starts the script whenever it turns true.
 */

/**
 * @param {Body} body
 * @returns {Script}
 */
export function whenFlagClicked(body) {
  return { event: "flag", label: "when flag clicked", restarts: true, body };
}

/**
 * @param {string} key By Scratch's name, such as "space", "left arrow", "a" or "any".
 * @param {Body} body
 * @returns {Script}
 */
export function whenKeyPressed(key, body) {
  const label = `when [${key}] key pressed`;
  return { event: `key ${key.toUpperCase()}`, label, restarts: false, body };
}

/**
 * @param {Body} body
 * @returns {Script}
 */
export function whenClicked(body) {
  return { event: "click", label: "when clicked", restarts: true, body };
}

/**
 * @param {string} message
 * @param {Body} body
 * @returns {Script}
 */
export function whenReceived(message, body) {
  const label = `when I receive [${message}]`;
  return { event: `message ${message.toUpperCase()}`, label, restarts: true, body };
}

/**
 * @param {string} backdrop
 * @param {Body} body
 * @returns {Script}
 */
export function whenBackdropSwitchesTo(backdrop, body) {
  const label = `when backdrop switches to [${backdrop}]`;
  return { event: `backdrop ${backdrop.toUpperCase()}`, label, restarts: true, body };
}

/**
 * @param {Body} body
 * @returns {Script}
 */
export function whenCloned(body) {
  return { event: "clone", label: "when I start as a clone", restarts: false, body };
}

/**
 * @param {Input} seconds
 * @param {Body} body
 */
export function whenTimerExceeds(seconds, body) {
  return edge("threshold", "when timer >", body, function () {
    return this.timer > toNumber(read(this, seconds));
  });
}

/**
 * @param {Input} loudness
 * @param {Body} body
 */
export function whenLoudnessExceeds(loudness, body) {
  return edge("threshold", "when loudness >", body, function () {
    return this.loudness > toNumber(read(this, loudness));
  });
}

/**
 * @param {Input} object A sprite's name, "_edge_" or "_mouse_".
 * @param {Body} body
 */
export function whenTouching(object, body) {
  return edge("touch", "when touching", body, function () {
    return this.touching(read(this, object));
  });
}

/**
 * Asks the condition once a frame, and starts the script when it has turned true.
 * @param {(this: Self) => boolean} condition
 * @param {Body} body
 */
export function whenTrue(condition, body) {
  return edge("condition", "when true", body, condition);
}

/**
 * @param {string} event
 * @param {string} label
 * @param {Body} body
 * @param {(this: Self) => boolean} condition
 * @returns {Script}
 */
function edge(event, label, body, condition) {
  return { event, label, restarts: false, body, condition };
}

/**
 * @param {Self} sprite
 * @param {Input} input
 */
function read(sprite, input) {
  return typeof input === "function" ? input.call(sprite) : input;
}
