// Finds where a person would put the pointer on a sprite, and drags the sprite from there.

/** @import { Actor } from "../engine/actor.js" */

/** @typedef {{ x: number, y: number }} Point */

/** How many points across and down a sprite are tried, at first and if those all miss it. */
const GRIDS = [9, 49];

/**
 * A point at which a click reaches the actor, as near to its middle as possible. There is none if
 * the actor is hidden, covered or off the stage.
 * @param {Actor} actor
 * @returns {Point | undefined}
 */
export function pointOn({ core, slot, isStage, engine }) {
  const [right, top] = [engine.settings.width / 2 - 1, engine.settings.height / 2 - 1];
  // What a query learns of an outline changes later fencing, and this search must only look.
  core.stage_save();
  core.body_bounds(slot);
  const [x0, x1, y0, y1] = [-right, right, -top, top].map((limit, side) => {
    if (isStage) return limit;
    return (limit < 0 ? Math.max : Math.min)(limit, core.result(side));
  });
  let found;
  for (const count of GRIDS) {
    found ??= gridFromMiddle(count)
      .map(([across, up]) => ({ x: x0 + across * (x1 - x0), y: y0 + up * (y1 - y0) }))
      .find(({ x, y }) => Math.abs(x) <= right && Math.abs(y) <= top && core.pick(x, y) === slot);
  }
  core.stage_restore();
  return found;
}

/** Points within a unit square, the nearest to its middle first. @param {number} count */
function gridFromMiddle(count) {
  const shares = Array.from({ length: count }, (_, index) => (index + 0.5) / count);
  /** @param {number[]} point */
  const distance = ([x, y]) => (x - 0.5) ** 2 + (y - 0.5) ** 2;
  return shares.flatMap((x) => shares.map((y) => [x, y])).sort((a, b) => distance(a) - distance(b));
}

/**
 * Presses on an actor, moves the pointer so that the actor would be at `to`, and lets go. Take one
 * step of the generator with each frame's events. As in the player, only a draggable sprite follows
 * by itself; any other is left to its scripts.
 * @param {Actor} actor
 * @param {Point} grip From `pointOn`.
 * @param {Point} to
 * @returns {Generator<void, void>}
 */
export function* drag(actor, grip, to) {
  const { input } = actor.engine;
  const [x, y] = [to.x + grip.x - actor.x, to.y + grip.y - actor.y];
  input.setPointer(grip.x, grip.y, true);
  yield;
  input.setPointer(x, y);
  const isCarried = actor.draggable && !actor.isDeleted;
  if (isCarried) {
    actor.setDragged(true);
    actor.dragTo(to.x, to.y);
  }
  yield;
  input.setPointer(x, y, false, isCarried);
  if (isCarried && !actor.isDeleted) actor.setDragged(false);
}

/** How many frames `drag` takes. */
export const DRAG_FRAMES = 3;
