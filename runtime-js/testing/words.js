// How values are written in a message: short, rounded, and by the pupil's own names.

const LONGEST_TEXT = 80;
const MOST_ITEMS = 8;

/** The method by which a sprite, a variable or a list says what a message calls it. */
export const LABEL = Symbol("label");

/**
 * To one decimal, or to two digits for a small number, so that only 0 is shown as 0.
 * @param {number} number
 */
export function rounded(number) {
  return String(Number(Math.abs(number) < 1 ? number.toPrecision(2) : number.toFixed(1)));
}

/** @param {number} count */
export function seconds(count) {
  return count > 0 && count < 0.1 ? "a moment" : `${rounded(count)} s`;
}

/**
 * @param {any} value
 * @returns {string}
 */
export function show(value) {
  return showWithin(value, 2);
}

/**
 * @param {any} value
 * @param {number} depth How many more lists and objects may be opened.
 * @returns {string}
 */
function showWithin(value, depth) {
  if (typeof value === "number") return rounded(value);
  if (typeof value === "string") {
    return JSON.stringify(value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value);
  }
  if (typeof value === "function") return "a function";
  if (Object(value) !== value || value instanceof RegExp) return String(value);
  if (LABEL in value) return value[LABEL]();
  if (depth === 0) return "…";
  const isList = Array.isArray(value) || value instanceof Set;
  const entries = isList ? [...value].map((item) => ["", item]) : Object.entries(value);
  const parts = entries
    .slice(0, MOST_ITEMS)
    .map(([key, item]) => (isList ? "" : `${key}: `) + showWithin(item, depth - 1));
  if (entries.length > MOST_ITEMS) parts.push(`and ${entries.length - MOST_ITEMS} more`);
  return isList ? `[${parts.join(", ")}]` : `(${parts.join(", ")})`;
}

/**
 * Such as "a, b and c".
 * @param {string[]} parts
 * @param {"and" | "or"} [joiner]
 * @param {number} [most]
 */
export function listed(parts, joiner = "and", most = MOST_ITEMS) {
  const shown =
    parts.length > most ? [...parts.slice(0, most), `${parts.length - most} more`] : parts;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${joiner} ${shown.at(-1)}`;
}
