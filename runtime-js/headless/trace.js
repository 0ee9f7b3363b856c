// Writes down what has changed in each frame. docs/testing.md describes the format.
import { EFFECTS } from "../engine/actor.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { VariableData } from "../project.js" */
/** @import { Value } from "../values.js" */

/**
 * Values that read the same are the same, whatever their types.
 * @param {unknown} a
 * @param {unknown} b
 */
function same(a, b) {
  return a === b || String(a) === String(b);
}

/**
 * @param {Value[]} a
 * @param {Value[]} b
 */
function sameItems(a, b) {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) {
    if (a[index] !== b[index] && !same(a[index], b[index])) return false;
  }
  return true;
}

/**
 * Each key by its name in Scratch. Of two with one name, the later stands.
 * @param {object} table
 * @param {Record<string, VariableData>} data
 */
export function keysByName(table, data = {}) {
  return new Map(Object.keys(table).map((key) => [data[key]?.name ?? key, key]));
}

/** What the trace has last said of one actor. */
class Known {
  /** @type {Record<string, unknown>} */
  #fields = {};
  /** @type {number[] | undefined} */
  #effects;
  /** @type {unknown[]} */
  #vars = [];
  /** @type {Value[][]} */
  #lists = [];
  /** @type {Record<string, any> | undefined} */
  #changes;

  /** @param {Actor} actor */
  constructor(actor) {
    const { sprite, sheet } = actor;
    this.actor = actor;
    this.identity = { name: actor.name, clone: actor.clone || undefined };
    this.varKeys = [...keysByName(sprite.vars, sheet.data.vars)];
    this.listKeys = [...keysByName(sprite.lists, sheet.data.lists)];
  }

  /** Catches up with the actor, and gives what has changed, if anything has. @param {number} layer */
  update(layer) {
    const { actor } = this;
    this.#changes = undefined;
    if (!actor.isStage) {
      this.#field("x", actor.x, String);
      this.#field("y", actor.y, String);
      this.#field("direction", actor.direction, String);
      this.#field("size", actor.size, String);
      this.#field("visible", actor.visible, Boolean);
      this.#field("layer", layer, Number);
      this.#field("bubble", actor.bubble.text, String);
    }
    this.#field("costume", actor.sheet.costumes[actor.costume]?.name, String);
    this.#updateEffects();
    this.#field("volume", actor.volume, String);
    this.#updateData();
    return this.#changes;
  }

  #changed() {
    return (this.#changes ??= { ...this.identity });
  }

  /**
   * @param {string} name
   * @param {unknown} value
   * @param {(value: unknown) => unknown} show
   */
  #field(name, value, show) {
    if (same(this.#fields[name], value) && name in this.#fields) return;
    this.#fields[name] = value;
    this.#changed()[name] = show(value);
  }

  #updateEffects() {
    const { effects } = this.actor;
    if (this.#effects && sameItems(this.#effects, effects)) return;
    this.#effects = effects.slice();
    const inUse = EFFECTS.flatMap((name, at) => (effects[at] ? [[name, `${effects[at]}`]] : []));
    this.#changed().effects = Object.fromEntries(inUse);
  }

  #updateData() {
    const { vars, lists } = this.actor.sprite;
    // The tables have no prototype, so that `__proto__` is a name like any other.
    this.varKeys.forEach(([name, key], index) => {
      if (index < this.#vars.length && same(this.#vars[index], vars[key])) return;
      this.#vars[index] = vars[key];
      (this.#changed().vars ??= Object.create(null))[name] = String(vars[key]);
    });
    this.listKeys.forEach(([name, key], index) => {
      if (index < this.#lists.length && sameItems(this.#lists[index], lists[key])) return;
      this.#lists[index] = lists[key].slice();
      (this.#changed().lists ??= Object.create(null))[name] = lists[key].map(String);
    });
  }
}

export class Tracer {
  /** @type {Map<Actor, Known>} */
  #known = new Map();
  /** @type {[string, string][]} */
  #said = [];

  /** For the host's `onSay`. @param {Actor} actor @param {string} text */
  hear(actor, text) {
    this.#said.push([actor.name, text]);
  }

  /**
   * The line for a frame that has just ended, or nothing if the frame changed nothing.
   * @param {Engine} engine
   * @param {number} frame
   */
  line(engine, frame) {
    const targets = [];
    for (const [layer, actor] of engine.layers().entries()) {
      let known = this.#known.get(actor);
      if (!known) this.#known.set(actor, (known = new Known(actor)));
      const changes = known.update(layer);
      if (changes) targets.push(changes);
    }
    for (const { actor, identity } of this.#known.values()) {
      if (!actor.isDeleted) continue;
      targets.push({ ...identity, deleted: true });
      this.#known.delete(actor);
    }
    const said = this.#said.length > 0 ? this.#said.splice(0) : undefined;
    return said || targets.length > 0 ? JSON.stringify({ frame, targets, said }) : undefined;
  }
}
