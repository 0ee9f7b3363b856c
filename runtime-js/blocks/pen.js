import { toColor } from "../engine/color.js";
import { clamp, toNumber } from "../values.js";
import { DataBlocks } from "./data.js";

/** @import { Value } from "../values.js" */

export class PenBlocks extends DataBlocks {
  eraseAll() {
    this.actor.engine.canvas?.clear();
  }

  stamp() {
    this.actor.engine.canvas?.stamp(this.actor);
  }

  penDown() {
    const { actor } = this;
    actor.pen.isDown = true;
    actor.engine.canvas?.line(actor, actor.x, actor.y);
  }

  penUp() {
    this.actor.pen.isDown = false;
  }

  /** @param {Value} color As "#rrggbb", or a number 0xAARRGGBB. */
  setPenColor(color) {
    this.actor.pen.setColor(toColor(color));
  }

  /**
   * @param {Value} parameter "color", "saturation", "brightness" or "transparency".
   * @param {Value} amount From 0 to 100.
   */
  setPen(parameter, amount) {
    this.actor.pen.setParameter(parameter, toNumber(amount));
  }

  /**
   * @param {Value} parameter
   * @param {Value} amount
   */
  changePen(parameter, amount) {
    const { pen } = this.actor;
    pen.setParameter(parameter, toNumber(amount) + pen.parameter(parameter));
  }

  /** @param {Value} size */
  setPenSize(size) {
    const { pen, engine } = this.actor;
    const wanted = toNumber(size);
    pen.size = engine.settings.miscLimits ? clamp(wanted, 1, 1200) : Math.max(wanted, 0);
  }

  /** @param {Value} amount */
  changePenSize(amount) {
    this.setPenSize(this.actor.pen.size + toNumber(amount));
  }

  /** Scratch 2's block. @param {Value} hue From 0 to 200. */
  setPenHue(hue) {
    const { pen } = this.actor;
    pen.setParameter("color", toNumber(hue) / 2);
    pen.setParameter("transparency", 0);
    pen.setShade(pen.shade);
  }

  /** Scratch 2's block. @param {Value} amount */
  changePenHue(amount) {
    const { pen } = this.actor;
    pen.setParameter("color", toNumber(amount) / 2 + pen.parameter("color"));
    pen.setShade(pen.shade);
  }

  /** Scratch 2's block. @param {Value} shade From 0 to 100. */
  setPenShade(shade) {
    const turn = toNumber(shade) % 200;
    this.actor.pen.setShade(turn < 0 ? turn + 200 : turn);
  }

  /** Scratch 2's block. @param {Value} amount */
  changePenShade(amount) {
    this.setPenShade(this.actor.pen.shade + toNumber(amount));
  }
}
