// The keyboard and the pointer.
import { clamp } from "../values.js";

/** @import { Value } from "../values.js" */
/** @import { Engine } from "./engine.js" */

export const KEY_NAMES = ["space", "left arrow", "up arrow", "right arrow", "down arrow", "enter"];
export const TURBOWARP_KEY_NAMES = [
  ...KEY_NAMES,
  "backspace",
  "delete",
  "shift",
  "caps lock",
  "scroll lock",
  "control",
  "escape",
  "insert",
  "home",
  "end",
  "page up",
  "page down",
];

/**
 * The key that a block's input means: a name, a key code or the first letter of some text.
 * @param {Value} value
 * @param {string[]} names
 */
function keyFor(value, names) {
  if (typeof value === "number") {
    if (value >= 48 && value <= 90) return String.fromCharCode(value);
    if (value === 32) return "space";
    if (value >= 37 && value <= 40 && Number.isInteger(value)) return KEY_NAMES[value - 36];
  }
  const text = String(value);
  if (names.includes(text)) return text;
  return text[0] === " " ? "space" : text.slice(0, 1).toUpperCase();
}

export class Input {
  /** Within the stage, and rounded as blocks report them. */
  mouseX = 0;
  mouseY = 0;
  mouseDown = false;
  /** The buttons that a page's mouse holds, by the numbers that it gives them. @type {Set<number>} */
  buttons = new Set();
  lastKey = "";
  /** Where the pointer really is. */
  pointerX = 0;
  pointerY = 0;
  /** While there is a set here, it gathers the keys that scripts ask about. @type {Set<string> | undefined} */
  asked;
  /** @type {Set<string>} */
  #keys = new Set();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const hasMore = engine.settings.turboWarp || engine.project.settings?.turboWarpKeys;
    /** The keys that are not one character. */
    this.keyNames = hasMore ? TURBOWARP_KEY_NAMES : KEY_NAMES;
    // Scratch flips the y axis by multiplying, so the middle of the stage is at minus zero.
    this.mouseY = -0;
  }

  /**
   * @param {string} name One of `keyNames` or one character. Any other is ignored.
   * @param {boolean} isDown
   */
  setKey(name, isDown) {
    if (name.length !== 1 && !this.keyNames.includes(name)) return;
    const key = keyFor(name, this.keyNames);
    if (!isDown) {
      this.#keys.delete(key);
      return;
    }
    this.#engine.events.fire(`key ${key.toUpperCase()}`);
    this.#engine.events.fire("key ANY");
    for (const listener of this.#engine.natives.keyListeners) listener(name);
    this.#keys.add(key);
    this.lastKey = name;
  }

  /** The key that a block's input means, as `setKey` takes it, or "any". @param {Value} key */
  nameOf(key) {
    return key === "any" ? key : keyFor(key, this.keyNames).toLowerCase();
  }

  /** @param {Value} key */
  isPressed(key) {
    this.asked?.add(this.nameOf(key));
    return this.#keys.size > 0 && (key === "any" || this.#keys.has(keyFor(key, this.keyNames)));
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
    const parts = this.#engine.isUnlimited ? 1000 : 1;
    const round = (/** @type {number} */ length) => Math.round(length * parts) / parts;
    this.mouseX = round(width * clamp((x + width / 2) / width - 0.5, -0.5, 0.5));
    this.mouseY = round(-height * clamp((height / 2 - y) / height - 0.5, -0.5, 0.5));
    if (isDown === this.mouseDown) return;
    this.mouseDown = isDown;
    const isOnStage = x >= -width / 2 && x < width / 2 && y > -height / 2 && y <= height / 2;
    if (endsDrag || !isOnStage) return;
    const actor = actors[core.pick(x, y)];
    // A press on a draggable sprite may be the start of a drag, so its click is the release.
    if (actor.draggable !== isDown) events.fire("click", actor);
  }
}
