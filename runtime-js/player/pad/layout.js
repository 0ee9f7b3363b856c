// Sorts a project's keys into direction pads and buttons.

/** @typedef {(string | undefined)[]} Cross The keys for up, left, down and right. */

/**
 * @typedef {object} Layout
 * @property {Cross[]} crosses The arrows first.
 * @property {string[]} buttons In the order of a keyboard's rows, so the space bar is last.
 */

const ARROWS = ["up arrow", "left arrow", "down arrow", "right arrow"];
const WASD = ["w", "a", "s", "d"];
const KEYBOARD = [..."1234567890qwertyuiopasdfghjklzxcvbnm", "enter", "space"];

/**
 * @param {Set<string>} keys
 * @returns {Layout}
 */
export function arrange(keys) {
  /** @param {string} letters */
  const has = (letters) => [...letters].every((letter) => keys.has(letter));
  // In a piano or a spelling game these four are letters like the others.
  const hasWasd = (has("ad") || has("ws")) && !has("fg");
  const crosses = [ARROWS, hasWasd ? WASD : []]
    .map((cross) => cross.map((key) => (keys.has(key) ? key : undefined)))
    .filter((cross) => cross.some(Boolean));
  const buttons = [...keys]
    .filter((key) => !crosses.flat().includes(key) && (key !== "any" || !keys.has("space")))
    .sort((a, b) => KEYBOARD.indexOf(a) - KEYBOARD.indexOf(b));
  return { crosses, buttons };
}

/**
 * A platform game with only left, right and up is easier to play with up under the other thumb.
 * @param {Layout} layout
 * @returns {Layout}
 */
export function forThumbs(layout) {
  const { crosses, buttons } = layout;
  const [up, left, down, right] = crosses[0] ?? [];
  const jumps = crosses.length === 1 && buttons.length === 0 && up && left && right && !down;
  return jumps ? { crosses: [[up], [undefined, left, undefined, right]], buttons } : layout;
}

/**
 * The keys that a thumb or a stick holds. Near a diagonal it holds two.
 * @param {Cross} cross
 * @param {number} x To the right of the middle, where the rim is 1.
 * @param {number} y Below the middle.
 * @param {number} rest How far from the middle it still holds none.
 */
export function steer(cross, x, y, rest) {
  const pushes = [-y, -x, y, x].map((push, side) => (cross[side] || cross[side ^ 2] ? push : 0));
  const least = Math.max(rest, 0.55 * Math.max(...pushes));
  return cross.flatMap((key, side) => (key && pushes[side] > least ? key : []));
}
