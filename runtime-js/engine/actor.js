// The state of the stage, a sprite or a clone. It is kept apart from the project's own classes, so
// that no custom block can hide a part of it, and so that the runtime sees one shape of object.
import { clamp, wrap } from "../values.js";
import { FRACTION, shareGlobals } from "./fields.js";
import { Pen } from "./pen.js";

/** @import { Picture } from "../player/pictures.js" */
/** @import { RotationStyle } from "../project.js" */
/** @import { Sprite } from "../sprite.js" */
/** @import { Sheet } from "./sheet.js" */

/** In the order of `Actor.effects`. */
export const EFFECTS = ["color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost"];
const WHIRL = EFFECTS.indexOf("whirl");
const BRIGHTNESS = EFFECTS.indexOf("brightness");
const GHOST = EFFECTS.indexOf("ghost");

export class Actor {
  x = FRACTION;
  y = FRACTION;
  direction = FRACTION;
  size = FRACTION;
  /** In percent of the width and the height that the size gives. Only libraries change these. */
  stretchX = 100;
  stretchY = 100;
  /** What a library has put in place of the costume. @type {Picture | null} */
  drawing = null;
  visible = true;
  draggable = false;
  /** @type {RotationStyle} */
  rotationStyle = "all around";
  /** An index into the sheet's costumes. */
  costume = 0;
  effects = EFFECTS.map(() => 0);
  /** A new object for each `say` or `think`. A hidden sprite keeps its bubble, unseen. */
  bubble = { kind: "say", text: "" };
  isBubbleOpen = false;
  /** Calls off each timed bubble, by its thread's slot. @type {Map<number, () => void> | null} */
  bubbleAlarms = null;
  volume = 100;
  pitch = 0;
  pan = 0;
  instrument = 1;
  pen = new Pen();
  isDragged = false;
  isDeleted = false;
  /** It is 0 until it is asked for. */
  hashCode = 0;

  /**
   * @param {Sheet} sheet
   * @param {number} slot By which the core knows it.
   * @param {number} clone Counts the clones of all sprites from 1. It is 0 for an original.
   */
  constructor(sheet, slot, clone) {
    this.x = this.y = 0;
    this.direction = 90;
    this.size = 100;
    this.sheet = sheet;
    this.slot = slot;
    this.clone = clone;
    this.engine = sheet.engine;
    this.core = sheet.engine.core;
    this.name = sheet.name;
    this.isStage = sheet.index === 0;
    /** The instance of the project's class. @type {Sprite} */
    this.sprite = new sheet.data.class(this);
    sheet.vars.prepare(this.sprite);
    sheet.lists.prepare(this.sprite);
    if (this.isStage) shareGlobals(this.sprite);
  }

  /** Puts an original on the stage as it was saved, in front of all. */
  enter() {
    const { core, slot, sheet } = this;
    const { x = 0, y = 0, direction = 90, size = 100, volume = 100, costume } = sheet.data;
    const { visible = true, draggable = false, rotationStyle = "all around" } = sheet.data;
    Object.assign(this, { x, y, direction, size, volume, visible, draggable, rotationStyle });
    core.body_create(slot, sheet.index);
    core.body_place(slot, x, y);
    core.body_show(slot, visible);
    this.setCostume(costume === undefined ? 0 : (sheet.costumeIndexes.get(costume) ?? 0));
    this.#orient();
  }

  /** Makes a new clone like its parent. @param {Actor} parent */
  copy(parent) {
    this.x = parent.x;
    this.y = parent.y;
    this.direction = parent.direction;
    this.size = parent.size;
    this.stretchX = parent.stretchX;
    this.stretchY = parent.stretchY;
    this.visible = parent.visible;
    this.draggable = parent.draggable;
    this.rotationStyle = parent.rotationStyle;
    this.costume = parent.costume;
    this.effects = parent.effects.slice();
    // Scratch takes these from the original, even for a clone of a clone.
    const { original } = this.sheet;
    this.pitch = original.pitch;
    this.pan = original.pan;
    this.instrument = original.instrument;
    this.pen.copy(original.pen);

    const { vars, lists } = parent.sprite;
    for (const key of Object.keys(vars)) this.sprite.vars[key] = vars[key];
    for (const key of Object.keys(lists)) this.sprite.lists[key] = lists[key].slice();
    this.core.body_clone(this.slot, parent.slot);
    this.#changed();
  }

  exit() {
    this.isDeleted = true;
    this.bubbleAlarms?.forEach((cancel) => cancel());
    this.setBubble("say", "");
    this.#changed();
  }

