// Lines and images that wait to be drawn. Adding one only writes numbers.
import { IMAGE_WITH_EFFECTS, LINE, PEN_LAYER, PLAIN_IMAGE, ROW } from "./shaders.js";

/** @import { Actor } from "../../engine/actor.js" */
/** @import { Picture } from "../pictures.js" */

/**
 * Quads that one call can draw.
 * @typedef {object} Run
 * @property {string[]} shader
 * @property {number} start An index into the list's numbers.
 * @property {Picture} [picture] With none, an image shows the pen layer.
 * @property {number} [zoom] The power of two at which to rasterise a vector picture.
 * @property {boolean} [isExact] Whether that gives one texel for each pixel.
 */

/**
 * @typedef {Pick<Actor, "x" | "y" | "size" | "stretchX" | "stretchY" | "drawnDirection"
 *   | "isMirrored" | "effects">} Pose
 */

export const LINE_NUMBERS = 8;
export const IMAGE_NUMBERS = 16;
export const ROW_NUMBERS = ROW * 4;
export const ROWS = 256;

export class DrawList {
  numbers = new Float32Array(ROWS * ROW_NUMBERS);
  length = 0;
  /** @type {Run[]} */
  runs = [];
  /** @type {Run | undefined} */
  #last;

  get isFull() {
    return this.length > ROWS * ROW_NUMBERS - IMAGE_NUMBERS;
  }

  clear() {
    this.length = this.runs.length = 0;
    this.#last = undefined;
  }

  /** @type {import("../../host.js").PenHost["line"]} */
  line(x0, y0, x1, y1, diameter, rgb, alpha) {
    const { numbers, length: start } = this;
    if (this.#last?.shader !== LINE) this.runs.push((this.#last = { shader: LINE, start }));
    numbers[start] = x0;
    numbers[start + 1] = y0;
    numbers[start + 2] = x1 - x0;
    numbers[start + 3] = y1 - y0;
    numbers[start + 4] = diameter;
    numbers[start + 5] = rgb;
    numbers[start + 6] = alpha;
    this.length += LINE_NUMBERS;
  }

  /**
   * @param {Pose} actor
   * @param {Picture} picture Of its costume.
   */
  actor(actor, picture) {
    const { effects, drawnDirection } = actor;
    const [color, fisheye, whirl, pixelate, mosaic, brightness, ghost] = effects;
    const { width, height, centerX, centerY } = picture;
    const across = (actor.size / 100) * (actor.stretchX / 100) * (actor.isMirrored ? -1 : 1);
    const down = (actor.size / 100) * (actor.stretchY / 100);
    const scale = Math.max(Math.abs(across), Math.abs(down));
    if (ghost === 100 || !(Math.abs(width * height * across * down) > 0)) return;

    const isBent = !!(fisheye || whirl || pixelate || mosaic);
    const shader = isBent || color || brightness ? IMAGE_WITH_EFFECTS : PLAIN_IMAGE;
    const zoom = picture.isVector ? 2 ** Math.ceil(Math.log2(scale) - 0.01) : 1;
    const isExact =
      !isBent && zoom === down && zoom === Math.abs(across) && drawnDirection % 90 === 0;
    const { numbers, length: start } = this;
    const last = this.#last;
    const isAlike = last?.picture === picture && last.shader === shader;
    if (!(isAlike && last.zoom === zoom && last.isExact === isExact)) {
      this.runs.push((this.#last = { shader, start, picture, zoom, isExact }));
    }

    // Where one unit to the right in the picture, and one unit down, lead on the stage.
    const angle = ((90 - drawnDirection) * Math.PI) / 180;
    const downX = down * Math.sin(angle);
    const downY = -down * Math.cos(angle);
    const rightX = across * Math.cos(angle);
    const rightY = across * Math.sin(angle);
    numbers[start] = Math.round(actor.x) - rightX * centerX - downX * centerY;
    numbers[start + 1] = Math.round(actor.y) - rightY * centerX - downY * centerY;
    numbers[start + 2] = width;
    numbers[start + 3] = height;
    numbers[start + 4] = rightX * width;
    numbers[start + 5] = rightY * width;
    numbers[start + 6] = downX * height;
    numbers[start + 7] = downY * height;
    numbers[start + 8] = fisheye;
    numbers[start + 9] = whirl;
    numbers[start + 10] = pixelate;
    numbers[start + 11] = mosaic;
    numbers[start + 12] = color && (color % 200 || 200);
    numbers[start + 13] = brightness;
    numbers[start + 14] = ghost;
    // Only so that two lists with equal numbers look the same.
    numbers[start + 15] = picture.id;
    this.length += IMAGE_NUMBERS;
  }

  /**
   * @param {import("./device.js").Size} stage
   * @param {boolean} isSharpened Whether the pen has a fine picture beside the exact one.
   */
  penLayer({ width, height }, isSharpened) {
    const start = this.length;
    this.runs.push((this.#last = { shader: isSharpened ? PEN_LAYER : PLAIN_IMAGE, start }));
    this.numbers.fill(0, start, (this.length += IMAGE_NUMBERS));
    this.numbers.set([-width / 2, -height / 2, width, height, width, 0, 0, height], start);
  }
}
