// The monitors that show a variable, a list or a reporter on the stage.

/** @import { MonitorData } from "../project.js" */
/** @import { Sprite } from "../sprite.js" */
/** @import { Value } from "../values.js" */
/** @import { Actor } from "./actor.js" */
/** @import { Engine } from "./engine.js" */

/** @typedef {MonitorData & { visible: boolean }} Monitor */

/** By the label that Scratch gives each. @type {Record<string, (sprite: Sprite) => Value>} */
const REPORTERS = {
  "x position": (sprite) => sprite.x,
  "y position": (sprite) => sprite.y,
  direction: (sprite) => sprite.direction,
  size: (sprite) => sprite.size,
  "costume number": (sprite) => sprite.costumeNumber,
  "costume name": (sprite) => sprite.costumeName,
  "backdrop number": (sprite) => sprite.backdropNumber,
  "backdrop name": (sprite) => sprite.backdropName,
  volume: (sprite) => sprite.volume,
  tempo: (sprite) => sprite.tempo,
  answer: (sprite) => sprite.answer,
  loudness: (sprite) => sprite.loudness,
  timer: (sprite) => sprite.timer,
  username: (sprite) => sprite.username,
  online: (sprite) => sprite.online,
  "days since 2000": (sprite) => sprite.daysSince2000,
};

export class Monitors {
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    /** @type {Monitor[]} */
    this.all = (engine.project.monitors ?? []).map((data) => ({ visible: true, ...data }));
  }

  get isAnyVisible() {
    return this.all.some((monitor) => monitor.visible);
  }

  /** The original sprite, or the stage, that a monitor belongs to. @param {Monitor} monitor */
  ownerOf({ sprite }) {
    const { sprites, stage } = this.#engine;
    return (sprite !== undefined && sprites.get(sprite)?.original) || stage;
  }

  /**
   * @param {Monitor} monitor
   * @returns {Value | Value[]}
   */
  read(monitor) {
    const { kind, name } = monitor;
    const owner = this.ownerOf(monitor);
    if (kind !== "reporter") return this.#engine.names.find(owner, kind, name)?.read() ?? "";
    if (Object.hasOwn(REPORTERS, name)) return REPORTERS[name](owner.sprite);
    return owner.sprite.current(name.replaceAll(" ", ""));
  }

  /**
   * @param {Actor} actor
   * @param {"variable" | "list"} kind
   * @param {string} name
   * @param {boolean} visible
   */
  setVisible(actor, kind, name, visible) {
    const owner = this.#engine.names.find(actor, kind, name)?.owner;
    if (!owner) return;
    const sprite = owner.isStage ? undefined : owner.name;
    const monitor = this.all.find((m) => m.name === name && m.kind === kind && m.sprite === sprite);
    if (monitor) monitor.visible = visible;
    else if (visible) this.all.push({ kind, name, sprite, visible });
  }
}
