// Colours. One is a number 0xRRGGBB, or a hue in degrees with saturation and value from 0 to 1.
import { toNumber } from "../values.js";

/**
 * What a colour input means, as 0xAARRGGBB with 0 for opaque. Text that is no colour is black.
 * @param {import("../values.js").Value} value
 */
export function toColor(value) {
  if (typeof value !== "string" || value[0] !== "#") return toNumber(value) | 0;
  if (/^#[\da-f]{6}$/i.test(value)) return parseInt(value.slice(1), 16);
  return /^#[\da-f]{3}$/i.test(value) ? parseInt(value.slice(1).replace(/./g, "$&$&"), 16) : 0;
}

/** @param {number} rgb */
export function channels(rgb) {
  return [(rgb >> 16) & 255, (rgb >> 8) & 255, rgb & 255];
}

/**
 * @param {number} hue
 * @param {number} saturation
 * @param {number} value
 */
export function fromHsv(hue, saturation, value) {
  const turn = hue % 360;
  const sector = (turn < 0 ? turn + 360 : turn) / 60;
  const index = Math.floor(sector);
  const past = sector - index;
  const high = Math.floor(value * 255);
  const low = Math.floor(value * (1 - saturation) * 255);
  // The third channel rises through the even sectors and falls through the odd ones.
  const middle = Math.floor(value * (1 - saturation * (index % 2 ? past : 1 - past)) * 255);
  const red = index === 0 || index > 4 ? high : index === 1 || index === 4 ? middle : low;
  const green = index === 1 || index === 2 ? high : index === 4 || index === 5 ? low : middle;
  const blue = index === 3 || index === 4 ? high : index === 2 || index === 5 ? middle : low;
  return (red << 16) | (green << 8) | blue;
}

/**
 * @param {number} red From 0 to 1.
 * @param {number} green
 * @param {number} blue
 */
export function toHsv(red, green, blue) {
  const low = Math.min(red, green, blue);
  const value = Math.max(red, green, blue);
  if (low === value) return { hue: 0, saturation: 0, value };
  // The hue lies round the colour opposite the weakest channel: cyan, magenta or yellow.
  const opposite = red === low ? 3 : green === low ? 5 : 1;
  const lean = red === low ? green - blue : green === low ? blue - red : red - green;
  const hue = ((opposite - lean / (value - low)) * 60) % 360;
  return { hue, saturation: (value - low) / value, value };
}
