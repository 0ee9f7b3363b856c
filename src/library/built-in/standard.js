// The standard library. Nothing here changes what a project does on the stage.

/** @import { Sprite, Value } from "sb3-transpile/runtime" */

/**
 * @param {Sprite} sprite
 * @param {Value} text
 */
export function print(sprite, text) {
  sprite.host.print(text);
}

/**
 * @param {Sprite} sprite
 * @param {Value} text
 */
export function warn(sprite, text) {
  sprite.host.printError(`warning: ${text}`);
}

/**
 * @param {Sprite} sprite
 * @param {Value} text
 */
export function error(sprite, text) {
  sprite.host.printError(`error: ${text}`);
}

/**
 * A false condition fails the run, and the script goes on as it would in Scratch.
 * @param {Sprite} sprite
 * @param {boolean} condition
 * @param {Value} [message]
 */
export function assert(sprite, condition, message = "") {
  if (condition) return;
  const reason = message === "" ? "" : `: ${message}`;
  sprite.host.fail(`assertion failed in ${sprite.spriteName}${reason}`);
}

/** @param {Sprite} sprite */
export function hashCode(sprite) {
  return sprite.hashCode();
}

/** @param {Sprite} sprite */
export function toString(sprite) {
  return sprite.toString();
}

/** Pauses only while a JavaScript debugger is open. */
export function breakpoint() {
  debugger; // eslint-disable-line no-debugger
}

export const blocks = {
  "print %s": print,
  "warn %s": warn,
  "error %s": error,
  "assert %b": assert,
  "assert %s": { run: assert, inputs: { condition: "boolean" } },
  "assert %b %s": assert,
  hashCode: { run: hashCode, returns: "number" },
  toString: { run: toString, returns: "string" },

  // The debugger of Scratch Addons and TurboWarp marks its blocks with zero-width spaces.
  "\u200b\u200blog\u200b\u200b %s": print,
  "\u200b\u200bwarn\u200b\u200b %s": warn,
  "\u200b\u200berror\u200b\u200b %s": error,
  "\u200b\u200bbreakpoint\u200b\u200b": breakpoint,
  "sa-pause": breakpoint,
};
