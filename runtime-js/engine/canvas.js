// Sends what the pen draws to those who need it: the host's screen, and colour sensing.

/** @import { Actor } from "./actor.js" */
/** @import { Engine } from "./engine.js" */

export class Canvas {
  #engine;
  #screen;
  #isSensed;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#screen = engine.host.pen;
    this.#isSensed = !!engine.project.paint;
  }

  /**
   * Draws with an actor's pen, from a point to where the actor is.
   * @param {Actor} actor
   * @param {number} fromX
   * @param {number} fromY
   */
  line({ x, y, pen }, fromX, fromY) {
    this.#engine.redraw = true;
    this.#screen?.line(fromX, fromY, x, y, pen.size, pen.rgb, pen.alpha);
    if (this.#isSensed)
      this.#engine.core.pen_line(fromX, fromY, x, y, pen.size, pen.rgb, pen.alpha);
  }

  /** @param {Actor} actor */
  stamp(actor) {
    this.#engine.redraw = true;
    this.#screen?.stamp(actor);
    this.#engine.core.pen_stamp(actor.slot);
  }

  clear() {
    this.#engine.redraw = true;
    this.#screen?.clear();
    if (this.#isSensed) this.#engine.core.pen_clear();
  }
}
