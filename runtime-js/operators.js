// The operator blocks that JavaScript has no exact match for. Angles are in degrees.
import { running } from "./engine/thread.js";
import { toNumber } from "./values.js";

/** @import { Value } from "./values.js" */

/**
 * A whole number if both ends are written as whole numbers, and otherwise a fraction.
 * @param {Value} from
 * @param {Value} to
 * @returns {number}
 */
export function pickRandom(from, to) {
  const a = toNumber(from);
  const b = toNumber(to);
  if (a === b) return a;
  const low = a < b ? a : b;
  const high = a < b ? b : a;
  const draw = running.engine.draw();
  if (looksWhole(from) && looksWhole(to)) return low + Math.floor(draw * (high + 1 - low));
  return draw * (high - low) + low;
}

/** @param {Value} value */
function looksWhole(value) {
  if (typeof value === "string") return !value.includes(".");
  if (typeof value === "boolean" || Number.isNaN(value)) return true;
  // From 1e21 a number is written with an exponent, which Scratch takes for a fraction.
  return Number.isInteger(value) && Math.abs(value) < 1e21;
}

/**
 * The remainder, with the sign of the divisor.
 * @param {number} number
 * @param {number} divisor
 */
export function mod(number, divisor) {
  // The `%` of small whole numbers is one instruction, if V8 never sees it given others.
  const fits = (number | 0) === number && (divisor | 0) === divisor;
  return fits && number > 0 && divisor > 0 ? (number | 0) % (divisor | 0) : anyMod(number, divisor);
}

/**
 * @param {number} number
 * @param {number} divisor
 */
function anyMod(number, divisor) {
  if (number === 0 && divisor !== 0) return number;
  const remainder = number % divisor;
  return remainder / divisor < 0 ? remainder + divisor : remainder;
}

/**
 * Rounds to ten decimals as `toFixed` does, which is slow and so decides only the close calls.
 * @param {number} number
 */
function toTenDecimals(number) {
  const scaled = number * 1e10;
  const rounded = Math.round(scaled);
  const isClear = Math.abs(scaled - rounded) < 0.499 && Math.abs(number) <= 100 && number !== 0;
  return isClear ? rounded / 1e10 : Number(number.toFixed(10));
}

/** @param {number} degrees */
export function sin(degrees) {
  return toTenDecimals(Math.sin((Math.PI * degrees) / 180));
}

/** @param {number} degrees */
export function cos(degrees) {
  return toTenDecimals(Math.cos((Math.PI * degrees) / 180));
}

/** @param {number} degrees */
export function tan(degrees) {
  const angle = degrees % 360;
  if (angle === 90 || angle === -270) return Infinity;
  if (angle === -90 || angle === 270) return -Infinity;
  return toTenDecimals(Math.tan((Math.PI * angle) / 180));
}

/** @param {number} number */
export function asin(number) {
  return (Math.asin(number) * 180) / Math.PI;
}

/** @param {number} number */
export function acos(number) {
  return (Math.acos(number) * 180) / Math.PI;
}

/** @param {number} number */
export function atan(number) {
  return (Math.atan(number) * 180) / Math.PI;
}

/**
 * To base 10. `Math.log10` differs from Scratch in the last digit, as for 1000.
 * @param {number} number
 */
export function log(number) {
  return Math.log(number) / Math.LN10;
}

/** Read from text, which rounds them as a browser's `pow` does and Node 20's does not. */
const POWERS_OF_TEN = Array.from({ length: 632 }, (_, index) => Number(`1e${index - 323}`));
// This one lies halfway between two numbers, and there reading rounds down and `pow` up.
POWERS_OF_TEN[23 + 323] *= 1 + Number.EPSILON;

/** @param {number} exponent */
export function tenToThe(exponent) {
  const known = Number.isInteger(exponent) ? POWERS_OF_TEN[exponent + 323] : undefined;
  return known ?? Math.pow(10, exponent);
}

/**
 * `&&` with both sides evaluated, for when the second draws by chance or has another effect.
 * @param {boolean} a
 * @param {boolean} b
 */
export function both(a, b) {
  return a && b;
}

/**
 * `||` with both sides evaluated.
 * @param {boolean} a
 * @param {boolean} b
 */
export function either(a, b) {
  return a || b;
}

/**
 * @param {string} text
 * @param {number} position Counted from 1.
 */
export function letterOf(text, position) {
  return position >= 1 && position - 1 < text.length ? text.charAt(position - 1) : "";
}

/**
 * In any letter case.
 * @param {string} text
 * @param {string} part
 */
export function contains(text, part) {
  return text.toLowerCase().includes(part.toLowerCase());
}
