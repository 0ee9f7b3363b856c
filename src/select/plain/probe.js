// Each probe gives what its conversion gives, and tells whether the plain form would have done.
import {
  equals,
  greaterThan,
  itemOf,
  lessThan,
  Sprite,
  toBoolean,
  toNumber,
} from "sb3-transpile/runtime";

/** @typedef {number | string | boolean} Value */

const [ORDINARY, FRACTION, ODD] = [0, 1, 2];
/** For each probe, one more than the worst that it has told. */
let told = new Uint8Array(1024);

/** @type {(probe: number, seen: number) => void} */
function tell(probe, seen) {
  if (told[probe] > seen) return;
  if (probe >= told.length) told = Uint8Array.from({ length: 2 * probe }, (_, at) => told[at]);
  told[probe] = seen + 1;
  console.error(`\x1fprobe ${probe} ${seen}`);
}

/** @type {<T>(probe: number, isOrdinary: boolean, result: T) => T} */
function give(probe, isOrdinary, result) {
  tell(probe, isOrdinary ? ORDINARY : ODD);
  return result;
}

/** Whether Scratch compares it as a number. @param {Value} value */
const isNumeric = (value) =>
  +value === +value && (typeof value !== "string" || value.trim() !== "");

/**
 * JavaScript compares two texts letter by letter, even if both are numbers.
 * @type {(a: Value, b: Value) => boolean}
 */
const areOrdered = (a, b) =>
  isNumeric(a) && isNumeric(b) && (typeof a !== "string" || typeof b !== "string");

/** @type {(probe: number, list: Value[], position: Value, mayLack: boolean) => Value | undefined} */
function item(probe, list, position, mayLack) {
  const isWord = typeof position === "string" && /^(last|random|any)$/.test(position);
  const found = isWord ? itemOf(list, position) : list[Math.floor(+position) - 1];
  const isOdd = isWord || (found === undefined && !mayLack);
  tell(probe, isOdd ? ODD : +position % 1 ? FRACTION : ORDINARY);
  return mayLack ? found : (found ?? "");
}

/** @type {Record<string, (probe: number, a: any, b: any) => unknown>} */
const probes = {
  reached: (probe) => tell(probe, ORDINARY),
  number: (probe, a) => give(probe, typeof a === "number" && a === a, toNumber(a)),
  factor: (probe, a) => give(probe, +a === +a, toNumber(a)),
  text: (probe, a) => give(probe, typeof a === "string", String(a)),
  boolean: (probe, a) => give(probe, typeof a === "boolean", toBoolean(a)),
  test: (probe, a) => give(probe, !!a === toBoolean(a), toBoolean(a)),
  otherwise: (probe, a, b) => give(probe, a !== undefined, a ?? b),
  item: (probe, list, position) => item(probe, list, position, false),
  itemOrNothing: (probe, list, position) => item(probe, list, position, true),
  lessThan: (probe, a, b) => give(probe, areOrdered(a, b), lessThan(a, b)),
  greaterThan: (probe, a, b) => give(probe, areOrdered(a, b), greaterThan(a, b)),
  equals(probe, a, b) {
    const result = equals(a, b);
    // 5 and "7" differ either way, but the same block would go wrong with 7 and "7".
    const isMixed = typeof a !== typeof b && isNumeric(a) && isNumeric(b);
    return give(probe, !isMixed && result === (a === b), result);
  },
};
for (const [name, probe] of Object.entries(probes)) {
  Object.assign(Sprite.prototype, { [`$${name}`]: probe });
}
