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
  // The `%` of fractions is a slow loop. This is exact for a whole divisor below 2^21.
  let rest = number - divisor * ((number / divisor) | 0);
  if (number < 0) rest += divisor;
  if (rest >= 0 && rest < divisor && (divisor << 11) >>> 11 === divisor) return rest;
  return +anyMod(number, divisor);
}

/**
 * @param {number} number
 * @param {number} divisor
 */
function anyMod(number, divisor) {
  // The same for a large divisor, as in a generator of random numbers.
  const rest = number - divisor * Math.floor(number / divisor);
  const isExact = Number.isInteger(divisor) && number > 0 && number < 2 ** 52;
  // V8 keeps the result of `| 0` as a small integer, and so too a list of such results.
  if (isExact && rest >= 0 && rest < divisor) return (rest | 0) === rest ? rest | 0 : rest;
  const remainder = number % divisor;
  return remainder / divisor < 0 ? remainder + divisor : remainder;
}

/**
 * Whether a number is so far from a tie at ten decimals that its last digit cannot matter.
 * @param {number} number
 */
function roundsClearly(number) {
  const scaled = number * 1e10;
  return Math.abs(scaled - Math.round(scaled)) < 0.499 && Math.abs(number) <= 100 && number !== 0;
}

/**
 * Rounds to ten decimals as `toFixed` does, which is slow and so decides only the close calls.
 * @param {number} number
 */
function toTenDecimals(number) {
  return roundsClearly(number) ? Math.round(number * 1e10) / 1e10 : Number(number.toFixed(10));
}

// A run in Node later puts exact but slower functions in `Math`, which only close calls need.
const quickSin = Math.sin;
const quickCos = Math.cos;

/**
 * Recent angles, each followed by its sine or cosine. A project that draws in 3D asks for the same
 * few angles at every point. NaN marks a free place, because it equals no angle.
 */
const SINES = new Float64Array(2048).fill(NaN);
const COSINES = SINES.slice();

/** @param {number} degrees */
export function sin(degrees) {
  const place = (degrees * 74) & 2046;
  if (SINES[place] !== degrees) {
    SINES[place] = degrees;
    learnSine(place);
  }
  return SINES[place + 1];
}

/** @param {number} degrees */
export function cos(degrees) {
  const place = (degrees * 74) & 2046;
  if (COSINES[place] !== degrees) {
    COSINES[place] = degrees;
    learnCosine(place);
  }
  return COSINES[place + 1];
}

/** @param {number} place */
function learnSine(place) {
  const angle = (Math.PI * SINES[place]) / 180;
  const quick = quickSin(angle);
  SINES[place + 1] = toTenDecimals(roundsClearly(quick) ? quick : Math.sin(angle));
}

/** @param {number} place */
function learnCosine(place) {
  const angle = (Math.PI * COSINES[place]) / 180;
  const quick = quickCos(angle);
  COSINES[place + 1] = toTenDecimals(roundsClearly(quick) ? quick : Math.cos(angle));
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

/** Read from text, which rounds them as Chromium's `pow` does, in every engine. */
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

const SHORT_TEXT = 16;

/**
 * In any letter case.
 * @param {string} text
 * @param {string} part
 */
export function contains(text, part) {
  if (part.length === 1 && text.length <= SHORT_TEXT) {
    // Looking for one letter of ASCII among a few needs no lower-case copies.
    const letter = part.charCodeAt(0);
    const otherCase = (letter | 32) >= 97 && (letter | 32) <= 122 ? letter ^ 32 : letter;
    let all = letter;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if ((code === letter || code === otherCase) && letter < 128) return true;
      all |= code;
    }
    if (all < 128) return false;
  }
  return text.toLowerCase().includes(part.toLowerCase());
}
