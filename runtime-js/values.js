// Scratch's values, and how it converts and compares them.

/** @typedef {number | string | boolean} Value */

/**
 * Anything that is no number, NaN included, counts as 0.
 * @param {Value | undefined} value
 * @returns {number}
 */
export function toNumber(value) {
  // V8 always inlines a function this small. For a known number only the test for NaN is then left.
  if (typeof value !== "number") return parse(value);
  if (value === value) return value;
  // This is 0. But until a NaN has come here, V8 compiles it as a way out, and no values merge.
  return value | 0;
}

/** @param {string | boolean | undefined} value */
function parse(value) {
  if (value === undefined || value === "") return 0;
  const number = +value;
  return number === number ? number : 0;
}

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
  if (value.length === 0) return NaN;
  const first = value.charCodeAt(0);
  if (startsWord(first)) return NaN;
  return value.length === 1 && first >= 48 && first <= 57 ? first - 48 : readNumber(value);
}

/** @param {string} text */
function readNumber(text) {
  const number = +text;
  return number === 0 && text.trim() === "" ? NaN : number;
}

/**
 * A quick test for most text that is no number: it starts with a letter, and not Infinity's.
 * @param {number} code Of its first character.
 */
function startsWord(code) {
  return code > 57 && code < 160 && code !== 73;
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
  if (a === "") return b === "" ? 0 : -1;
  if (b === "") return 1;
  const leftText = String(a).toLowerCase();
  const rightText = String(b).toLowerCase();
  return leftText < rightText ? -1 : leftText > rightText ? 1 : 0;
}

/**
 * Whether two texts are the same in any letter case. Most are told apart with no lower-case copy.
 * @param {string} a
 * @param {string} b
 */
export function isSameText(a, b) {
  for (let index = 0; index < a.length && index < b.length; index++) {
    const left = a.charCodeAt(index);
    const right = b.charCodeAt(index);
    if (left === right) continue;
    if ((left | right) < 128 && (left ^ right) !== 32) return false;
    // The scripts of China and Japan have no letter case.
    return (left < 0x3000 || left > 0x9fff) && a.toLowerCase() === b.toLowerCase();
  }
  return a.length === b.length;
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
  if (typeof a === "number") return equalsNumber(b, a);
  if (typeof b === "number") return equalsNumber(a, b);
  if (typeof a !== "string" || typeof b !== "string") return compare(a, b) === 0;
  if (a === b) return true;
  const left = comparedNumber(a);
  const right = left === left ? comparedNumber(b) : NaN;
  return right === right ? left === right : isSameText(a, b);
}

/**
 * @param {Value} value
 * @param {number} number
 */
function equalsNumber(value, number) {
  // Text that is no number can only spell NaN or Infinity.
  return Number.isFinite(number) ? comparedNumber(value) === number : compare(value, number) === 0;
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
