// Checks what a test passes to the API, so that a slip is told at once and as the teacher's.
import { KEY_NAMES, TURBOWARP_KEY_NAMES } from "../engine/input.js";
import { demand, unknown } from "./problems.js";
import { LONGEST_PLAY, session } from "./session.js";
import { show } from "./words.js";

/** @import { Point } from "./api.js" */

const KEYS = [...KEY_NAMES, "mouse"];

/** @param {unknown} key */
export function keyNamed(key) {
  demand(typeof key === "string", 'a key is named by text, such as "space"', key);
  if (key.length === 1) return key === " " ? "space" : key;
  const name = key.trim().toLowerCase();
  if (KEYS.includes(name) || TURBOWARP_KEY_NAMES.includes(name)) return name;
  // Browsers say "ArrowLeft", and people say "left".
  const arrow = /left|right|up|down/.exec(name)?.[0];
  throw unknown(`Scratch has no key called ${show(key)}`, arrow ? `${arrow} arrow` : name, KEYS);
}

/** @param {unknown} seconds */
export function framesIn(seconds) {
  const isSound = typeof seconds === "number" && seconds >= 0 && seconds <= LONGEST_PLAY;
  demand(isSound, `a time must be from 0 to ${LONGEST_PLAY} seconds`, seconds);
  const frames = Math.round(seconds * session.play.engine.settings.frameRate);
  return seconds > 0 ? Math.max(1, frames) : 0;
}

/**
 * @param {unknown} number
 * @param {string} name
 */
export function finite(number, name) {
  demand(Number.isFinite(number), `${name} must be a number`, number);
  return /** @type {number} */ (number);
}

/**
 * A copy, which stays the same if the place is a sprite that moves on.
 * @param {any} place
 * @returns {Point}
 */
export function pointAt(place) {
  const { x, y } = place ?? {};
  const isSound = Number.isFinite(x) && Number.isFinite(y);
  demand(isSound, "a place must be a sprite or such as { x: 0, y: 100 }", place);
  return { x, y };
}

/**
 * @template {Function} Callback
 * @param {Callback} callback
 * @param {string} name
 */
export function callable(callback, name) {
  demand(
    typeof callback === "function",
    `${name} must be a function, with () => in front`,
    callback,
  );
  const isAsync = callback.constructor.name === "AsyncFunction";
  demand(!isAsync, `${name} must be a plain function`, "async");
  return callback;
}

/** @param {unknown} what */
export function wording(what) {
  const rule = 'first say in words what is expected, such as "the cat reaches the edge"';
  demand(typeof what === "string" && what !== "", rule, what);
  return what;
}
