// What an expectation asks of one value, and how to say that the value falls short.
import { comparedNumber } from "../values.js";

/** @import { Value } from "../values.js" */

/**
 * @typedef {object} Rule Every part that is given must hold.
 * @property {Value} [contains]
 * @property {string} [matches]
 * @property {number} [min]
 * @property {number} [max]
 * @property {Wanted} [length]
 * @property {Wanted} [not]
 */

/** @typedef {Value | Rule | (Value | Rule)[]} Wanted */

/** Positions come from sines and cosines, so a number is seldom exact. */
const TOLERANCE = 1e-6;
const LONGEST_SHOWN = 120;

/** @param {Value | Value[]} value */
export function show(value) {
  const text = typeof value === "number" ? String(value) : JSON.stringify(value);
  return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
}

/**
 * @param {Wanted} wanted
 * @param {Value | Value[]} actual
 * @returns {boolean}
 */
export function matches(wanted, actual) {
  if (Array.isArray(wanted)) {
    const isAsLong = Array.isArray(actual) && actual.length === wanted.length;
    return isAsLong && wanted.every((item, index) => matches(item, actual[index]));
  }
  if (typeof wanted === "object") return follows(wanted, actual);
  if (typeof wanted !== "number") return String(wanted) === String(actual);
  return Math.abs(toNumber(actual) - wanted) <= TOLERANCE;
}

/** NaN for what Scratch would compare as text. @param {Value | Value[]} actual */
function toNumber(actual) {
  return typeof actual === "number" || typeof actual === "string" ? comparedNumber(actual) : NaN;
}

/**
 * @param {Rule} rule
 * @param {Value | Value[]} actual
 */
function follows({ contains, matches: pattern, min, max, length, not }, actual) {
  const isList = Array.isArray(actual);
  /** @param {Value} part */
  const has = (part) =>
    isList
      ? actual.some((item) => matches(part, item))
      : String(actual).toLowerCase().includes(String(part).toLowerCase());
  return (
    (contains === undefined || has(contains)) &&
    (pattern === undefined || new RegExp(pattern).test(String(actual))) &&
    (min === undefined || toNumber(actual) >= min - TOLERANCE) &&
    (max === undefined || toNumber(actual) <= max + TOLERANCE) &&
    (length === undefined || matches(length, (isList ? actual : String(actual)).length)) &&
    (not === undefined || !matches(not, actual))
  );
}

/**
 * @param {Wanted} wanted
 * @returns {string}
 */
export function describe(wanted) {
  if (Array.isArray(wanted)) return `[${wanted.map(describe).join(", ")}]`;
  if (typeof wanted !== "object") return show(wanted);
  const { contains, matches: pattern, min, max, length, not } = wanted;
  const parts = [
    contains !== undefined && `something that contains ${show(contains)}`,
    pattern !== undefined && `something that matches /${pattern}/`,
    min !== undefined && `at least ${min}`,
    max !== undefined && `at most ${max}`,
    length !== undefined && `a length of ${describe(length)}`,
    not !== undefined && `anything but ${describe(not)}`,
  ];
  return parts.filter(Boolean).join(" and ");
}

/**
 * Yields nothing if the value is as wanted. Of a list it shows the first item that differs.
 * @param {string} subject
 * @param {Wanted} wanted
 * @param {Value | Value[]} actual
 * @returns {Generator<string>}
 */
export function* explain(subject, wanted, actual) {
  if (matches(wanted, actual)) return;
  if (!Array.isArray(wanted) || !Array.isArray(actual)) {
    yield `${subject} is ${show(actual)}, expected ${describe(wanted)}`;
    return;
  }
  const at = wanted.findIndex((item, at) => at < actual.length && !matches(item, actual[at]));
  if (at >= 0) yield* explain(`${subject}, item ${at + 1}`, wanted[at], actual[at]);
  else
    yield `${subject} has a length of ${actual.length}, expected ${wanted.length}: ${show(actual)}`;
}
