// What a sprite shares with its clones: its class, scripts, costumes and sounds.
import { wrap } from "../values.js";
import { Actor } from "./actor.js";
import { Fields } from "./fields.js";

/** @import { TargetData } from "../project.js" */
/** @import { Value } from "../values.js" */
/** @import { Engine } from "./engine.js" */

export class Sheet {
  vars = new Fields("vars");
  lists = new Fields("lists");

  /**
   * @param {Engine} engine
   * @param {number} index 0 for the stage.
   * @param {TargetData} data
   */
  constructor(engine, index, data) {
    this.engine = engine;
    this.index = index;
    // With no prototype, so that a variable named "constructor" finds nothing that is not its own.
    const [vars, lists] = [data.vars, data.lists].map((it) =>
      Object.assign(Object.create(null), it),
    );
    /** @type {TargetData} */
    this.data = { ...data, vars, lists };
    this.name = data.name ?? data.class.name;
    this.scripts = data.class.scripts;
    this.costumes = data.costumes;
    this.sounds = data.sounds ?? [];
    this.costumeIndexes = new Map(this.costumes.map(({ name }, position) => [name, position]));
    /** @type {Actor} */
    this.original = new Actor(this, index, 0);
  }

  /**
   * The index of the costume that a name or a number means, not yet wrapped round.
   * @param {Value} choice
   * @param {number} current
   * @param {"costume" | "backdrop"} noun
   * @returns {number | undefined}
   */
  findCostume(choice, current, noun) {
    if (typeof choice === "number") return choice - 1;
    const text = String(choice);
    const named = this.costumeIndexes.get(text);
    if (named !== undefined) return named;
    if (text === `next ${noun}`) return current + 1;
    if (text === `previous ${noun}`) return current - 1;
    if (text === "random backdrop" && noun === "backdrop" && this.costumes.length > 1) {
      const other = Math.floor(this.engine.draw() * (this.costumes.length - 1));
      return other < current ? other : other + 1;
    }
    return Number.isNaN(+choice) || text.trim() === "" ? undefined : +choice - 1;
  }

  /** By name, or else by number. @param {Value} choice */
  findSound(choice) {
    const { sounds } = this;
    const named = sounds.find(({ name }) => name === choice);
    return named ?? sounds[wrap(parseInt(String(choice), 10) - 1, 0, sounds.length)];
  }
}
