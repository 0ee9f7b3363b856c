// Moves a sprite's variables into an object that V8 lays out well. A literal may not be one:
// - Literals with the same keys share a layout, and project.js describes the variables under the
//   same keys. Each fraction that is stored would then need an allocation.
// - Chromium makes a hash table of a literal that has 128 properties or more.

/** @import { Sprite } from "../sprite.js" */

/** @typedef {Record<string | symbol, any>} Table */

/**
 * The first value of a field that may ever hold a fraction. If it began whole, V8 would change the
 * object's layout at the first fraction, and throw away all the compiled code that uses it.
 */
export const FRACTION = 0.5;

const TOO_MANY_FOR_A_LITERAL = 128;
/** The most properties that V8 keeps inside an object. Further ones take one more load each. */
const MOST_INSIDE = 252;
/** On the object that a class wrote: the one that has taken its place. */
const SUCCESSOR = Symbol("successor");

/**
 * Gives a sprite the stage's tables. They are fields, which V8 reads faster than a getter that all
 * sprites share. A class that has a member of either name keeps its own.
 * @param {Record<string, any>} sprite
 */
export function shareGlobals(sprite) {
  if (!("globals" in sprite)) sprite.globals = sprite.stage.vars;
  if (!("globalLists" in sprite)) sprite.globalLists = sprite.stage.lists;
}

/** Looks after the `vars` or the `lists` of one sprite and its clones. */
export class Fields {
  #name;
  /** Null if the class's own object stays. @type {(new () => Table) | null | undefined} */
  #Table;
  /** The original's keys, the last first. @type {string[]} */
  #keys = [];
  /** It has an accessor for each key, which leads to the successor. @type {object | null} */
  #forwarding = null;

  /** @param {"vars" | "lists"} name */
  constructor(name) {
    this.#name = name;
  }

  /**
   * Gives a new sprite the object if it has none, or a faster one. Hand-written code may have kept
   * the first object, which therefore leads to its successor.
   * @param {Sprite} sprite
   */
  prepare(sprite) {
    /** @type {Table} */
    const written = (sprite[this.#name] ??= {});
    if (this.#Table === undefined) {
      this.#Table = null;
      const count = Object.keys(written).length;
      const gains = count >= (this.#name === "vars" ? 1 : TOO_MANY_FOR_A_LITERAL);
      if (gains && Object.hasOwn(sprite, this.#name) && isPlain(written)) this.#moveFirst(written);
    }
    if (!this.#Table) return;
    const table = written[SUCCESSOR] ?? this.#moveClone(written, new this.#Table());
    const fields = /** @type {Table} */ (sprite);
    for (const key of Object.keys(fields)) if (fields[key] === written) fields[key] = table;
  }

  /** @param {Table} written */
  #moveFirst(written) {
    this.#keys = Object.keys(written).reverse();
    this.#Table = roomyConstructor(this.#keys.length);
    // Assigning would turn a large object into a hash table, until defining has made its layout.
    const properties = Object.getOwnPropertyDescriptors(written);
    const table = Object.defineProperties(new this.#Table(), properties);
    const forwarders = Object.fromEntries(this.#keys.map((key) => [key, forwarder(key)]));
    this.#forwarding = Object.defineProperties({}, forwarders);
    Object.defineProperties(written, { ...forwarders, [SUCCESSOR]: { value: table } });
  }

  /**
   * Clones come by the hundred, and inheriting the accessors is ten times as quick as defining them.
   * @param {Table} written
   * @param {Table} table
   */
  #moveClone(written, table) {
    Object.assign(table, written);
    for (const key of this.#keys) delete written[key];
    Object.setPrototypeOf(written, this.#forwarding);
    Object.defineProperty(written, SUCCESSOR, { value: table });
    return table;
  }
}

/**
 * @param {string} key
 * @returns {PropertyDescriptor & ThisType<Table>}
 */
function forwarder(key) {
  return {
    enumerable: true,
    get() {
      return this[SUCCESSOR][key];
    },
    set(value) {
      this[SUCCESSOR][key] = value;
    },
  };
}

/** Whether a copy of its values would behave the same. @param {Table} object */
function isPlain(object) {
  const properties = Reflect.ownKeys(object).map((key) => {
    return typeof key === "string" && Object.getOwnPropertyDescriptor(object, key);
  });
  return (
    Object.getPrototypeOf(object) === Object.prototype &&
    Object.isExtensible(object) &&
    properties.every((it) => it && it.writable && it.enumerable && it.configurable)
  );
}

/**
 * Makes plain objects with a layout of their own, and with room inside for many properties. V8
 * reserves two places for each empty function that a constructor inherits from.
 * @param {number} properties
 * @returns {new () => Table}
 */
function roomyConstructor(properties) {
  let last = function () {};
  for (let room = 0; room < Math.min(properties, MOST_INSIDE); room += 2) {
    last = Object.setPrototypeOf(function () {}, last);
  }
  last.prototype = Object.prototype;
  return /** @type {any} */ (last);
}
