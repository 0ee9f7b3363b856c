// Starts a project's libraries, and keeps what the engine holds on their behalf.
import { hashSeed, nextHashCode } from "./hash.js";
import { LibraryHost } from "./host.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Sprite } from "../sprite.js" */

/**
 * A module in a built project's libraries/ folder.
 * @typedef {object} Library
 * @property {Record<string, Function>} blocks
 * @property {(stage: Sprite) => void} [setup]
 */

export class Natives {
  /** @type {(() => void)[]} */
  stopListeners = [];
  /** @type {((clone: Sprite, parent: Sprite) => void)[]} */
  cloneListeners = [];
  #engine;
  #lastHashCode;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#lastHashCode = hashSeed(engine.project.hash);
    this.host = new LibraryHost(engine);
  }

  /** Once, when the sprites are in place and before frame 1. */
  setUp() {
    const { project, stage } = this.#engine;
    for (const { setup, blocks } of project.libraries ?? []) {
      try {
        setup?.(stage.sprite);
      } catch (cause) {
        const library = `the library that has the block "${Object.keys(blocks)[0]}"`;
        throw new Error(`\`setup\` of ${library} threw ${String(cause)}`, { cause });
      }
    }
  }

  stopped() {
    for (const listener of this.stopListeners) listener();
  }

  /**
   * @param {Actor} clone
   * @param {Actor} parent
   */
  cloned(clone, parent) {
    for (const listener of this.cloneListeners) listener(clone.sprite, parent.sprite);
  }

  /** Drawn when it is first asked for. @param {Actor} actor */
  hashCode(actor) {
    return (actor.hashCode ||= this.#lastHashCode = nextHashCode(this.#lastHashCode));
  }
}
