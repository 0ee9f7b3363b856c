import { toColor } from "../engine/color.js";
import { running, SUSPENDED } from "../engine/thread.js";
import { toNumber } from "../values.js";
import { DataBlocks } from "./data.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Value } from "../values.js" */

const DAY = 24 * 60 * 60 * 1000;
/** The distance to what is not there. */
const FAR = 10_000;

/** @typedef {Map<string, (actor: Actor) => Value>} Attributes */

/** @param {Actor} actor */
const costumeNumber = (actor) => actor.costume + 1;
/** @param {Actor} actor */
const costumeName = (actor) => actor.sheet.costumes[actor.costume].name;

/** @type {Attributes} */
const STAGE_ATTRIBUTES = new Map();
STAGE_ATTRIBUTES.set("backdrop #", costumeNumber)
  .set("background #", costumeNumber)
  .set("backdrop name", costumeName)
  .set("volume", (actor) => actor.volume);

/** @type {Attributes} */
const SPRITE_ATTRIBUTES = new Map();
SPRITE_ATTRIBUTES.set("x position", (actor) => actor.x)
  .set("y position", (actor) => actor.y)
  .set("direction", (actor) => actor.direction)
  .set("costume #", costumeNumber)
  .set("costume name", costumeName)
  .set("size", (actor) => actor.size)
  .set("volume", (actor) => actor.volume);

/** @type {Map<string, (date: Date) => number>} */
const CALENDAR = new Map([
  ["year", (date) => date.getUTCFullYear()],
  ["month", (date) => date.getUTCMonth() + 1],
  ["date", (date) => date.getUTCDate()],
  ["dayofweek", (date) => date.getUTCDay() + 1],
  ["hour", (date) => date.getUTCHours()],
  ["minute", (date) => date.getUTCMinutes()],
  ["second", (date) => date.getUTCSeconds()],
]);

/**
 * Where a sprite is, or the pointer for "_mouse_".
 * @param {Actor} actor
 * @param {Value} name
 * @returns {{ x: number, y: number } | undefined}
 */
export function locate({ engine }, name) {
  if (name === "_mouse_") return { x: engine.input.mouseX, y: engine.input.mouseY };
  return engine.sprites.get(String(name))?.original;
}

/** @param {Actor} actor */
function coreWithColors({ engine }) {
  if (engine.project.paint) return engine.core;
  throw new Error("this project was built without colour sensing: run `transpile refresh`");
}

export class SensingBlocks extends DataBlocks {
  /** @param {Value} sprite Its clones count too. May also be "_edge_" or "_mouse_". */
  touching(sprite) {
    const { core, slot, engine } = this.actor;
    if (sprite === "_edge_") return !!core.touching_edge(slot);
    if (sprite === "_mouse_") {
      return !!core.touching_point(slot, engine.input.pointerX, engine.input.pointerY);
    }
    const sheet = engine.sprites.get(String(sprite));
    return sheet !== undefined && !!core.touching_sheet(slot, sheet.index);
  }

  touchingEdge() {
    return this.touching("_edge_");
  }

  touchingMouse() {
    return this.touching("_mouse_");
  }

  /** @param {Value} color As "#rrggbb" or a number. */
  touchingColor(color) {
    return !!coreWithColors(this.actor).touching_color(this.actor.slot, toColor(color) & 0xffffff);
  }

  /**
   * @param {Value} own
   * @param {Value} other
   */
  colorTouchingColor(own, other) {
    const [a, b] = [toColor(own) & 0xffffff, toColor(other) & 0xffffff];
    return !!coreWithColors(this.actor).color_touching_color(this.actor.slot, a, b);
  }

  /** @param {Value} sprite May also be "_mouse_". */
  distanceTo(sprite) {
    const { actor } = this;
    const place = locate(actor, sprite);
    if (!place || actor.isStage) return FAR;
    const dx = actor.x - place.x;
    const dy = actor.y - place.y;
    return Math.sqrt(dx * dx + dy * dy);
  }

  distanceToMouse() {
    return this.distanceTo("_mouse_");
  }

  /**
   * The `of` block, for a sprite that is only known at run time. What is not there is 0.
   * @param {Value} sprite May also be "_stage_".
   * @param {string} name A variable of that sprite's own, or such as "x position".
   * @returns {Value}
   */
  attributeOf(sprite, name) {
    const { stage, sprites, names } = this.actor.engine;
    const actor = sprite === "_stage_" ? stage : sprites.get(String(sprite))?.original;
    if (!actor) return 0;
    const attribute = (actor.isStage ? STAGE_ATTRIBUTES : SPRITE_ATTRIBUTES).get(name);
    return attribute ? attribute(actor) : (names.findOwn(actor, "variable", name)?.read() ?? 0);
  }

  /**
   * @param {Value} question
   * @returns {Steps<true>}
   */
  *ask(question) {
    this.actor.engine.questions.ask(this.actor, String(question), running.thread.park());
    yield SUSPENDED;
    return true;
  }

  get answer() {
    return this.actor.engine.questions.answer;
  }

  /** @param {Value} key By Scratch's name, such as "space", "left arrow", "a" or "any". */
  keyPressed(key) {
    return this.actor.engine.input.isPressed(key);
  }

  get mouseDown() {
    return this.actor.engine.input.mouseDown;
  }

  /** TurboWarp's block. It is false in a replay that keeps to Scratch's settings. */
  get isTurboWarp() {
    return this.actor.engine.settings.turboWarp;
  }

  /** TurboWarp's block. */
  get lastKeyPressed() {
    return this.actor.engine.input.lastKey;
  }

  /** TurboWarp's block. @param {Value} button 0 is the primary one, 1 the middle, 2 the secondary. */
  mouseButtonDown(button) {
    const { input } = this.actor.engine;
    const number = toNumber(button);
    // A replay says only that the mouse is down, which means the primary button.
    return input.buttons.size > 0 ? input.buttons.has(number) : number === 0 && input.mouseDown;
  }

  get mouseX() {
    return this.actor.engine.input.mouseX;
  }

  get mouseY() {
    return this.actor.engine.input.mouseY;
  }

  get draggable() {
    return this.actor.draggable;
  }

  set draggable(draggable) {
    this.actor.draggable = draggable && !this.actor.isStage;
  }

  /** From 0 to 100, or -1 with no microphone. */
  get loudness() {
    return this.actor.engine.host.loudness?.() ?? -1;
  }

  /** Scratch 2's block. */
  get isLoud() {
    return this.loudness > 10;
  }

  /** In seconds. */
  get timer() {
    return this.actor.engine.clock.timer;
  }

  resetTimer() {
    this.actor.engine.clock.resetTimer();
  }

  /** @param {string} part "year", "month", "date", "dayofweek", "hour", "minute" or "second". */
  current(part) {
    return CALENDAR.get(part.toLowerCase())?.(this.actor.engine.clock.calendar) ?? 0;
  }

  get daysSince2000() {
    return (this.actor.engine.clock.instant - Date.UTC(2000, 0, 1)) / DAY;
  }

  get username() {
    return this.actor.engine.host.username ?? "";
  }

  get online() {
    return this.actor.engine.host.isOnline?.() ?? false;
  }
}
