// The page's side of `host.looks`: the widths of texts, and the pointer's look.
import { clamp } from "../values.js";

/** @import { CursorImage } from "../library/looks.js" */
/** @import { Renderer } from "./gl/renderer.js" */
/** @import { View } from "./ui/view.js" */

/** Browsers ignore a larger cursor. */
const LARGEST_CURSOR = 128;

export class Screen {
  #canvas = document.createElement("canvas");
  #context = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d"));
  /** A project may set the same cursor in every frame. */
  #cursor = "";
  #view;
  #renderer;

  /**
   * @param {View} view
   * @param {Renderer} renderer
   */
  constructor(view, renderer) {
    this.#view = view;
    this.#renderer = renderer;
  }

  /**
   * @param {string} text
   * @param {string} font
   */
  measureText(text, font) {
    this.#context.font = font;
    return this.#context.measureText(text).width;
  }

  /**
   * @param {string} name
   * @param {CursorImage} [image]
   */
  setCursor(name, image) {
    const actor = image?.sprite.actor;
    const picture = actor && this.#renderer.pictures.get(actor.sheet.costumes[actor.costume]);
    const cursor = [name, picture?.id, image?.width, image?.height, image?.x, image?.y].join();
    if (cursor === this.#cursor) return;
    this.#cursor = cursor;
    const { style } = this.#view.find(".stage");
    // Anything but a word could name a file.
    style.cursor = "";
    style.cursor = /^[a-z-]+$/i.test(name) ? name : "";
    if (!image || !picture?.image) return;
    const { width, height } = picture;
    const fit = (/** @type {number} */ most, /** @type {number} */ side) =>
      Math.min(most, LARGEST_CURSOR) / side;
    const scale = Math.min(1, fit(image.width, width), fit(image.height, height));
    const canvas = this.#canvas;
    canvas.width = Math.max(1, Math.round(width * scale));
    canvas.height = Math.max(1, Math.round(height * scale));
    this.#context.drawImage(picture.image, 0, 0, canvas.width, canvas.height);
    const x = Math.round(clamp(image.x, 0, 1) * (canvas.width - 1));
    const y = Math.round(clamp(image.y, 0, 1) * (canvas.height - 1));
    style.cursor = `url("${canvas.toDataURL()}") ${x} ${y}, ${style.cursor || "auto"}`;
  }
}
