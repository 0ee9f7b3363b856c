// TurboWarp's Local Storage. A namespace is stored under the key and in the form that TurboWarp
// uses, so a game that was published with its packager finds its players' saves again.

/** @import { Sprite, Value } from "sb3-transpile/runtime" */

const PREFIX = "extensions.turbowarp.org/local-storage:";

/**
 * @typedef {object} Shelf
 * @property {Pick<Storage, "getItem" | "setItem">} storage
 * @property {string} key
 * @property {Record<string, Value>} values
 */

/** By stage. @type {WeakMap<Sprite, Shelf>} */
const shelves = new WeakMap();

/** @param {Sprite} stage */
export function setup(stage) {
  const { host } = stage;
  setNamespace(stage, String(host.saved("localstorage").namespace ?? ""));
  host.sharedStorage.onChange?.((key) => {
    const shelf = shelfOf(stage);
    if (key !== shelf.key) return;
    shelf.values = read(shelf.storage.getItem(key));
    host.scripts.startIdleHats("localstorage_whenChanged");
  });
}

/** Anything that is not a Scratch value is passed over. @param {string | null} text */
function read(text) {
  /** @type {Record<string, Value>} */
  const values = Object.create(null);
  try {
    for (const [key, value] of Object.entries(JSON.parse(text ?? "{}").data ?? {})) {
      if (typeof value !== "object") values[key] = /** @type {Value} */ (value);
    }
  } catch {
    // What cannot be read counts as an empty storage, as in TurboWarp.
  }
  return values;
}

/** @param {Sprite} sprite */
function shelfOf(sprite) {
  return /** @type {Shelf} */ (shelves.get(sprite.stage));
}

/** @param {Sprite} sprite @param {(values: Record<string, Value>) => void} change */
function update(sprite, change) {
  const { storage, key, values } = shelfOf(sprite);
  change(values);
  storage.setItem(
    key,
    JSON.stringify({ time: Math.round(sprite.host.now() / 1000), data: values }),
  );
}

/** With no namespace, the values are this project's alone. @param {Sprite} sprite @param {string} name */
export function setNamespace(sprite, name) {
  const storage = name === "" ? sprite.host.storage : sprite.host.sharedStorage;
  const key = PREFIX + name;
  shelves.set(sprite.stage, { storage, key, values: read(storage.getItem(key)) });
}

/** @param {Sprite} sprite @param {string} key */
export function stored(sprite, key) {
  return shelfOf(sprite).values[key] ?? "";
}

/** @param {Sprite} sprite */
export function storedKeys(sprite) {
  return JSON.stringify(Object.keys(shelfOf(sprite).values));
}

/** @param {Sprite} sprite @param {string} key @param {Value} value */
export function store(sprite, key, value) {
  // JSON has no Infinity or NaN.
  const isOdd = typeof value === "number" && !Number.isFinite(value);
  update(sprite, (values) => (values[key] = isOdd ? String(value) : value));
}

/** @param {Sprite} sprite @param {string} key */
export function deleteStored(sprite, key) {
  update(sprite, (values) => delete values[key]);
}

/** @param {Sprite} sprite */
export function deleteAllStored(sprite) {
  update(sprite, (values) => Object.keys(values).forEach((key) => delete values[key]));
}

export function storageChanged() {
  return true;
}

export const blocks = {
  localstorage_setProjectId: { run: setNamespace, inputs: { ID: "string" } },
  localstorage_get: { run: stored, inputs: { KEY: "string" }, returns: "any" },
  localstorage_getAll: { run: storedKeys, returns: "string" },
  localstorage_set: { run: store, inputs: { KEY: "string", VALUE: "any" } },
  localstorage_remove: { run: deleteStored, inputs: { KEY: "string" } },
  localstorage_removeAll: deleteAllStored,
  localstorage_whenChanged: { run: storageChanged, hat: "event" },
};
