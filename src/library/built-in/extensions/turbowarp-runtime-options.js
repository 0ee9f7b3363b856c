// TurboWarp's Runtime Options: the settings, read and changed while a project runs.

/** @import { Sprite } from "sb3-transpile/runtime" */

/** The option that is changing, for the hat. */
const CHANGING = "changing option";
/** These two change nothing here, and are only remembered. */
const WITHOUT_EFFECT = ["interpolation", "high quality pen"];
/** A frame rate of 0 follows the screen. */
const SCREEN_RATE = 60;

/** @param {Sprite} sprite @param {string} option */
function announce({ host }, option) {
  host.projectState.set(CHANGING, option);
  host.scripts.startIdleHats("runtimeoptions_whenChange");
}

/**
 * @param {Sprite} sprite
 * @param {string} option
 * @param {Parameters<Sprite["host"]["options"]["change"]>[0]} changes
 */
function change(sprite, option, changes) {
  if (sprite.host.options.change(changes)) announce(sprite, option);
}

/** @param {Sprite} sprite @param {string} option */
export function optionChanged(sprite, option) {
  return sprite.host.projectState.get(CHANGING) === option;
}

/** @param {Sprite} sprite @param {string} option */
export function isEnabled(sprite, option) {
  const { host } = sprite;
  const { turbo, fencing, miscLimits } = host.options.current;
  if (option === "turbo mode") return turbo;
  if (option === "remove fencing") return !fencing;
  if (option === "remove misc limits") return !miscLimits;
  return WITHOUT_EFFECT.includes(option) && !!host.projectState.get(option);
}

/** @param {Sprite} sprite @param {string} option @param {boolean} isOn */
export function setEnabled(sprite, option, isOn) {
  if (option === "turbo mode") change(sprite, option, { turbo: isOn });
  else if (option === "remove fencing") change(sprite, option, { fencing: !isOn });
  else if (option === "remove misc limits") change(sprite, option, { miscLimits: !isOn });
  else if (WITHOUT_EFFECT.includes(option)) {
    sprite.host.projectState.set(option, isOn);
    announce(sprite, option);
  }
}

/** @param {Sprite} sprite */
export function frameRate(sprite) {
  return sprite.host.options.current.frameRate;
}

/** @param {Sprite} sprite @param {number} rate */
export function setFrameRate(sprite, rate) {
  change(sprite, "framerate", { frameRate: rate || SCREEN_RATE });
}

/** @param {Sprite} sprite */
export function cloneLimit(sprite) {
  return sprite.host.options.current.cloneLimit;
}

/** @param {Sprite} sprite @param {number} limit */
export function setCloneLimit(sprite, limit) {
  change(sprite, "clone limit", { cloneLimit: limit });
}

/** @param {Sprite} sprite @param {string} side */
export function stageSize(sprite, side) {
  return side === "width" || side === "height" ? sprite.host.options.current[side] : 0;
}

/** @param {Sprite} sprite @param {number} width @param {number} height */
export function setStageSize(sprite, width, height) {
  change(sprite, "stage size", { width, height });
}

/** @param {Sprite} sprite @param {string} name */
export function setUsername(sprite, name) {
  sprite.host.options.setUsername(name);
  announce(sprite, "username");
}

/** @param {Sprite} sprite */
export function clickGreenFlag(sprite) {
  sprite.host.scripts.greenFlag();
}

export const blocks = {
  runtimeoptions_whenChange: { run: optionChanged, inputs: { WHAT: "string" }, hat: "event" },
  runtimeoptions_getEnabled: { run: isEnabled, inputs: { thing: "string" }, returns: "boolean" },
  runtimeoptions_setEnabled: { run: setEnabled, inputs: { thing: "string", enabled: "boolean" } },
  runtimeoptions_getFramerate: { run: frameRate, returns: "number" },
  runtimeoptions_setFramerate: { run: setFrameRate, inputs: { fps: "number" } },
  runtimeoptions_getCloneLimit: { run: cloneLimit, returns: "number" },
  runtimeoptions_setCloneLimit: { run: setCloneLimit, inputs: { limit: "number" } },
  runtimeoptions_getDimension: {
    run: stageSize,
    inputs: { dimension: "string" },
    returns: "number",
  },
  runtimeoptions_setDimensions: {
    run: setStageSize,
    inputs: { width: "number", height: "number" },
  },
  runtimeoptions_setUsername: { run: setUsername, inputs: { username: "string" } },
  runtimeoptions_greenFlag: clickGreenFlag,
};
