// Draws the stage on a canvas, and is the engine's pen.
import { lacks } from "../support.js";
import { Device } from "./device.js";
import { DrawList } from "./draw-list.js";
import { PenLayer } from "./pen-layer.js";

/** @import { Actor } from "../../engine/actor.js" */
/** @import { PenHost } from "../../host.js" */
/** @import { Costume } from "../../project.js" */
/** @import { Picture } from "../pictures.js" */
/** @import { Pose } from "./draw-list.js" */
/** @import { Size, Surface } from "./device.js" */

/** @implements {PenHost} */
export class Renderer {
  /** @type {Map<Costume, Picture>} */
  pictures = new Map();
  /** The camera's picture, which lies over the backdrop. @type {[Pose, Picture] | undefined} */
  video;
  #scene = new DrawList();
  /** The numbers of the scene that the canvas shows. @type {Float32Array | undefined} */
  #shown;
  #pen;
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
    if (!gl) throw new Error(lacks("WebGL 2"));
    this.#gl = gl;
    this.#stage = stage;
    this.#pen = new PenLayer(stage);
    this.#device = new Device(gl, stage);
    this.#screen = { width: canvas.width, height: canvas.height, buffer: null };
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", () => {
      this.#device = new Device(gl, stage);
      this.#shown = undefined;
      this.#pen.loseSurfaces();
    });
  }

  /** For when the stage has been given another size. The pen's strokes are drawn again. */
  followStage() {
    const { exact, fine } = this.#pen;
    for (const surface of [exact, fine]) if (surface) this.#device.deleteSurface(surface);
    this.#pen.loseSurfaces();
    this.#shown = undefined;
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
    const { strokes } = this.#pen;
    if (strokes.isFull) this.#makeRoom();
    strokes.line(x0, y0, x1, y1, diameter, rgb, alpha);
  }

  /** @param {Actor} actor */
  stamp(actor) {
    const { strokes } = this.#pen;
    if (strokes.isFull) this.#makeRoom();
    this.#add(strokes, actor);
  }

  clear() {
    this.#pen.erase();
  }

  #makeRoom() {
    this.#updatePen();
    this.#pen.forget();
  }

  /**
   * @param {DrawList} list
   * @param {Actor} actor
   */
  #add(list, actor) {
    const picture = actor.drawing ?? this.pictures.get(actor.sheet.costumes[actor.costume]);
    if (picture) list.actor(actor, picture);
  }

  #updatePen() {
    if (this.#pen.update(this.#device, this.#screen)) this.#shown = undefined;
  }

  /** Leaves the GPU alone if nothing has changed. @param {Actor[]} layers From back to front. */
  draw(layers) {
    const scene = this.#scene;
    const { hasInk } = this.#pen;
    if (hasInk) this.#updatePen();
    scene.clear();
    for (const actor of layers) {
      if (actor.visible && !scene.isFull) this.#add(scene, actor);
      if (actor.isStage && this.video) scene.actor(...this.video);
      if (actor.isStage && hasInk) scene.penLayer(this.#stage, !!this.#pen.fine);
    }
    const { numbers, length } = scene;
    if (this.#shown?.length === length && this.#shown.every((n, i) => n === numbers[i])) return;
    this.#shown = numbers.slice(0, length);
    this.#device.clear(this.#screen, 1);
    this.#device.draw(this.#screen, scene, 0, this.#pen);
  }

  destroy() {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
