// What a name stands for: a value that can be read, and written if it has the proven type.

/** @import { Actor } from "../engine/actor.js" */

/** @typedef {"variable" | "list"} DataKind */
/**
 * @typedef {object} Binding
 * @property {Actor} owner
 * @property {string} key In the owner's `vars` or `lists`, if the name is declared there.
 * @property {() => any} read A list is the project's own array: change it only with `write`.
 * @property {(value: unknown) => void} write Throws a TypeError for a value of another type.
 */

/** @typedef {{ words: string, holds: (value: unknown) => boolean }} Type */

/** The compiler counts on "integer" and "finite" to stay within this. */
const MOST = 2 ** 64;
/** @param {unknown} value */
const isFinite = (value) => typeof value === "number" && Math.abs(value) <= MOST;

/** By the names in project.js. @type {Record<string, Type>} */
const TYPES = {
  integer: {
    words: "a whole number within ±2^64",
    holds: (value) => isFinite(value) && Number.isInteger(value),
  },
  finite: { words: "a number within ±2^64", holds: isFinite },
  number: { words: "a number", holds: (value) => typeof value === "number" && value === value },
  boolean: { words: "a boolean", holds: (value) => typeof value === "boolean" },
  empty: { words: "the empty text", holds: (value) => value === "" },
  text: { words: "a text", holds: (value) => typeof value === "string" },
};
/** @type {Type[]} */
const ANY_VALUE = [
  { words: "a number", holds: (value) => typeof value === "number" },
  TYPES.text,
  TYPES.boolean,
];

/** @param {DataKind} kind */
export function tableOf(kind) {
  return kind === "list" ? "lists" : "vars";
}

/**
 * @param {Actor} owner
 * @param {DataKind} kind
 * @param {string} key
 * @returns {Binding}
 */
export function declaredBinding(owner, kind, key) {
  const { name = key, type } = owner.sheet.data[tableOf(kind)]?.[key] ?? {};
  const { sprite } = owner;
  const read = kind === "list" ? () => sprite.lists[key] : () => sprite.vars[key];
  /** @param {unknown} value */
  const write = (value) => {
    if (kind === "variable")
      sprite.vars[key] = checked(value, `the variable "${name}"`, name, type);
    else refill(read(), checkedItems(value, name, type));
  };
  return { owner, key, read, write };
}

/**
 * A name made at run time. No block was compiled against it, so it takes any value.
 * @param {Actor} owner
 * @param {DataKind} kind
 * @param {string} name
 * @param {unknown} first
 * @returns {Binding}
 */
export function madeBinding(owner, kind, name, first) {
  /** @type {any} */
  let held = [];
  /** @param {unknown} value */
  const write = (value) => {
    if (kind === "list") refill(held, checkedItems(value, name));
    else held = checked(value, `the variable "${name}"`, name);
  };
  write(first);
  return { owner, key: name, read: () => held, write };
}

/**
 * In place, since a running script may hold the array.
 * @param {unknown[]} list
 * @param {unknown[]} items
 */
function refill(list, items) {
  list.length = 0;
  for (const item of items) list.push(item);
}

/**
 * @param {unknown} items
 * @param {string} name
 * @param {string} [type]
 */
function checkedItems(items, name, type) {
  if (!Array.isArray(items)) {
    throw new TypeError(`the list "${name}" must be an array, and ${shown(items)} is not`);
  }
  return Array.from(items, (item) => checked(item, `an item of the list "${name}"`, name, type));
}

/**
 * @param {unknown} value
 * @param {string} subject
 * @param {string} name
 * @param {string} [type]
 */
function checked(value, subject, name, type) {
  const allowed = type?.split(" | ").map((part) => TYPES[part]) ?? ANY_VALUE;
  if (allowed.some(({ holds }) => holds(value))) return value;
  const wanted = allowed.map(({ words }) => words).join(" or ");
  const isValue = ANY_VALUE.some(({ holds }) => holds(value));
  const ways = `Build with --expose "${name}", or delete its type in a folder's project.js,`;
  const hint = isValue ? `. ${ways} to open it to any value` : "";
  throw new TypeError(`${subject} must be ${wanted}, and ${shown(value)} is not${hint}`);
}

/** @param {unknown} value */
function shown(value) {
  if (typeof value === "string") return JSON.stringify(value);
  if (Object(value) === value) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}
