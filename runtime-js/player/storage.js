// What outlasts the page: cloud variables and what libraries store. docs/player.md has the format.
import { reasonOf } from "./files.js";

/** @import { Engine } from "../engine/engine.js" */

const VERSION = 1;

/** One project's corner of local storage. Where the browser refuses, it warns once and forgets. */
export class Store {
  #hasWarned = false;

  /** @param {string} project */
  constructor(project) {
    this.prefix = `transpile:${encodeURIComponent(project)}:`;
  }

  /** @param {string} key */
  get(key) {
    return this.#attempt(() => localStorage.getItem(this.prefix + key)) ?? null;
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  set(key, text) {
    this.#attempt(() => localStorage.setItem(this.prefix + key, text));
  }

  /** @template T @param {() => T} action */
  #attempt(action) {
    try {
      return action();
    } catch (error) {
      if (!this.#hasWarned) console.warn(`The project's data is not kept: ${reasonOf(error)}`);
      this.#hasWarned = true;
    }
  }
}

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
    // Other tabs with the same project are its other players.
    const follow = (/** @type {StorageEvent} */ { key }) => {
      if (key === `${store.prefix}cloud`) this.#load();
    };
    addEventListener("storage", follow, { signal });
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
  }
}
