// Variables and lists, as a test sees them.
import { declaredBinding, tableOf } from "../scopes/bindings.js";
import { comparedNumber } from "../values.js";
import { demand, refuseUnknownMembers } from "./problems.js";
import { read } from "./readings.js";
import { session } from "./session.js";
import { LABEL, show } from "./words.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { DataKind } from "../scopes/bindings.js" */
/** @import * as api from "./api.js" */
/** @import { Playthrough } from "./playthrough.js" */

/**
 * Where a variable or a list is, in any playthrough.
 * @typedef {object} Address
 * @property {api.Sprite} owner
 * @property {(play: Playthrough) => Actor} actorIn
 * @property {string} name
 * @property {string} key
 * @property {number} index Its place among the owner's keys.
 */

/** Scratch keeps a typed 5 as text, and nobody who writes a test wants "5" + 1. @param {any} value */
function natural(value) {
  const number = typeof value === "string" ? comparedNumber(value) : NaN;
  return Number.isFinite(number) ? number : value;
}

/** @param {unknown} value */
function isValue(value) {
  return (
    ["string", "boolean"].includes(typeof value) || (typeof value === "number" && value === value)
  );
}

/**
 * @param {Address} address
 * @param {DataKind} kind
 * @param {unknown} value
 */
function write({ actorIn, key, name }, kind, value) {
  session.act(
    (play) => declaredBinding(actorIn(play), kind, key).write(value),
    `set ${show(name)} to ${show(value)}`,
    `setting ${show(name)}`,
  );
}

/**
 * @param {Address} address
 * @param {DataKind} kind
 */
function isShown({ actorIn, name }, kind) {
  const actor = actorIn(session.play);
  const sprite = actor.isStage ? undefined : actor.name;
  return !!actor.engine.monitors?.all.some((monitor) => {
    return (
      monitor.visible && monitor.kind === kind && monitor.name === name && monitor.sprite === sprite
    );
  });
}

/** @implements {api.Variable} */
export class Variable {
  #address;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
  }

  get name() {
    return this.#address.name;
  }

  get owner() {
    return this.#address.owner;
  }

  get value() {
    const { actorIn, key } = this.#address;
    return read(this, "%", natural(actorIn(session.play).sprite.vars[key]));
  }

  set value(value) {
    demand(isValue(value), "a variable holds a number, text or a boolean", value);
    write(this.#address, "variable", value);
  }

  get #tally() {
    const { actorIn, index } = this.#address;
    return session.play.changesOf(actorIn(session.play))?.tallies[index];
  }

  get change() {
    return read(this, "the change in %", this.#tally?.change ?? 0);
  }

  get rises() {
    return read(this, "the number of times that % had risen", this.#tally?.rises ?? 0);
  }

  get drops() {
    return read(this, "the number of times that % had dropped", this.#tally?.drops ?? 0);
  }

  get visible() {
    return read(this, ["% was shown", "% was hidden"], isShown(this.#address, "variable"));
  }

  [LABEL]() {
    return show(this.name);
  }

  /** @param {string} hint */
  [Symbol.toPrimitive](hint) {
    demand(hint === "string", "calculate with a variable's .value", this);
    return this.name;
  }
}

/** @implements {api.List} */
export class List {
  #address;

  /** @param {Address} address */
  constructor(address) {
    this.#address = address;
  }

  get name() {
    return this.#address.name;
  }

  get owner() {
    return this.#address.owner;
  }

  get items() {
    const { actorIn, key } = this.#address;
    return read(this, "%", Array.from(actorIn(session.play).sprite.lists[key], natural));
  }

  set items(items) {
    const isSound = Array.isArray(items) && items.every(isValue);
    demand(isSound, "a list holds an array of numbers, texts and booleans", items);
    write(this.#address, "list", [...items]);
  }

  get visible() {
    return read(this, ["% was shown", "% was hidden"], isShown(this.#address, "list"));
  }

  [LABEL]() {
    return `the list ${show(this.name)}`;
  }
}

refuseUnknownMembers(Variable, "a variable");
refuseUnknownMembers(List, "a list");

/**
 * The addresses of a sprite's own variables, or of its lists.
 * @param {api.Sprite} owner
 * @param {Address["actorIn"]} actorIn
 * @param {DataKind} kind
 * @returns {Address[]}
 */
export function addressesOf(owner, actorIn, kind) {
  const { sprite, sheet } = actorIn(session.play);
  const table = tableOf(kind);
  return Object.keys(sprite[table]).map((key, index) => {
    return { owner, actorIn, key, index, name: sheet.data[table]?.[key]?.name ?? key };
  });
}
