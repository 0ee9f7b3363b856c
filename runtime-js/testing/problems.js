// The two ways in which a check ends early: the pupil's project falls short, or the test is wrong.
import { listed, show } from "./words.js";

/** @import { Playthrough } from "./playthrough.js" */

/** A mistake lists what could have been meant only if that is no more than this. */
const MOST_LISTED = 12;

/** The project did not do what the check requires. */
export class Failure extends Error {
  /**
   * @param {Playthrough} play The game, or the copy of it, in which this came out.
   * @param {string} expected Worded to follow "expected".
   * @param {string} happened Worded to follow "but".
   */
  constructor(play, expected, happened) {
    super(`expected ${expected}, but ${happened}`);
    this.play = play;
  }
}

/** The test uses the API wrongly. Any other exception that a test throws counts the same. */
export class Mistake extends Error {}

/**
 * @param {unknown} isRight
 * @param {string} rule
 * @param {unknown} given
 * @returns {asserts isRight}
 */
export function demand(isRight, rule, given) {
  if (!isRight) throw new Mistake(`${rule}, not ${show(given)}`);
}

/**
 * @param {string} word
 * @param {string[]} known
 * @param {string} noun What such a word is called.
 */
export function oneOf(word, known, noun) {
  if (!known.includes(word)) throw unknown(`there is no ${noun} ${show(word)}`, word, known);
}

/**
 * A mistake that suggests what may have been meant.
 * @param {string} message
 * @param {string} word
 * @param {string[]} known
 */
export function unknown(message, word, known) {
  const scored = known.map((name) => ({ name, score: likeness(word, name) }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  if (best?.score >= 0.5) return new Mistake(`${message}. Did you mean ${show(best.name)}?`);
  const all =
    known.length <= MOST_LISTED ? `. There are ${listed(known.map(show), "and", Infinity)}` : "";
  return new Mistake(message + all);
}

/**
 * The share of their pairs of letters that two words have in common, from 0 to 1.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  const [left, right] = [a, b].map((word) => {
    const letters = ` ${word.toLowerCase()} `;
    return new Set(Array.from({ length: word.length + 1 }, (_, at) => letters.slice(at, at + 2)));
  });
  return (2 * [...left].filter((pair) => right.has(pair)).length) / (left.size + right.size);
}

/** What JavaScript itself, `await` and `console.log` look for on any object. */
const PROBED = ["then", "toJSON", "href", "inspect"];

/**
 * Makes it a mistake to use a member that a class does not have. Otherwise `cat.xPos > 0` would be
 * false, and the pupil would get the blame. Members that exist cost nothing more.
 * @param {{ prototype: object }} type
 * @param {string} noun
 */
export function refuseUnknownMembers({ prototype }, noun) {
  /** @param {string} name */
  const refusal = (name) => {
    const known = Object.getOwnPropertyNames(prototype).filter((key) => !(key in {}));
    return unknown(`${noun} has no member ${show(name)}`, name, known);
  };
  /** @type {ProxyHandler<object>} */
  const traps = {
    get(base, name, self) {
      if (typeof name === "string" && !(name in base) && !PROBED.includes(name))
        throw refusal(name);
      return Reflect.get(base, name, self);
    },
    set(_base, name) {
      throw refusal(String(name));
    },
  };
  Object.setPrototypeOf(prototype, new Proxy({}, traps));
}
