// Lets a playthrough see what happens to sprites in the middle of a frame. The engine's methods are
// wrapped here, and only when a test is loaded, so that an ordinary run pays nothing for it.
import { Actor } from "../engine/actor.js";

/** @import { Engine } from "../engine/engine.js" */

/**
 * For each engine, what to call after a script has moved an actor from a point, or has changed its
 * outline there.
 * @type {WeakMap<Engine, (actor: Actor, fromX: number, fromY: number) => void>}
 */
export const changeListeners = new WeakMap();

const CHANGES = /** @type {const} */ ([
  "moveTo",
  "setDirection",
  "setSize",
  "setCostume",
  "setVisible",
]);

for (const name of CHANGES) {
  const change = /** @type {Function} */ (Actor.prototype[name]);
  /** @this {Actor} @param {unknown} first @param {unknown} [second] */
  Actor.prototype[name] = function (first, second) {
    const { x, y } = this;
    change.call(this, first, second);
    changeListeners.get(this.engine)?.(this, x, y);
  };
}
