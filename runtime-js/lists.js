// The list blocks, on plain arrays. A position counts from 1, and may be "last" or "random".
import { running } from "./engine/thread.js";
import { comparedNumber, equals, isSameText, toNumber } from "./values.js";

/** @import { Value } from "./values.js" */

const MOST_ITEMS = 200_000;
/** TurboWarp has no limit. This one keeps a list within what an array can hold. */
const MOST_IN_TURBOWARP = 50_000_000;

/** Whether a list may have an item at this index. @param {number} index */
function hasRoom(index) {
  return index < MOST_ITEMS || (index < MOST_IN_TURBOWARP && running.engine?.settings.turboWarp);
}

/**
 * The array index for a position, or -1 if there is none.
 * @param {Value} position
 * @param {number} length
 */
function indexAt(position, length) {
  const number = typeof position === "number" ? position : positionFromText(position, length);
  return number >= 1 && number < length + 1 ? (number | 0) - 1 : -1;
}

/**
 * @param {string | boolean} position
 * @param {number} length
 */
function positionFromText(position, length) {
  if (position === "last") return length;
  if (position !== "random" && position !== "any") return toNumber(position);
  return length > 0 ? 1 + Math.floor(running.engine.draw() * length) : 0;
}

/**
 * The item at a position, or "" if there is none.
 * @template {Value} T
 * @param {T[]} list
 * @param {Value} position
 * @returns {T | ""}
 */
export function itemOf(list, position) {
  const index = indexAt(position, list.length);
  return index < 0 ? "" : list[index];
}

/**
 * Adds an item at the end, unless the list is full.
 * @template {Value} T
 * @param {T[]} list
 * @param {T} item
 */
export function addItem(list, item) {
  // Written so as to be small enough that V8 always inlines it.
  if (list.push(item) > MOST_ITEMS) dropExcess(list);
}

/** @param {Value[]} list One that has just been given an item. */
function dropExcess(list) {
  if (!hasRoom(list.length - 1)) list.pop();
}

/**
 * @template {Value} T
 * @param {T[]} list
 * @param {Value} position
 * @param {T} item
 */
export function replaceItem(list, position, item) {
  const index = indexAt(position, list.length);
  if (index >= 0) list[index] = item;
}

/**
 * A full list loses its last item.
 * @template {Value} T
 * @param {T[]} list
 * @param {Value} position
 * @param {T} item
 */
export function insertItem(list, position, item) {
  const index = indexAt(position, list.length + 1);
  if (index < 0 || !hasRoom(index)) return;
  if (index === 0) list.unshift(item);
  else if (index === list.length) list.push(item);
  else list.splice(index, 0, item);
  dropExcess(list);
}

/**
 * @param {Value[]} list
 * @param {Value} position May also be "all".
 */
export function deleteItem(list, position) {
  if (position === "all") return deleteAllItems(list);
  const index = indexAt(position, list.length);
  if (index < 0) return;
  if (index === list.length - 1) list.pop();
  else if (index === 0) list.shift();
  else list.splice(index, 1);
}

/**
 * Setting the length would give the array's memory back, and a list is mostly filled again. Popping
 * and refilling is quicker at every length, in Chromium and in Node.
 * @param {Value[]} list
 */
export function deleteAllItems(list) {
  while (list.length > 0) list.pop();
}

/**
 * The position of the first item that `equals` this one, or 0.
 * @param {Value[]} list
 * @param {Value} item
 * @returns {number}
 */
export function positionOf(list, item) {
  const number = comparedNumber(item);
  if (Number.isFinite(number) && typeof item !== "boolean") return positionOfNumber(list, number);
  if (typeof item === "string" && Number.isNaN(number)) return positionOfText(list, item);
  // A callback would capture `item`, and V8 would then allocate at every call.
  for (let index = 0; index < list.length; index++) if (equals(list[index], item)) return index + 1;
  return 0;
}

/**
 * @param {Value[]} list
 * @param {number} number
 */
function positionOfNumber(list, number) {
  for (let index = 0; index < list.length; index++) {
    const other = list[index];
    if ((typeof other === "number" ? other : comparedNumber(other)) === number) return index + 1;
  }
  return 0;
}

/**
 * @param {Value[]} list
 * @param {string} text It is no number, so every item is compared as text.
 */
function positionOfText(list, text) {
  for (let index = 0; index < list.length; index++) {
    const other = list[index];
    if (typeof other === "string") {
      if (isSameText(other, text)) return index + 1;
    } else if (!Number.isFinite(other) && isSameText(String(other), text)) {
      return index + 1;
    }
  }
  return 0;
}

/**
 * @param {Value[]} list
 * @param {Value} item
 */
export function hasItem(list, item) {
  return positionOf(list, item) > 0;
}

/**
 * A list used as a value: its items with spaces between, unless each is one letter of text.
 * @param {Value[]} list
 */
export function joinItems(list) {
  return list.join(list.every((item) => typeof item === "string" && item.length === 1) ? "" : " ");
}
