// Finds variables and lists by their names in Scratch, while the project runs.

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */

/** @typedef {{ owner: Actor, key: string, read: () => any }} Found */

export class Names {
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /**
   * As a script of the actor sees it.
   * @param {Actor} actor
   * @param {"variable" | "list"} kind
   * @param {string} name
   */
  find(actor, kind, name) {
    return this.findOwn(actor, kind, name) ?? this.findOwn(this.#engine.stage, kind, name);
  }

  /**
   * In one scope only, as the `of` block searches.
   * @param {Actor} owner
   * @param {"variable" | "list"} kind
   * @param {string} name
   * @returns {Found | undefined}
   */
  findOwn(owner, kind, name) {
    const table = kind === "list" ? "lists" : "vars";
    const data = owner.sheet.data[table] ?? {};
    const key = Object.keys(owner.sprite[table]).find((key) => (data[key]?.name ?? key) === name);
    return key === undefined ? key : { owner, key, read: () => owner.sprite[table][key] };
  }

  /** @param {Actor} _clone */
  forgetClone(_clone) {}
}
