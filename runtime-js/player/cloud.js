// Cloud variables, which a player keeps in its store. docs/player.md has the format.
import { reasonOf } from "./files.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Store } from "./storage.js" */

const VERSION = 1;
/** Browsers tell only other tabs of a change, so this event tells the players in the same page. */
const STORED = "transpile:stored";

export class CloudVariables {
  /** All that is stored, with the names that this project lacks. @type {Record<string, unknown>} */
  #stored = {};
  /** What cannot be read may be a later version's, so it is left as it is. */
  #isReadable = true;
  #store;
  #variables;

  /**
   * @param {Engine} engine
   * @param {Store} store
   * @param {AbortSignal} signal
   */
  constructor({ project, names, stage }, store, signal) {
    this.#store = store;
    this.#variables = Object.entries(project.stage.vars ?? {}).flatMap(([key, data]) => {
      const name = data.name ?? key;
      const found = data.cloud && names.find(stage, "variable", name);
      return found ? [{ name, found, last: found.read() }] : [];
    });
    if (this.#variables.length === 0) return;
    this.#load();
    // Other tabs with the same project are its other players, and so are other mounts in this one.
    /** @param {Event & { key?: string | null }} event */
    const follow = ({ key }) => key === `${store.prefix}cloud` && this.#load();
    for (const type of ["storage", STORED]) addEventListener(type, follow, { signal });
  }

  #load() {
    const text = this.#store.get("cloud");
    if (text === null) return;
    try {
      const { version, variables } = JSON.parse(text);
      if (version !== VERSION) throw new Error(`they have version ${version}, not ${VERSION}`);
      for (const variable of this.#variables) {
        const { name, found } = variable;
        if (Object.hasOwn(variables, name) && variables[name] !== this.#stored[name]) {
          found.write((variable.last = variables[name]));
        }
      }
      this.#stored = variables;
    } catch (error) {
      this.#isReadable = false;
      console.warn(`The stored cloud variables are left unused: ${reasonOf(error)}`);
    }
  }

  /** Stores those that have changed. */
  save() {
    const changed = this.#variables.filter(({ found, last }) => !Object.is(found.read(), last));
    if (changed.length === 0 || !this.#isReadable) return;
    for (const variable of changed) {
      const value = (variable.last = variable.found.read());
      // JSON has no Infinity or NaN.
      const isOdd = typeof value === "number" && !Number.isFinite(value);
      this.#stored = { ...this.#stored, [variable.name]: isOdd ? String(value) : value };
    }
    this.#store.set("cloud", JSON.stringify({ version: VERSION, variables: this.#stored }));
    dispatchEvent(Object.assign(new Event(STORED), { key: `${this.#store.prefix}cloud` }));
  }
}
