// The hat blocks. Each ties a script to what starts it, for a class's `static scripts`.
import { toNumber } from "./values.js";

/** @import { Sprite } from "./sprite.js" */
/** @import { Steps } from "./engine/thread.js" */
/** @import { Value } from "./values.js" */

/** @typedef {Sprite & Record<string, any>} Self A sprite with its own methods. */
/**
 * @template [S=Self]
 * @typedef {(this: S) => Steps<unknown> | void} Body
 */
/** @typedef {Value | ((this: Self) => Value)} Input A function is asked anew in each frame. */
/**
 * @template [S=any] The sprite's class. Naming it lets an editor complete `this.` in a script.
 * @typedef {object} Script
 * @property {string} event
 * @property {string} label The hat as the editor shows it.
 * @property {string} [message] The message that it receives, as its hat spells it.
 * @property {boolean} restarts Whether the event starts the script over if it is running.
 * @property {Body<S>} body
 * @property {(this: Self) => boolean} [condition] Starts the script whenever it turns true.
 */

/**
 * Gives back the scripts. Naming their class lets an editor complete `this.` inside them.
 * @template S
 * @param {new (actor: any) => S} sprite
 * @param {Script<NoInfer<S>>[]} scripts
 * @returns {Script[]}
 */
export function scriptsOf(sprite, scripts) {
  return scripts;
}

/**
 * @template [S=Self]
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenFlagClicked(body) {
  return { event: "flag", label: "when flag clicked", restarts: true, body };
}

/**
 * @template [S=Self]
 * @param {string} key By Scratch's name, such as "space", "left arrow", "a" or "any".
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenKeyPressed(key, body) {
  const label = `when [${key}] key pressed`;
  return { event: `key ${key.toUpperCase()}`, label, restarts: false, body };
}

/**
 * @template [S=Self]
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenClicked(body) {
  return { event: "click", label: "when clicked", restarts: true, body };
}

/**
 * @template [S=Self]
 * @param {string} message
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenReceived(message, body) {
  const label = `when I receive [${message}]`;
  return { event: `message ${message.toUpperCase()}`, message, label, restarts: true, body };
}

/**
 * @template [S=Self]
 * @param {string} backdrop
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenBackdropSwitchesTo(backdrop, body) {
  const label = `when backdrop switches to [${backdrop}]`;
  return { event: `backdrop ${backdrop.toUpperCase()}`, label, restarts: true, body };
}

/**
 * @template [S=Self]
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenCloned(body) {
  return { event: "clone", label: "when I start as a clone", restarts: false, body };
}

/**
 * @template [S=Self]
 * @param {Input} seconds
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenTimerExceeds(seconds, body) {
  return edge("threshold", "when timer >", body, function () {
    return this.timer > toNumber(read(this, seconds));
  });
}

/**
 * @template [S=Self]
 * @param {Input} loudness
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenLoudnessExceeds(loudness, body) {
  return edge("threshold", "when loudness >", body, function () {
    return this.loudness > toNumber(read(this, loudness));
  });
}

/**
 * @template [S=Self]
 * @param {Input} object A sprite's name, "_edge_" or "_mouse_".
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenTouching(object, body) {
  return edge("touch", "when touching", body, function () {
    return this.touching(read(this, object));
  });
}

/**
 * Asks the condition once a frame, and starts the script when it has turned true.
 * @template [S=Self]
 * @param {(this: Self) => boolean} condition
 * @param {Body<S>} body
 * @returns {Script<S>}
 */
export function whenTrue(condition, body) {
  return edge("condition", "when true", body, condition);
}

/**
 * @template [S=Self]
 * @param {string} event
 * @param {string} label
 * @param {Body<S>} body
 * @returns {Script<S>}
 * @param {(this: Self) => boolean} condition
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
