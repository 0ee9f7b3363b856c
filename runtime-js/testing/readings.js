// Remembers what a test has just read from the game. So when `cat.x > 100` turns out false, the
// failure can say that the x of "Felix" was 40, though the test passed on nothing but `false`.
import { LABEL, listed, show } from "./words.js";

/** @typedef {{ [LABEL]: () => string }} Named */
/**
 * @typedef {object} Reading
 * @property {Named | undefined} owner
 * @property {string | string[]} what A noun, in which the first "%" stands for the owner. For a
 *   boolean it may be two sentences, for true and for false.
 * @property {unknown} value
 */

const MOST_KEPT = 24;
const MOST_TOLD = 3;

/** @type {Reading[]} */
let readings = [];

/**
 * @template Value
 * @param {Named | undefined} owner
 * @param {Reading["what"]} what
 * @param {Value} value
 */
export function read(owner, what, value) {
  if (readings.length === 2 * MOST_KEPT) readings = readings.slice(MOST_KEPT);
  readings.push({ owner, what, value });
  return value;
}

/** Gives the readings so far, and starts anew. */
export function takeReadings() {
  const taken = readings;
  readings = [];
  return taken;
}

/** @param {Reading} reading */
export function nameOf({ owner, what, value }) {
  const words = typeof what === "string" ? what : what[value ? 0 : 1];
  return owner ? words.replace("%", () => owner[LABEL]()) : words;
}

/** Whether `nameOf` gives a whole sentence. @param {Reading} reading */
export function isSentence({ what }) {
  return typeof what !== "string";
}

/**
 * The last few readings in words, or "" if there are none.
 * @param {Reading[]} taken
 */
export function tell(taken) {
  const sentences = taken.map((reading) => {
    return isSentence(reading) ? nameOf(reading) : `${nameOf(reading)} was ${show(reading.value)}`;
  });
  return listed([...new Set(sentences)].slice(-MOST_TOLD));
}
