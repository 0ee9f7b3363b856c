// Hats whose scripts a library starts.
import { running } from "../engine/thread.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Body, Script, Self } from "../hats.js" */

/** @typedef {Script & { opcode?: string, matches?: (this: Self) => unknown }} LibraryScript */

let scriptsMade = 0;

/**
 * @param {string} opcode
 * @param {(this: Self) => unknown} matches Asked at the moment of the event.
 * @param {Body} body
 * @returns {LibraryScript}
 */
export function whenStartedBy(opcode, matches, body) {
  // An event of its own, since `matches` may pick one of a sprite's scripts and not another.
  return {
    event: `library ${++scriptsMade}`,
    label: opcode,
    restarts: true,
    body,
    opcode,
    matches,
  };
}

/**
 * @param {Engine} engine
 * @param {string} opcode
 * @param {Actor} [only]
 */
export function startHats(engine, opcode, only) {
  const outer = running.engine;
  running.engine = engine;
  try {
    for (const actor of only ? [only] : engine.layers().reverse()) {
      if (actor.isDeleted) continue;
      for (const script of /** @type {LibraryScript[]} */ (actor.sheet.scripts)) {
        if (script.opcode !== opcode || !script.matches?.call(actor.sprite)) continue;
        engine.events.fire(script.event, actor);
      }
    }
  } finally {
    running.engine = outer;
  }
}
