// The classes that a project extends. Their methods are in blocks/, one file for each palette.
import { ControlBlocks } from "./blocks/control.js";
import { DataBlocks } from "./blocks/data.js";
import { LooksBlocks } from "./blocks/looks.js";
import { MotionBlocks } from "./blocks/motion.js";
import { SensingBlocks } from "./blocks/sensing.js";
import { leftOut, parts } from "./parts.js";

/** @import { MusicBlocks } from "./blocks/music.js" */
/** @import { PenBlocks } from "./blocks/pen.js" */
/** @import { SoundBlocks } from "./blocks/sound.js" */
/** @import { Actor } from "./engine/actor.js" */
/** @import { Script } from "./hats.js" */

/**
 * @typedef {ControlBlocks & SensingBlocks & MotionBlocks & LooksBlocks & PenBlocks & MusicBlocks
 *   & SoundBlocks} AllBlocks
 * @typedef {{ new (actor: Actor): AllBlocks, scripts: Script[] }} AllBlocksClass
 */

export class Sprite extends /** @type {AllBlocksClass} */ (DataBlocks) {}

/** The editor offers the stage fewer blocks, but Scratch lets it run any, so it has them all. */
export class StageBase extends Sprite {}

// The stage's tables are not there yet when its constructor starts, and so are looked up at each use.
for (const [name, table] of Object.entries({ globals: "vars", globalLists: "lists" })) {
  Object.defineProperty(StageBase.prototype, name, {
    get() {
      return this[table];
    },
    // Code that is older than these names may have a property of its own that is called so.
    set(value) {
      Object.defineProperty(this, name, { value, writable: true, enumerable: true });
    },
  });
}

const linked = Object.values(parts).flatMap((part) =>
  part && "blocks" in part ? part.blocks : [],
);
for (const palette of [ControlBlocks, SensingBlocks, MotionBlocks, LooksBlocks, ...linked]) {
  const members = Object.getOwnPropertyDescriptors(palette.prototype);
  Reflect.deleteProperty(members, "constructor");
  Object.defineProperties(Sprite.prototype, members);
}

for (const name of leftOut) {
  const refuse = () => {
    throw new Error(`this project was built without \`${name}\`: run \`transpile refresh\``);
  };
  Object.defineProperty(Sprite.prototype, name, { get: refuse, set: refuse, configurable: true });
}
