// What the pen has drawn. Projects fill areas with lines or dots side by side, and count on how
// those blend at one pixel for each stage unit, so the pen always draws that picture. A larger
// screen gets a finer one too, which the shader PEN_LAYER uses only to sharpen the edges.
import { DrawList } from "./draw-list.js";
import { LONGEST_SIDE } from "./textures.js";

/** @import { Device, Size, Surface } from "./device.js" */

export class PenLayer {
  /** Scratch's own picture. @type {Surface | undefined} */
  exact;
  /** A whole number of times as large. @type {Surface | undefined} */
  fine;
  /** Kept since the last erase, so that they can be drawn again at another size. */
  strokes = new DrawList();
  /** How much of that list is on the surfaces. */
  #drawn = 0;
  /** Whether the surfaces have strokes that the list had no room to keep. */
  #hasForgotten = false;
  #isErased = false;
  #stage;

  /** @param {Size} stage */
  constructor(stage) {
    this.#stage = stage;
  }

  get hasInk() {
    return this.strokes.length > 0 || this.#hasForgotten;
  }

  erase() {
    this.#isErased ||= this.#drawn > 0 || this.#hasForgotten;
    this.strokes.clear();
    this.#drawn = 0;
    this.#hasForgotten = false;
  }

  /** Empties the list of strokes, which `update` has drawn. */
  forget() {
    this.strokes.clear();
    this.#drawn = 0;
    this.#hasForgotten = true;
  }

  /** For when the browser has taken the WebGL context away. */
  loseSurfaces() {
    this.exact = this.fine = undefined;
    this.#drawn = 0;
    this.#hasForgotten = false;
  }

  /**
   * Draws the strokes that wait, and gives whether the picture has changed.
   * @param {Device} device
   * @param {Size} screen
   */
  update(device, screen) {
    const { width, height } = this.#stage;
    const { strokes } = this;
    const forgotten = this.#hasForgotten;
    const exact = (this.exact ??= device.createSurface(this.#stage));
    const most = Math.floor(LONGEST_SIDE / Math.max(width, height));
    const times = Math.min(Math.ceil(screen.width / width), most);
    const old = this.fine ?? exact;
    let drawnFinely = this.#drawn;
    // What cannot be drawn again is stretched, and never shrunk.
    if (forgotten ? old.width < times * width : old.width !== times * width) {
      const size = { width: times * width, height: times * height };
      this.fine = times > 1 ? device.createSurface(size, forgotten ? old : undefined) : undefined;
      if (old !== exact) device.deleteSurface(old);
      if (!forgotten) drawnFinely = 0;
    }

    const hasChanged = this.#isErased || drawnFinely < strokes.length;
    if (this.#isErased) device.clear(exact, 0);
    device.draw(exact, strokes, this.#drawn);
    if (this.fine) {
      if (this.#isErased) device.clear(this.fine, 0);
      device.draw(this.fine, strokes, drawnFinely);
    }
    this.#drawn = strokes.length;
    this.#isErased = false;
    return hasChanged;
  }
}
