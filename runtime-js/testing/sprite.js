// The stage, a sprite or a clone, as a test sees it.
import { EFFECTS } from "../engine/actor.js";
import { toColor } from "../engine/color.js";
import { finite, pointAt } from "./arguments.js";
import { countBlocks } from "./blocks.js";
import { isTouching, onlyLooking } from "./collisions.js";
import { addressesOf, List, Variable } from "./data.js";
import { findOne } from "./finding.js";
import { demand, Mistake, refuseUnknownMembers } from "./problems.js";
import { read } from "./readings.js";
import { session } from "./session.js";
import { LABEL, listed, show } from "./words.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import * as api from "./api.js" */
/** @import { Target } from "./collisions.js" */
/** @import { Playthrough } from "./playthrough.js" */

/** @typedef {{ variables: Variable[], lists: List[] }} Own */

/** Members that the rest of this folder needs, and that a test does not see. */
export const ACTOR_IN = Symbol("actorIn");
export const OWN = Symbol("own");

/** One view for each sprite and clone, so that a test can compare them. @type {Sprite[][]} */
const views = [];

/** @param {Actor} actor */
export function viewOf({ sheet, clone, name }) {
  return ((views[sheet.index] ??= [])[clone] ??= new Sprite(name, sheet.index, clone));
}

/** The sprites in the order of the project, and then the clones, the oldest first. */
export function allSprites() {
  const present = session.play.engine.actors.filter((actor) => !actor.isStage && !actor.isDeleted);
  return present.sort((a, b) => a.clone - b.clone || a.slot - b.slot).map(viewOf);
}

/** @implements {api.Sprite} */
export class Sprite {
  #name;
  #label;
  #sheet;
  #clone;
  /** @type {Own | undefined} */
  #own;

  /**
   * @param {string} name
   * @param {number} sheet
   * @param {number} clone
   */
  constructor(name, sheet, clone) {
    this.#name = name;
    this.#label = sheet === 0 ? "the stage" : `${clone > 0 ? "a clone of " : ""}${show(name)}`;
    this.#sheet = sheet;
    this.#clone = clone;
  }

  /** @param {Playthrough} play */
  [ACTOR_IN](play) {
    const actor = play.actor(this.#sheet, this.#clone);
    if (actor) return actor;
    throw new Mistake(`${show(this)} is from another playthrough, before restart() or in whatIf()`);
  }

  get #actor() {
    return this[ACTOR_IN](session.play);
  }

