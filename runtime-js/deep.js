// What the modules in a project's deep/ import. They let recursion go deeper than the engine's stack.

/** @import { Steps } from "./index.js" */

/** Plain calls that may nest on the engine's stack before a twin takes over. */
export const SHALLOW = 250;
/** Fewer for generators, as each turn of the thread goes through all that are nested. */
const SHALLOW_GENERATORS = 50;

/** How many of each are under way. A stopped script may leave `generators` high, which is safe. */
export const nested = { calls: 0, generators: 0 };

/**
 * The wrapper of a generator that recurses with no `recurse`.
 * @param {(...args: unknown[]) => Steps<unknown>} readable
 * @param {(...args: unknown[]) => Steps<unknown>} twin
 */
export function counted(readable, twin) {
  /**
   * @this {unknown}
   * @param {unknown[]} args
   */
  function* wrapper(...args) {
    if (nested.generators >= SHALLOW_GENERATORS) return yield* twin.apply(this, args);
    nested.generators++;
    try {
      return yield* readable.apply(this, args);
    } finally {
      nested.generators--;
    }
  }
  return Object.defineProperty(wrapper, "name", { value: readable.name });
}

/**
 * Puts the wrappers of one cycle in place, unless one of its methods has been edited since the twins
 * were written. A copy tells that where a hash could not: a bundler rewrites both alike.
 * @param {Record<string, any>} prototype
 * @param {{ prototype: Record<string, any> }} copies The methods as they were.
 * @param {Record<string, Function>} wrappers
 */
export function install(prototype, copies, wrappers) {
  const text = (/** @type {unknown} */ method) => String(method).replace(/\r?\n\s*/g, "\n");
  const names = Object.getOwnPropertyNames(copies.prototype);
  const isFresh = (/** @type {string} */ name) =>
    name === "constructor" || text(prototype[name]) === text(copies.prototype[name]);
  if (!names.every(isFresh)) return;
  for (const [name, wrapper] of Object.entries(wrappers)) {
    prototype[name] = Object.assign(wrapper, { readable: prototype[name] });
  }
}
