// What a library reaches as `sprite.host.looks`: the ways a sprite can look that no block gives it.
import { clamp } from "../values.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Sprite } from "../sprite.js" */

/**
 * What a sprite shows in place of its costume. Its measures are in stage units, and it collides as
 * a rectangle.
 * @typedef {object} Drawing
 * @property {number} width
 * @property {number} height
 * @property {number} centerX From the left.
 * @property {number} centerY From the top.
 * @property {(context: CanvasRenderingContext2D) => void} paint A page calls it when it has to.
 */

/**
 * @typedef {object} CursorImage
 * @property {Sprite} sprite Its costume is the image.
 * @property {number} width The most pixels.
 * @property {number} height
 * @property {number} x The point that clicks, as shares of the width and the height.
 * @property {number} y
 */

/** Without a page to measure it, a letter is this many ems wide. */
const NARROW = 0.5;
const WIDE = 1;
const LONGEST_SIDE = 2 ** 20;

export class Looks {
  #drawings = 0;
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    engine.natives.cloneListeners.unshift((clone, { actor }) => {
      if (actor.drawing) this.wear(clone, /** @type {Drawing} */ (actor.drawing));
    });
  }

  /** In percent. @param {Sprite} sprite */
  stretchOf({ actor }) {
    return { x: actor.stretchX, y: actor.stretchY };
  }

  /**
   * @param {Sprite} sprite
   * @param {number} x In percent. Below zero it mirrors the costume.
   * @param {number} y
   */
  setStretch({ actor }, x, y) {
    [actor.stretchX, actor.stretchY] = [x || 0, y || 0];
    actor.setDirection(actor.direction);
  }

  /**
   * The drawing stays until the costume is switched.
   * @param {Sprite} sprite
   * @param {Drawing | null} drawing Null brings the costume back.
   */
  wear({ actor }, drawing) {
    if (actor.isDeleted) return;
    actor.setCostume(actor.costume);
    if (!drawing) return;
    const { centerX, centerY, paint } = drawing;
    const [width, height] = [drawing.width, drawing.height].map((side) =>
      clamp(side || 0, 0, LONGEST_SIDE),
    );
    // Costumes have the ids above zero.
    const id = -++this.#drawings;
    const slot = `sprite ${actor.slot}`;
    actor.drawing = {
      width,
      height,
      centerX,
      centerY,
      paint,
      id,
      slot,
      isVector: true,
      resolution: 1,
    };
    actor.core.body_drape(actor.slot, width, height, centerX || 0, centerY || 0);
  }

  /** @param {Sprite} sprite */
  isWearing({ actor }) {
    return !!actor.drawing && !actor.isDeleted;
  }

  /**
   * The width of a line of text, in stage units.
   * @param {string} text
   * @param {string} font As CSS writes it, with the size first: "24px Marker".
   */
  measureText(text, font) {
    const ems = () =>
      [...text].reduce((sum, letter) => sum + (letter < "\u2e80" ? NARROW : WIDE), 0);
    return this.#engine.host.screen?.measureText(text, font) ?? ems() * parseFloat(font);
  }

  /**
   * @param {string} name One of CSS's, such as "pointer" or "none".
   * @param {CursorImage} [image] Shown in its place, where the browser can.
   */
  setCursor(name, image) {
    this.#engine.host.screen?.setCursor(name, image);
  }

  /**
   * The points of the stage that a sprite covers, on a grid.
   * @param {Sprite} sprite
   * @param {number} step A whole number.
   * @returns {[x: number, y: number][]}
   */
  pointsOf({ actor: { core, slot } }, step) {
    const { width, height } = this.#engine.settings;
    core.body_bounds(slot);
    const [left, right, bottom, top] = [width, width, height, height].map((side, index) =>
      Math.round(clamp(core.result(index), -side / 2, side / 2)),
    );
    /** @type {[number, number][]} */
    const points = [];
    for (let y = bottom; y <= top; y += Math.max(1, step)) {
      for (let x = left; x <= right; x += Math.max(1, step)) {
        if (core.touching_point(slot, x, y)) points.push([x, y]);
      }
    }
    return points;
  }
}
