// Draws the stage on a canvas, and is the engine's pen.
import { Device } from "./device.js";
import { DrawList } from "./draw-list.js";

/** @import { Actor } from "../../engine/actor.js" */
/** @import { PenHost } from "../../host.js" */
/** @import { Costume } from "../../project.js" */
/** @import { Picture } from "../pictures.js" */
/** @import { Size, Surface } from "./device.js" */

/** @implements {PenHost} */
export class Renderer {
  /** @type {Map<Costume, Picture>} */
  pictures = new Map();
  #scene = new DrawList();
  /** The numbers of the scene that the canvas shows. @type {Float32Array | undefined} */
  #shown;
  /** Kept since the last erase, so that they can be drawn again, sharp, at another size. */
  #strokes = new DrawList();
  /** How much of that list is on the pen layer. */
  #drawn = 0;
  /** Whether the pen layer has strokes that the list had no room to keep. */
  #hasForgotten = false;
  #isErased = false;
  /** @type {Surface | undefined} */
  #penLayer;
  /** @type {Surface} */
  #screen;
  #gl;
  #stage;
  #device;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {Size} stage
   */
  constructor(canvas, stage) {
    const gl = canvas.getContext("webgl2", {
      alpha: false,
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    });
    if (!gl) throw new Error("This browser has no WebGL 2, or it is switched off.");
    this.#gl = gl;
    this.#stage = stage;
    this.#device = new Device(gl, stage);
    this.#screen = { width: canvas.width, height: canvas.height, buffer: null };
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#device = new Device(gl, stage);
      this.#penLayer = this.#shown = undefined;
      this.#hasForgotten = false;
    });
  }

  /**
   * @param {number} width In the screen's pixels.
   * @param {number} height
   */
  resize(width, height) {
    if (width === this.#screen.width && height === this.#screen.height) return;
    Object.assign(this.#gl.canvas, { width, height });
    this.#screen = { width, height, buffer: null };
    this.#shown = undefined;
  }

  /** @type {PenHost["line"]} */
  line(x0, y0, x1, y1, diameter, rgb, alpha) {
    if (this.#strokes.isFull) this.#makeRoom();
    this.#strokes.line(x0, y0, x1, y1, diameter, rgb, alpha);
  }

  /** @param {Actor} actor */
  stamp(actor) {
    if (this.#strokes.isFull) this.#makeRoom();
    this.#add(this.#strokes, actor);
  }

  clear() {
    this.#isErased ||= this.#drawn > 0 || this.#hasForgotten;
    this.#strokes.clear();
    this.#drawn = 0;
    this.#hasForgotten = false;
  }

  #makeRoom() {
    this.#updatePenLayer();
    this.#strokes.clear();
    this.#drawn = 0;
    this.#hasForgotten = true;
  }

  /**
   * @param {DrawList} list
   * @param {Actor} actor
   */
  #add(list, actor) {
    const picture = this.pictures.get(actor.sheet.costumes[actor.costume]);
    if (picture) list.actor(actor, picture);
  }

  #updatePenLayer() {
    const screen = this.#screen;
    const forgotten = this.#hasForgotten;
    let layer = this.#penLayer;
    // What cannot be drawn again is never shrunk.
    if (!layer || (forgotten ? layer.width < screen.width : layer.width !== screen.width)) {
      layer = this.#penLayer = this.#device.replaceSurface(screen, layer, forgotten);
      if (!forgotten) this.#drawn = 0;
    }
    if (this.#isErased) this.#device.clear(layer, 0);
    if (this.#isErased || this.#drawn < this.#strokes.length) this.#shown = undefined;
    this.#device.draw(layer, this.#strokes, this.#drawn);
    this.#drawn = this.#strokes.length;
    this.#isErased = false;
  }

  /** Leaves the GPU alone if nothing has changed. @param {Actor[]} layers From back to front. */
  draw(layers) {
    const scene = this.#scene;
    const hasInk = this.#strokes.length > 0 || this.#hasForgotten;
    if (hasInk) this.#updatePenLayer();
    scene.clear();
    for (const actor of layers) {
      if (actor.visible && !scene.isFull) this.#add(scene, actor);
      if (actor.isStage && hasInk) scene.penLayer(this.#stage.width, this.#stage.height);
    }
    const { numbers, length } = scene;
    if (this.#shown?.length === length && this.#shown.every((n, i) => n === numbers[i])) return;
    this.#shown = numbers.slice(0, length);
    this.#device.clear(this.#screen, 1);
    this.#device.draw(this.#screen, scene, 0, this.#penLayer);
  }

  destroy() {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
