// Reads the colour inputs of the pen and sensing blocks.
import { toNumber } from "../values.js";

/** @import { Value } from "../values.js" */

const HASH = 35;

/**
 * What a colour input means, as 0xAARRGGBB with 0 for opaque. Text that is no colour is black.
 * @param {Value} value
 */
export function toColor(value) {
  return typeof value === "number" ? value | 0 : fromText(value);
}

/** @param {string | boolean} text */
function fromText(text) {
  if (typeof text !== "string" || text === "" || text.charCodeAt(0) !== HASH) {
    return toNumber(text) | 0;
  }
  if (text.length !== 7 && text.length !== 4) return 0;
  let rgb = 0;
  for (let index = 1; index < text.length; index++) {
    const digit = hexDigit(text.charCodeAt(index));
    if (digit < 0) return 0;
    // In the short form, as in "#f80", each digit stands twice.
    rgb = text.length === 7 ? rgb * 16 + digit : rgb * 256 + digit * 17;
  }
  return rgb;
}

/** The value of a hexadecimal digit, or -1. @param {number} code */
function hexDigit(code) {
  if (code >= 48 && code <= 57) return code - 48;
  const lowerCase = code | 32;
  return lowerCase >= 97 && lowerCase <= 102 ? lowerCase - 87 : -1;
}
