// Scratch's values, and how it converts and compares them.

/** @typedef {number | string | boolean} Value */

/**
 * Anything that is no number, NaN included, counts as 0.
 * @param {Value | undefined} value
 * @returns {number}
 */
export function toNumber(value) {
  // Small enough that V8 always inlines it, and then drops what it can prove.
  return typeof value === "number" && value === value ? value : parse(value);
}

/** @param {Value | undefined} value */
const parse = (value) => {
  if (value === undefined || value === "") return 0;
  const number = Number(value);
  return number === number ? number : 0;
};

/**
 * @param {Value} value
 * @returns {boolean}
 */
export function toBoolean(value) {
  if (typeof value !== "string") return !!value;
  return value !== "" && value !== "0" && value.toLowerCase() !== "false";
}

/**
 * The number that a value stands for in a comparison, or NaN if it is compared as text.
 * @param {Value} value
 */
export function comparedNumber(value) {
  if (typeof value !== "string") return +value;
  if (isPlainWord(value)) return NaN;
  const number = +value;
  return number === 0 && value.trim() === "" ? NaN : number;
}

/**
 * A quick test for most text that is no number: it starts with a letter, and not Infinity's.
 * @param {string} text
 */
function isPlainWord(text) {
  if (text === "") return true;
  const first = text.charCodeAt(0);
  return first > 57 && first < 160 && first !== 73;
}

/**
 * Below 0 if `a` comes first, above 0 if `b` does.
 * @param {Value} a
 * @param {Value} b
 */
function compare(a, b) {
  const left = comparedNumber(a);
  const right = left === left ? comparedNumber(b) : NaN;
  if (right === right) return left < right ? -1 : left > right ? 1 : 0;
  const leftText = String(a).toLowerCase();
  const rightText = String(b).toLowerCase();
  return leftText < rightText ? -1 : leftText > rightText ? 1 : 0;
}

/**
 * Whether two texts may be equal in spite of their first characters, judged cheaply.
 * @param {string} a
 * @param {string} b
 */
export function mayMatch(a, b) {
  if (a === "" || b === "") return a === b;
  const left = a.charCodeAt(0);
  const right = b.charCodeAt(0);
  if ((left | right) > 127 || (left | 32) === (right | 32)) return true;
  return !isPlainWord(a) && !isPlainWord(b);
}

/**
 * Scratch's `=`: as numbers if both are numbers, and otherwise as text in any letter case.
 * @param {Value} a
 * @param {Value} b
 * @returns {boolean}
 */
export function equals(a, b) {
  if (typeof a === "number" && typeof b === "number") return a === b || (a !== a && b !== b);
  return equalsAnyValue(a, b);
}

/**
 * Kept apart, so that `equals` stays small enough to be inlined.
 * @param {Value} a
 * @param {Value} b
 */
function equalsAnyValue(a, b) {
  if (typeof a === "string" && typeof b === "string") {
    return a === b || (mayMatch(a, b) && compare(a, b) === 0);
  }
  return a !== "" && b !== "" && compare(a, b) === 0;
}

/**
 * @param {Value} a
 * @param {Value} b
 * @returns {boolean}
 */
export function lessThan(a, b) {
  // As text, "nan" comes after every number.
  if (typeof a === "number" && typeof b === "number") return a < b || (b !== b && a === a);
  return compare(a, b) < 0;
}

/**
 * @param {Value} a
 * @param {Value} b
 * @returns {boolean}
 */
export function greaterThan(a, b) {
  if (typeof a === "number" && typeof b === "number") return a > b || (a !== a && b === b);
  return compare(a, b) > 0;
}

/**
 * @param {number} number
 * @param {number} least
 * @param {number} most
 */
export function clamp(number, least, most) {
  return Math.min(Math.max(number, least), most);
}

/**
 * Wraps a number round into the `count` units that begin at `start`.
 * @param {number} number
 * @param {number} start
 * @param {number} count
 */
export function wrap(number, start, count) {
  return number - Math.floor((number - start) / count) * count;
}
