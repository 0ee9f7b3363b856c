// `expect(value).toBe(...)` and the other matchers. api.d.ts describes each.
import { comparedNumber, equals } from "../values.js";
import { finite, wording } from "./arguments.js";
import { List, Variable } from "./data.js";
import { demand, refuseUnknownMembers } from "./problems.js";
import { isSentence, nameOf, takeReadings, tell } from "./readings.js";
import { session } from "./session.js";
import { show } from "./words.js";

/** @import * as api from "./api.js" */
/** @import { Reading } from "./readings.js" */

/** Positions come from sines and cosines, so a number is seldom exact. */
const TOLERANCE = 1e-6;

/** @typedef {{ value: any, what?: string, readings: Reading[] }} Subject */

/** @type {typeof api.expect} */
export function expect(given, what) {
  if (what !== undefined) what = `that ${wording(what)}`;
  demand(typeof given !== "function", "expect() takes a value", given);
  const value = contentOf(given);
  return new Matchers({ value, what, readings: takeReadings() }, false);
}

/** A variable stands for its value, and a list for its items. @param {unknown} given */
function contentOf(given) {
  return given instanceof Variable ? given.value : given instanceof List ? given.items : given;
}

/** @param {any} value */
const isPlain = (value) => Array.isArray(value) || value?.constructor === Object;

/**
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function same(a, b) {
  if (isPlain(a) && isPlain(b)) {
    const keys = Object.keys(a);
    return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
  }
  if ([a, b].some((value) => value == null || Object(value) === value)) return a === b;
  return equals(a, b) || Math.abs(comparedNumber(a) - comparedNumber(b)) <= TOLERANCE;
}

/** @implements {api.Matchers} */
class Matchers {
  #subject;
  #isNegated;

  /**
   * @param {Subject} subject
   * @param {boolean} isNegated
   */
  constructor(subject, isNegated) {
    this.#subject = subject;
    this.#isNegated = isNegated;
  }

  get not() {
    return new Matchers(this.#subject, !this.#isNegated);
  }

  /** @param {unknown} given */
  toBe(given) {
    const wanted = contentOf(given);
    this.#require(same(this.#subject.value, wanted), "be", wanted);
  }

  /** @param {unknown} given */
  toEqual(given) {
    this.toBe(given);
  }

  /** @param {number} wanted */
  toBeNear(wanted, margin = 0.5) {
    const relation = `be within ${show(finite(margin, "a margin"))} of`;
    this.#compare(relation, wanted, (a, b) => Math.abs(a - b) <= margin);
  }

  /** @param {number} limit */
  toBeGreaterThan(limit) {
    this.#compare("be more than", limit, (a, b) => a > b);
  }

  /** @param {number} limit */
  toBeGreaterThanOrEqual(limit) {
    this.#compare("be at least", limit, (a, b) => a >= b);
  }

  /** @param {number} limit */
  toBeLessThan(limit) {
    this.#compare("be less than", limit, (a, b) => a < b);
  }

  /** @param {number} limit */
  toBeLessThanOrEqual(limit) {
    this.#compare("be at most", limit, (a, b) => a <= b);
  }

  /** @param {unknown} part */
  toContain(part) {
    const value = this.#sequence();
    const holds = Array.isArray(value)
      ? value.some((item) => same(item, part))
      : value.toLowerCase().includes(String(part).toLowerCase());
    this.#require(holds, "contain", part);
  }

  /** @param {RegExp} pattern */
  toMatch(pattern) {
    demand(pattern instanceof RegExp, "toMatch() takes a pattern, such as /hello/i", pattern);
    const holds = [this.#sequence()].flat().some((item) => String(item).search(pattern) >= 0);
    this.#require(holds, "match", pattern);
  }

  /** @param {number} length */
  toHaveLength(length) {
    const value = this.#sequence();
    this.#require(value.length === finite(length, "a length"), "have a length of", length);
  }

  toBeTruthy() {
    this.#require(!!this.#subject.value, "be", true);
  }

  toBeFalsy() {
    this.#require(!this.#subject.value, "be", false);
  }

  /** The value as a list or as text. A question that is not being asked counts as no text. */
  #sequence() {
    const { value, readings } = this.#subject;
    if (Array.isArray(value) || value instanceof Set) return [...value];
    if (value === undefined && readings.length > 0 && readings.at(-1)?.value === undefined)
      return "";
    demand(value != null && Object(value) !== value, "this matcher is for text or a list", value);
    return String(value);
  }

  /**
   * A pupil's variable may hold a word, which fails the check. Only a test can give anything else.
   * @param {string} relation
   * @param {unknown} given
   * @param {(value: number, limit: number) => boolean} holds
   */
  #compare(relation, given, holds) {
    const sides = [this.#subject.value, contentOf(given)];
    for (const side of sides) {
      demand(side != null && Object(side) !== side, "this matcher compares numbers", side);
    }
    this.#require(holds(comparedNumber(sides[0]), comparedNumber(sides[1])), relation, sides[1]);
  }

  /**
   * @param {boolean} holds
   * @param {string} relation Worded to follow "to".
   * @param {unknown} wanted
   */
  #require(holds, relation, wanted) {
    takeReadings();
    if (holds !== this.#isNegated) return;
    const { value, what, readings } = this.#subject;
    const last = readings.at(-1);
    const source = last && Object.is(last.value, value) ? last : undefined;
    // Rounding must not make two numbers that differ look the same.
    const looksEqual =
      typeof value === "number" && value !== wanted && show(value) === show(wanted);
    const [found, goal] = [value, wanted].map(looksEqual ? String : show);
    const rule = `${this.#isNegated ? "not " : ""}to ${relation} ${goal}`;
    const details = tell(readings);

    if (source && isSentence(source)) {
      const opposite = nameOf({ ...source, value: !value });
      throw session.failure(what ?? `that ${opposite}`, nameOf(source));
    }
    if (what === undefined) {
      const subject = source ? nameOf(source) : "a value";
      const more = source || !details ? "" : `, as ${details}`;
      throw session.failure(`${subject} ${rule}`, `it was ${found}${more}`);
    }
    if (typeof wanted === "boolean" && !source) {
      throw session.failure(what, details || "that was not so");
    }
    const finding = source ? `${nameOf(source)} was ${found}` : `the test found ${found}`;
    throw session.failure(what, `${finding} (it ought ${rule})`);
  }
}

refuseUnknownMembers(Matchers, "expect()");