  /** @returns {Own} */
  get [OWN]() {
    const actorIn = this[ACTOR_IN].bind(this);
    return (this.#own ??= {
      variables: addressesOf(this, actorIn, "variable").map((address) => new Variable(address)),
      lists: addressesOf(this, actorIn, "list").map((address) => new List(address)),
    });
  }

  /**
   * @param {(actor: Actor) => void} change
   * @param {() => string} deed In which "%" stands for the sprite.
   * @param {string} [verb]
   */
  #change(change, deed, verb = "changing") {
    const label = this.#label;
    /** @param {Playthrough} play */
    const apply = (play) => {
      const actor = this[ACTOR_IN](play);
      if (!actor.isDeleted) change(actor);
    };
    session.act(apply, () => deed().replace("%", () => label), `${verb} ${label}`);
  }

  get name() {
    return this.#name;
  }

  get x() {
    return read(this, "the x of %", this.#actor.x);
  }

  set x(x) {
    this.#place({ x: finite(x, "x"), y: this.#actor.y });
  }

  get y() {
    return read(this, "the y of %", this.#actor.y);
  }

  set y(y) {
    this.#place({ x: this.#actor.x, y: finite(y, "y") });
  }

  get position() {
    const { x, y } = this.#actor;
    return read(this, "the position of %", { x, y });
  }

  /** @param {api.Point} place */
  goTo(place) {
    this.#place(pointAt(place));
  }

  /** @param {api.Point} point */
  #place(point) {
    if (this.#sheet === 0) throw new Mistake("the stage cannot be moved");
    this.#change(
      (actor) => actor.dragTo(point.x, point.y),
      () => `put % at ${show(point)}`,
      "moving",
    );
  }

  get dx() {
    return read(this, "the change in the x of %", session.play.changesOf(this.#actor)?.dx ?? 0);
  }

  get dy() {
    return read(this, "the change in the y of %", session.play.changesOf(this.#actor)?.dy ?? 0);
  }

  get direction() {
    return read(this, "the direction of %", this.#actor.direction);
  }

  set direction(degrees) {
    finite(degrees, "a direction");
    this.#change(
      (actor) => actor.setDirection(degrees),
      () => `pointed % in direction ${show(degrees)}`,
    );
  }

  get size() {
    return read(this, "the size of %", this.#actor.size);
  }

  set size(percent) {
    finite(percent, "a size");
    this.#change(
      (actor) => actor.setSize(percent),
      () => `set the size of % to ${show(percent)}`,
    );
  }

  get visible() {
    const { visible, isDeleted } = this.#actor;
    return read(this, ["% was shown", "% was hidden"], visible && !isDeleted);
  }

  set visible(visible) {
    demand(typeof visible === "boolean", "visible is true or false", visible);
    this.#change(
      (actor) => actor.setVisible(visible),
      () => (visible ? "showed %" : "hid %"),
    );
  }

  get costume() {
    const { sheet, costume, isStage } = this.#actor;
    return read(this, isStage ? "the backdrop" : "the costume of %", sheet.costumes[costume].name);
  }

  set costume(name) {
    demand(typeof name === "string", "a costume is named by text", name);
    const names = this.#actor.sheet.costumes.map((costume) => costume.name);
    const index = names.findIndex((own) => own.toLowerCase() === name.toLowerCase());
    if (index < 0) {
      const expected = `${show(this)} to have the costume ${show(name)}`;
      throw session.failure(expected, `it has only ${listed(names.map(show))}`);
    }
    this.#change(
      (actor) => actor.setCostume(index),
      () => `switched % to ${show(names[index])}`,
    );
  }

  get layer() {
    const actor = this.#actor;
    return read(this, "the layer of %", actor.engine.layers().indexOf(actor));
  }

  get volume() {
    return read(this, "the volume of %", this.#actor.volume);
  }

  get effects() {
    const { effects } = this.#actor;
    const entries = EFFECTS.map((name, index) => [name, effects[index]]);
    return /** @type {api.Sprite["effects"]} */ (this.#readLater(entries, "the $ effect of %"));
  }

  get bounds() {
    const { engine, core, slot, isDeleted, x, y } = this.#actor;
    if (!isDeleted) onlyLooking(engine, () => core.body_bounds(slot));
    const entries = ["left", "right", "bottom", "top"].map((side, index) => {
      return [side, isDeleted ? [x, x, y, y][index] : core.result(index)];
    });
    return /** @type {api.Sprite["bounds"]} */ (this.#readLater(entries, "the $ side of %"));
  }

  /**
   * An object whose members count as readings when the test takes them.
   * @param {(string | number)[][]} entries
   * @param {string} what In which "$" stands for the member.
   */
  #readLater(entries, what) {
    const object = {};
    for (const [key, value] of entries) {
      const get = () => read(this, what.replace("$", `${key}`), value);
      Object.defineProperty(object, key, { get, enumerable: true });
    }
    return object;
  }

  get bubble() {
    const { bubble, isBubbleOpen } = this.#actor;
    return read(this, "the bubble of %", isBubbleOpen ? bubble.text : "");
  }

  get said() {
    const own = session.play.journal.said.filter(({ sheet }) => sheet === this.#sheet);
    return read(
      this,
      "what % said",
      own.map(({ text }) => text),
    );
  }

  get isClone() {
    return this.#clone > 0;
  }

  get isDeleted() {
    return read(this, ["% had been deleted", "% was still there"], this.#actor.isDeleted);
  }

  /** @returns {Sprite} */
  get original() {
    return viewOf(session.play.engine.sheets[this.#sheet].original);
  }

  /** @returns {Sprite[]} */
  get clones() {
    const clones = allSprites().filter((other) => other.#sheet === this.#sheet && other.isClone);
    read(this.original, "the number of clones of %", clones.length);
    return clones;
  }

  /**
   * @param {api.VariableQuery} [query]
   * @param {string} [what]
   */
  variable(query, what) {
    return findOne("variable", this[OWN].variables, query, what);
  }

  /**
   * @param {api.Query<api.List>} [query]
   * @param {string} [what]
   */
  list(query, what) {
    return findOne("list", this[OWN].lists, query, what);
  }

  /** @param {api.BlockKind} [what] */
  countBlocks(what) {
    return countBlocks(what, { sheet: this.#sheet, sprite: this.original });
  }

  /** @param {api.Point} place */
  distanceTo(place) {
    const { x, y } = place instanceof Sprite ? place.#actor : pointAt(place);
    const distance = Math.hypot(this.#actor.x - x, this.#actor.y - y);
    return read(this, `the distance from % to ${show(place)}`, distance);
  }

  /** @param {api.Touchable} other */
  touching(other) {
    const { target, label } = this.#target(other);
    const words = [`% was touching ${label}`, `% was not touching ${label}`];
    return read(this, words, isTouching(this.#actor, target));
  }

  /** @param {api.Touchable} other */
  touched(other) {
    const { target, label } = this.#target(other);
    const hasTouched = session.hasTouched(() => this.#actor, target);
    const words = [`% had touched ${label}`, `% had not touched ${label}`];
    return read(this, words, hasTouched || isTouching(this.#actor, target));
  }

  /**
   * @param {unknown} other
   * @returns {{ target: Target, label: string }}
   */
  #target(other) {
    if (other instanceof Sprite) {
      return { target: { kind: "sprite", id: other.#sheet }, label: other.original.#label };
    }
    demand(typeof other === "string", 'a sprite touches a sprite, a colour or "edge"', other);
    if (other === "edge" || other === "mouse-pointer") {
      return { target: { kind: other, id: 0 }, label: `the ${other}` };
    }
    if (!other.startsWith("#")) return this.#target(findOne("sprite", allSprites(), other));
    demand(/^#([\da-f]{3}){1,2}$/i.test(other), 'a colour is written as "#ff0000"', other);
    return { target: { kind: "color", id: toColor(other) }, label: `the colour ${other}` };
  }

  [LABEL]() {
    return this.#label;
  }

  /** @param {string} hint */
  [Symbol.toPrimitive](hint) {
    demand(hint !== "number", "calculate with a sprite's .x, .y and the like", this);
    return this.#name;
  }
}

refuseUnknownMembers(Sprite, "a sprite");
