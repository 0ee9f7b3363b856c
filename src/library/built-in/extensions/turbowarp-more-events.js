// TurboWarp's More Events: more hats, and messages that carry data or go to one sprite.

/** @import { Sprite, Value } from "sb3-transpile/runtime" */

const ASKED_EACH_FRAME = [
  "forever",
  "whileTrueFalse",
  "whenValueChanged",
  "everyDuration",
  "whileKeyPressed",
];
const FRAMES = "frames since the start";
const DATA = "received data";

/** @param {Sprite} stage */
export function setup(stage) {
  const { host } = stage;
  const { projectState, scripts } = host;
  for (const hat of ASKED_EACH_FRAME) scripts.askEachFrame(`lmsMoreEvents_${hat}`);
  projectState.set(FRAMES, 0);
  host.onFrame(() => projectState.set(FRAMES, projectState.get(FRAMES) + 1));
  host.onStop((cause) => {
    projectState.set(FRAMES, 0);
    if (cause === "stop sign") host.startHats("lmsMoreEvents_whenStopClicked");
  });
}

export function stopClicked() {
  return true;
}

export function everyFrame() {
  return true;
}

/** A built project is never saved. */
export function saving() {
  return false;
}

/** @param {{ CONDITION: boolean, STATE: string }} inputs */
export function conditionIs({ CONDITION, STATE }) {
  return CONDITION === (STATE === "true");
}

/** @param {Sprite} sprite @param {Value} value */
export function valueChanged(sprite, value) {
  const { hatState } = sprite.host.scripts;
  const before = hatState.get("value");
  hatState.set("value", String(value));
  // TurboWarp takes an empty value for none yet, so a change from it starts nothing.
  return !!before && before !== String(value);
}

/** @param {Sprite} sprite @param {number} frames */
export function everyFewFrames(sprite, frames) {
  return (sprite.host.projectState.get(FRAMES) + 1) % Math.max(Math.round(frames), 0) === 0;
}

/** @param {Sprite} sprite @param {string} key */
export function keyHeld(sprite, key) {
  return sprite.keyPressed(key.toLowerCase());
}

/** @param {Sprite} sprite @param {string} key @param {string} action "hit" or "released". */
export function keyIs(sprite, key, action) {
  return keyHeld(sprite, key) !== (action === "released");
}

/**
 * Gives how many scripts it started.
 * @param {Sprite} sprite
 * @param {string} message
 * @param {string | undefined} target
 * @param {Value} data
 */
function send(sprite, message, target, data) {
  const to = target === "_myself_" ? sprite.spriteName : target;
  return sprite.host.scripts.send(message, { to, state: [[DATA, data]] });
}

/** @param {Sprite} sprite @param {string} message @param {string} target */
export function broadcastTo(sprite, message, target) {
  send(sprite, message, target, "");
}

/** @param {Sprite} sprite @param {string} message @param {string} target */
export function* broadcastToAndWait(sprite, message, target) {
  yield* sprite.host.scripts.waitFor(send(sprite, message, target, ""));
}

/** @param {Sprite} sprite @param {string} message @param {Value} data */
export function broadcastData(sprite, message, data) {
  send(sprite, message, undefined, data);
}

/** @param {Sprite} sprite @param {string} message @param {Value} data */
export function* broadcastDataAndWait(sprite, message, data) {
  yield* sprite.host.scripts.waitFor(send(sprite, message, undefined, data));
}

/** @param {Sprite} sprite @param {string} message @param {string} target @param {Value} data */
export function broadcastDataTo(sprite, message, target, data) {
  send(sprite, message, target, data);
}

/** @param {Sprite} sprite @param {string} message @param {string} target @param {Value} data */
export function* broadcastDataToAndWait(sprite, message, target, data) {
  yield* sprite.host.scripts.waitFor(send(sprite, message, target, data));
}

/** @param {Sprite} sprite @returns {Value} */
export function receivedData(sprite) {
  return sprite.host.scriptState.get(DATA) ?? "";
}

export const blocks = {
  lmsMoreEvents_whenStopClicked: { run: stopClicked, hat: "event" },
  lmsMoreEvents_forever: { run: everyFrame, hat: "event" },
  lmsMoreEvents_beforeSave: { run: saving, hat: "event" },
  lmsMoreEvents_afterSave: { run: saving, hat: "event" },
  lmsMoreEvents_whenTrueFalse: {
    run: conditionIs,
    inputs: { CONDITION: "boolean", STATE: "string" },
    hat: "edge",
  },
  lmsMoreEvents_whileTrueFalse: {
    run: conditionIs,
    inputs: { CONDITION: "boolean", STATE: "string" },
    hat: "event",
  },
  lmsMoreEvents_whenValueChanged: { run: valueChanged, inputs: { INPUT: "any" }, hat: "event" },
  lmsMoreEvents_everyDuration: {
    run: everyFewFrames,
    inputs: { DURATION: "number" },
    hat: "event",
  },
  lmsMoreEvents_whenKeyAction: {
    run: keyIs,
    inputs: { KEY_OPTION: "string", ACTION: "string" },
    hat: "edge",
  },
  lmsMoreEvents_whileKeyPressed: { run: keyHeld, inputs: { KEY_OPTION: "string" }, hat: "event" },
  lmsMoreEvents_broadcastToTarget: {
    run: broadcastTo,
    inputs: { BROADCAST_OPTION: "string", TARGET: "string" },
  },
  lmsMoreEvents_broadcastToTargetAndWait: {
    run: broadcastToAndWait,
    inputs: { BROADCAST_OPTION: "string", TARGET: "string" },
  },
  lmsMoreEvents_broadcastData: {
    run: broadcastData,
    inputs: { BROADCAST_OPTION: "string", DATA: "any" },
  },
  lmsMoreEvents_broadcastDataAndWait: {
    run: broadcastDataAndWait,
    inputs: { BROADCAST_OPTION: "string", DATA: "any" },
  },
  lmsMoreEvents_broadcastDataToTarget: {
    run: broadcastDataTo,
    inputs: { BROADCAST_OPTION: "string", TARGET: "string", DATA: "any" },
  },
  lmsMoreEvents_broadcastDataToTargetAndWait: {
    run: broadcastDataToAndWait,
    inputs: { BROADCAST_OPTION: "string", TARGET: "string", DATA: "any" },
  },
  lmsMoreEvents_receivedData: { run: receivedData, returns: "any" },
};
