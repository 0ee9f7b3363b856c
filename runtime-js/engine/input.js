// The keyboard and the pointer.
import { clamp } from "../values.js";

/** @import { Value } from "../values.js" */
/** @import { Engine } from "./engine.js" */

export const KEY_NAMES = ["space", "left arrow", "up arrow", "right arrow", "down arrow", "enter"];

/**
 * The key that a block's input means: a name, a key code or the first letter of some text.
 * @param {Value} value
 */
function keyFor(value) {
  if (typeof value === "number") {
    if (value >= 48 && value <= 90) return String.fromCharCode(value);
    if (value === 32) return "space";
    if (value >= 37 && value <= 40 && Number.isInteger(value)) return KEY_NAMES[value - 36];
  }
  const text = String(value);
  if (KEY_NAMES.includes(text)) return text;
  return text[0] === " " ? "space" : text.slice(0, 1).toUpperCase();
}

export class Input {
  /** Whole numbers within the stage, as blocks report them. */
  mouseX = 0;
  mouseY = 0;
  mouseDown = false;
  /** Those held beside the primary one, by the numbers that a page gives them. @type {Set<number>} */
  otherButtons = new Set();
  lastKey = "";
  /** Where the pointer really is. */
  pointerX = 0;
  pointerY = 0;
  /** @type {Set<string>} */
  #keys = new Set();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    // Scratch flips the y axis by multiplying, so the middle of the stage is at minus zero.
    this.mouseY = -0;
  }

  /**
   * @param {string} name One of KEY_NAMES or one character. Scratch knows no other keys.
   * @param {boolean} isDown
   */
  setKey(name, isDown) {
    if (name.length !== 1 && !KEY_NAMES.includes(name)) return;
    const key = keyFor(name);
    if (!isDown) {
      this.#keys.delete(key);
      return;
    }
    this.#engine.events.fire(`key ${key.toUpperCase()}`);
    this.#engine.events.fire("key ANY");
    this.#keys.add(key);
    this.lastKey = name;
  }

  /** @param {Value} key */
  isPressed(key) {
    return this.#keys.size > 0 && (key === "any" || this.#keys.has(keyFor(key)));
  }

  /**
   * @param {number} x In stage coordinates.
   * @param {number} y
   * @param {boolean} [isDown] By default as it was.
   * @param {boolean} [endsDrag] Letting go of a dragged sprite is no click.
   */
  setPointer(x, y, isDown = this.mouseDown, endsDrag = false) {
    const { core, actors, events, settings } = this.#engine;
    const { width, height } = settings;
    this.pointerX = x;
    this.pointerY = y;
    this.mouseX = Math.round(width * clamp((x + width / 2) / width - 0.5, -0.5, 0.5));
    this.mouseY = Math.round(-height * clamp((height / 2 - y) / height - 0.5, -0.5, 0.5));
    if (isDown === this.mouseDown) return;
    this.mouseDown = isDown;
    const isOnStage = x >= -width / 2 && x < width / 2 && y > -height / 2 && y <= height / 2;
    if (endsDrag || !isOnStage) return;
    const actor = actors[core.pick(x, y)];
    // A press on a draggable sprite may be the start of a drag, so its click is the release.
    if (actor.draggable !== isDown) events.fire("click", actor);
  }
}
