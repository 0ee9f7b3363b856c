// What every sprite has: its variables, its lists and the way to the stage.
import { shareGlobals } from "../engine/fields.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Script } from "../hats.js" */
/** @import { Sprite } from "../sprite.js" */

export class DataBlocks {
  /** @type {Script[]} */
  static scripts = [];

  /** The engine makes sprites. A constructor of your own has to pass this on. @param {Actor} actor */
  constructor(actor) {
    /** The runtime's own state, and no part of its API. */
    this.actor = actor;
    // This declares the tables to tsc without setting them: a field that is set only once
    // is a constant to V8, which saves a check at each use.
    if (!actor) {
      /** @type {Record<string, any>} */
      this.vars = {};
      /** @type {Record<string, any[]>} */
      this.lists = {};
      /** The variables that are for all sprites: the stage's `vars`. @type {Record<string, any>} */
      this.globals = {};
      /** The lists that are for all sprites: the stage's `lists`. @type {Record<string, any[]>} */
      this.globalLists = {};
      throw new TypeError("a sprite's constructor has to pass its argument on to super()");
    }
    /** It holds the variables and lists that are for all sprites. @type {Sprite} */
    this.stage = actor.isStage ? /** @type {any} */ (this) : actor.engine.actors[0].sprite;
    if (!actor.isStage) shareGlobals(this);
  }

  /** As in Scratch. A clone has its sprite's name. */
  get spriteName() {
    return this.actor.name;
  }

  get isClone() {
    return this.actor.clone > 0;
  }

  /** Finds variables and lists by their names in Scratch. */
  get scope() {
    return this.actor.engine.names.scopeOf(this.actor);
  }

  /** Standard output and error, the clock, chance and storage. */
  get host() {
    return this.actor.engine.natives.host;
  }

  /** A number that no other sprite or clone has, and that is the same in every run. */
  hashCode() {
    return this.actor.engine.natives.hashCode(this.actor);
  }

  /** Such as "Cat@1f2e3d4c". */
  toString() {
    return `${this.actor.name}@${this.hashCode().toString(16)}`;
  }

  /**
   * Another sprite, never one of its clones.
   * @param {string} name
   * @returns {Sprite}
   */
  sprite(name) {
    const sheet = this.actor.engine.sprites.get(name);
    if (!sheet) throw new ReferenceError(`there is no sprite named "${name}"`);
    return sheet.original.sprite;
  }

  /** @param {string} name As in Scratch. */
  showVariable(name) {
    this.actor.engine.monitors.setVisible(this.actor, "variable", name, true);
  }

  /** @param {string} name */
  hideVariable(name) {
    this.actor.engine.monitors.setVisible(this.actor, "variable", name, false);
  }

  /** @param {string} name */
  showList(name) {
    this.actor.engine.monitors.setVisible(this.actor, "list", name, true);
  }

  /** @param {string} name */
  hideList(name) {
    this.actor.engine.monitors.setVisible(this.actor, "list", name, false);
  }
}

/**
 * Marks `vars` or `lists` in which something may hold a number at one time and text at another, as
 * Scratch allows. It only tells an editor not to mind, and gives back the same object.
 * @template T
 * @param {T} table
 * @returns {Record<keyof T, T[keyof T] extends unknown[] ? any[] : any>}
 */
export function anyValues(table) {
  return /** @type {any} */ (table);
}
