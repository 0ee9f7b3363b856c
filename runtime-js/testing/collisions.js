// What touches what. A sprite often touches another and jumps away within one frame, so the pairs
// that a test asks about are looked at after every change, and not only between frames.

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */

/**
 * What a sprite may touch. `id` is a sheet's index, or a colour.
 * @typedef {{ kind: "sprite" | "color" | "edge" | "mouse-pointer", id: number }} Target
 */
/** @typedef {{ sheet: number, target: Target }} Pair */

/**
 * Asks the stage something and leaves no mark on it. What a query learns of an outline would
 * otherwise change later fencing, and with it the game.
 * @template Answer
 * @param {Engine} engine
 * @param {() => Answer} query
 */
export function onlyLooking({ core }, query) {
  core.stage_save();
  const answer = query();
  core.stage_restore();
  return answer;
}

/**
 * @param {Actor} actor
 * @param {Target} target
 */
export function isTouching(actor, target) {
  return onlyLooking(actor.engine, () => touches(actor, target));
}

/**
 * @param {Actor} actor
 * @param {Target} target
 */
function touches({ core, slot, engine, visible, isDeleted }, { kind, id }) {
  if (!visible || isDeleted) return false;
  if (kind === "sprite") return !!core.touching_sheet(slot, id);
  if (kind === "color") return !!core.touching_color(slot, id);
  if (kind === "edge") return !!core.touching_edge(slot);
  return !!core.touching_point(slot, engine.input.pointerX, engine.input.pointerY);
}

export class Collisions {
  /** For each pair, the actors that have touched its target in this frame. @type {Set<Actor>[]} */
  #touched;
  #engine;
  #pairs;

  /**
   * @param {Engine} engine
   * @param {Pair[]} pairs
   */
  constructor(engine, pairs) {
    this.#engine = engine;
    this.#pairs = [...pairs];
    this.#touched = pairs.map(() => new Set());
  }

  /** Call it when a frame's input has arrived, before its scripts run. */
  beginFrame() {
    for (const actors of this.#touched) actors.clear();
    this.look();
  }

  /** @param {Actor} [changed] By default every pair is looked at. */
  look(changed) {
    if (this.#pairs.length === 0) return;
    /** @type {[Actor, number][]} */
    const open = [];
    this.#pairs.forEach(({ sheet, target }, index) => {
      const movesTarget =
        !changed || (target.kind === "sprite" && target.id === changed.sheet.index);
      for (const actor of movesTarget ? this.#engine.actors : [changed]) {
        const mayTouch = actor.sheet.index === sheet && actor.visible && !actor.isDeleted;
        if (mayTouch && !this.#touched[index].has(actor)) open.push([actor, index]);
      }
    });
    if (open.length === 0) return;
    onlyLooking(this.#engine, () => {
      for (const [actor, index] of open) {
        if (touches(actor, this.#pairs[index].target)) this.#touched[index].add(actor);
      }
    });
  }

  /**
   * Nothing if the pair is not being watched.
   * @param {Actor} actor
   * @param {Target} target
   */
  hasTouched(actor, { kind, id }) {
    const index = this.#pairs.findIndex(({ sheet, target }) => {
      return sheet === actor.sheet.index && target.kind === kind && target.id === id;
    });
    return index < 0 ? undefined : this.#touched[index].has(actor);
  }
}