  /** A change that can be seen ends the frame. */
  #changed() {
    if (!this.visible) return;
    this.engine.redraw = true;
    // Scratch moves the bubble along, and what it learns of the outline then sharpens fencing.
    if (this.isBubbleOpen) this.core.bubble_bounds(this.slot);
  }

  /**
   * A script's move, which keeps part of the sprite on the stage and draws if the pen is down.
   * @param {number} x
   * @param {number} y
   */
  moveTo(x, y) {
    if (this.isStage || this.isDragged) return;
    const fromX = this.x;
    const fromY = this.y;
    this.dragTo(x, y);
    if (this.pen.isDown) this.engine.canvas?.line(this, fromX, fromY);
  }

  /**
   * The pointer's move, which draws nothing.
   * @param {number} x
   * @param {number} y
   */
  dragTo(x, y) {
    this.x = x;
    this.y = y;
    if (this.core.body_go(this.slot, x, y)) this.#takeFencedPlace();
    this.#changed();
  }

  #takeFencedPlace() {
    this.x = this.core.result(0);
    this.y = this.core.result(1);
  }

  /** @param {boolean} isDragged */
  setDragged(isDragged) {
    this.isDragged = isDragged;
    this.core.body_drag(this.slot, isDragged);
    if (isDragged) this.shiftLayer(Infinity);
  }

  /** @param {number} degrees */
  setDirection(degrees) {
    if (this.isStage || !Number.isFinite(degrees)) return;
    this.direction = wrap(degrees, -179, 360);
    this.#orient();
  }

  /** @param {string} style */
  setRotationStyle(style) {
    if (style === "all around" || style === "left-right" || style === "don't rotate") {
      this.rotationStyle = style;
    }
    this.#orient();
  }

  /** @param {number} percent */
  setSize(percent) {
    if (this.isStage) return;
    this.size = this.core.body_limit_size(this.slot, percent);
    this.#orient();
  }

  get drawnDirection() {
    return this.rotationStyle === "all around" ? this.direction : 90;
  }

  get isMirrored() {
    return this.rotationStyle === "left-right" && this.direction < 0;
  }

  #orient() {
    const width = this.size * (this.stretchX / 100);
    const height = this.size * (this.stretchY / 100);
    this.core.body_orient(this.slot, this.drawnDirection, this.isMirrored ? -width : width, height);
    this.#changed();
  }

  /** @param {number} index It is rounded, and wrapped round. */
  setCostume(index) {
    const whole = Number.isFinite(index) ? Math.round(index) : 0;
    const count = this.sheet.costumes.length;
    this.costume = clamp(wrap(whole, 0, count), 0, count - 1) | 0;
    this.drawing = null;
    this.core.body_costume(this.slot, this.costume);
    this.#changed();
  }

  /** @param {boolean} visible */
  setVisible(visible) {
    if (!this.isStage) {
      this.visible = visible;
      this.core.body_show(this.slot, visible);
      this.#changed();
    }
    this.#showBubble();
  }

  /**
   * @param {number} effect An index into EFFECTS.
   * @param {number} amount
   */
  setEffect(effect, amount) {
    if (effect === GHOST) amount = clamp(amount, 0, 100);
    if (effect === BRIGHTNESS) amount = clamp(amount, -100, 100);
    this.effects[effect] = amount;
    this.core.body_effect(this.slot, effect, amount);
    this.#changed();
  }

  clearEffects() {
    for (let effect = 0; effect < EFFECTS.length; effect++) {
      // Clearing a distortion forgets the hull even if it was not set, so one is always cleared.
      if (this.effects[effect] !== 0 || effect === WHIRL)
        this.core.body_effect(this.slot, effect, 0);
      this.effects[effect] = 0;
    }
    this.#changed();
  }

  /** @param {number} count Towards the front. It may be negative or infinite. */
  shiftLayer(count) {
    if (this.isStage) return;
    if (count === Infinity) this.core.layer_front(this.slot);
    else if (count === -Infinity) this.core.layer_back(this.slot);
    else this.core.layer_shift(this.slot, count);
    this.core.target_shift(this.slot, count);
  }

  /**
   * @param {"say" | "think"} kind
   * @param {string} text
   */
  setBubble(kind, text) {
    this.bubble = { kind, text: text.slice(0, 330) };
    if (text !== "") this.engine.host.onSay?.(this, this.bubble.text);
    this.#showBubble();
  }

  #showBubble() {
    const isOpen = this.visible && this.bubble.text !== "";
    if (!isOpen && !this.isBubbleOpen) return;
    this.isBubbleOpen = isOpen;
    this.engine.redraw = true;
    if (isOpen) {
      this.core.bubble_open(this.slot);
      this.core.bubble_bounds(this.slot);
    } else {
      this.core.bubble_close(this.slot);
    }
  }
}
