// The shape of a built project's project.js, and the defaults for what it leaves out.

/** @import { Sprite } from "./sprite.js" */

/**
 * @typedef {object} Project
 * @property {number} [format] The version of this shape: 1.
 * @property {string} [hash] Of the saved project, in hexadecimal. It is a replay's default seed.
 * @property {string} [storageKey] Names what the project stores in a browser. By default its hash.
 * @property {string[]} [keys] Those that its code names. `transpile refresh` keeps this up to date.
 * @property {string[]} [touchKeys] The keys to show on a touch screen instead, or `[]` for none.
 * @property {boolean} [paint] Whether it needs core-paint.wasm, which knows the stage's colours.
 * @property {Partial<Settings>} [settings]
 * @property {TargetData} stage
 * @property {TargetData[]} sprites
 * @property {MonitorData[]} [monitors]
 * @property {string[]} [messages] Present if the project computes what it broadcasts. Scratch then
 *   sends only a message that it knows in lower case: one that a hat receives, or one listed here.
 * @property {Font[]} [fonts] Those that a library draws text with.
 * @property {Record<string, Record<string, string | number | boolean>>} [extensions] What was saved
 *   for each extension.
 * @property {import("./library/natives.js").Library[]} [libraries] A later one hides an earlier.
 */

/**
 * @typedef {object} TargetData The stage or a sprite, as it was saved.
 * @property {typeof Sprite} class
 * @property {string} [name]
 * @property {Costume[]} costumes
 * @property {Sound[]} [sounds]
 * @property {string} [costume] The one that it wears. By default the first.
 * @property {Record<string, VariableData>} [vars] By the key in the class's `vars`.
 * @property {Record<string, VariableData>} [lists] By the key in the class's `lists`.
 * @property {number} [volume]
 * @property {number} [tempo]
 * @property {number} [x]
 * @property {number} [y]
 * @property {number} [direction]
 * @property {number} [size]
 * @property {boolean} [visible]
 * @property {boolean} [draggable]
 * @property {RotationStyle} [rotationStyle]
 * @property {number} [layer] From 1 at the back. By default its place among the sprites.
 */

/** @typedef {"all around" | "left-right" | "don't rotate"} RotationStyle */

/**
 * @typedef {object} VariableData
 * @property {string} [name] Its name in Scratch, if that is not its key.
 * @property {string} [type] What the code counts on it, or its items, to hold: some of "integer",
 *   "finite", "number", "boolean", "empty" and "text", joined by " | ". By default anything.
 * @property {boolean} [cloud]
 */

/**
 * @typedef {object} Costume
 * @property {string} name
 * @property {string} file Relative to project.js.
 * @property {[number, number]} [center] In the image's pixels. By default its middle.
 * @property {number} [resolution] The image's pixels for each stage unit. By default 1.
 */

/**
 * @typedef {object} Font
 * @property {string} family
 * @property {string} file Relative to project.js.
 */

/**
 * @typedef {object} Sound
 * @property {string} name
 * @property {string} [file] Relative to project.js. A sound with none is silent.
 * @property {number} [samples] Leave this and `rate` out, and `transpile refresh` measures the file.
 * @property {number} [rate] Samples a second. A replay takes the length from these two.
 */

/**
 * @typedef {object} MonitorData
 * @property {"variable" | "list" | "reporter"} kind
 * @property {string} name A name in Scratch, or one of the reporters in engine/monitors.js.
 * @property {string} [sprite]
 * @property {"normal" | "large" | "slider"} [mode]
 * @property {boolean} [visible] By default true.
 * @property {number} [x] From the stage's top left corner. Without it, the player finds a place.
 * @property {number} [y]
 * @property {number} [width]
 * @property {number} [height]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 */

/** @typedef {typeof SCRATCH_SETTINGS} Settings */

export const SCRATCH_SETTINGS = {
  /** Whether the project was made for TurboWarp, and was compiled to allow for that. */
  turboWarp: false,
  /** Whether it needs TurboWarp's keys even in a replay with Scratch's settings. */
  turboWarpKeys: false,
  turbo: false,
  frameRate: 30,
  cloneLimit: 300,
  fencing: true,
  miscLimits: true,
  width: 480,
  height: 360,
};
