// TurboWarp's Temporary Variables. A thread variable lasts as long as the script that set it, and a
// runtime variable until the project stops.
import { toNumber } from "sb3-transpile/runtime";

/** @import { Sprite, Value } from "sb3-transpile/runtime" */

const TABLE = "temporary variables";

/**
 * @param {Map<unknown, any>} state A script's or the project's.
 * @returns {Record<string, Value>}
 */
function tableIn(state) {
  if (!state.has(TABLE)) state.set(TABLE, Object.create(null));
  return state.get(TABLE);
}

/** @param {Sprite} stage */
export function setup(stage) {
  stage.host.onStop(() => stage.host.projectState.delete(TABLE));
}

/** @param {Sprite} sprite @param {string} name */
export function threadVariable(sprite, name) {
  return tableIn(sprite.host.scriptState)[name] ?? "";
}

/** @param {Sprite} sprite @param {string} name @param {Value} value */
export function setThreadVariable(sprite, name, value) {
  tableIn(sprite.host.scriptState)[name] = value;
}

/** @param {Sprite} sprite @param {string} name @param {number} amount */
export function changeThreadVariable(sprite, name, amount) {
  const table = tableIn(sprite.host.scriptState);
  table[name] = toNumber(table[name] ?? 0) + amount;
}

/** @param {Sprite} sprite @param {string} name */
export function hasThreadVariable(sprite, name) {
  return name in tableIn(sprite.host.scriptState);
}

/** @param {Sprite} sprite */
export function threadVariableNames(sprite) {
  return Object.keys(tableIn(sprite.host.scriptState)).join();
}

/** @param {Sprite} sprite @param {string} name @param {number} count @param {() => Generator} body */
export function* forThreadVariable(sprite, name, count, body) {
  const table = tableIn(sprite.host.scriptState);
  for (let done = 0; done < count; done++) {
    table[name] = done + 1;
    yield* body();
    yield;
  }
}

/** @param {Sprite} sprite @param {string} name */
export function runtimeVariable(sprite, name) {
  return tableIn(sprite.host.projectState)[name] ?? "";
}

/** @param {Sprite} sprite @param {string} name @param {Value} value */
export function setRuntimeVariable(sprite, name, value) {
  tableIn(sprite.host.projectState)[name] = value;
}

/** @param {Sprite} sprite @param {string} name @param {number} amount */
export function changeRuntimeVariable(sprite, name, amount) {
  const table = tableIn(sprite.host.projectState);
  table[name] = toNumber(table[name] ?? 0) + amount;
}

/** @param {Sprite} sprite @param {string} name */
export function hasRuntimeVariable(sprite, name) {
  return name in tableIn(sprite.host.projectState);
}

/** @param {Sprite} sprite */
export function runtimeVariableNames(sprite) {
  return Object.keys(tableIn(sprite.host.projectState)).join();
}

/** @param {Sprite} sprite @param {string} name */
export function deleteRuntimeVariable(sprite, name) {
  delete tableIn(sprite.host.projectState)[name];
}

/** @param {Sprite} sprite */
export function deleteRuntimeVariables(sprite) {
  sprite.host.projectState.delete(TABLE);
}

export const blocks = {
  lmsTempVars2_getThreadVariable: {
    run: threadVariable,
    inputs: { VAR: "string" },
    returns: "any",
  },
  lmsTempVars2_setThreadVariable: {
    run: setThreadVariable,
    inputs: { VAR: "string", STRING: "any" },
  },
  lmsTempVars2_changeThreadVariable: {
    run: changeThreadVariable,
    inputs: { VAR: "string", NUM: "number" },
  },
  lmsTempVars2_threadVariableExists: {
    run: hasThreadVariable,
    inputs: { VAR: "string" },
    returns: "boolean",
  },
  lmsTempVars2_listThreadVariables: { run: threadVariableNames, returns: "string" },
  lmsTempVars2_forEachThreadVariable: {
    run: forThreadVariable,
    inputs: { VAR: "string", NUM: "number", SUBSTACK: "stack" },
  },
  lmsTempVars2_getRuntimeVariable: {
    run: runtimeVariable,
    inputs: { VAR: "string" },
    returns: "any",
  },
  lmsTempVars2_setRuntimeVariable: {
    run: setRuntimeVariable,
    inputs: { VAR: "string", STRING: "any" },
  },
  lmsTempVars2_changeRuntimeVariable: {
    run: changeRuntimeVariable,
    inputs: { VAR: "string", NUM: "number" },
  },
  lmsTempVars2_runtimeVariableExists: {
    run: hasRuntimeVariable,
    inputs: { VAR: "string" },
    returns: "boolean",
  },
  lmsTempVars2_listRuntimeVariables: { run: runtimeVariableNames, returns: "string" },
  lmsTempVars2_deleteRuntimeVariable: { run: deleteRuntimeVariable, inputs: { VAR: "string" } },
  lmsTempVars2_deleteAllRuntimeVariables: deleteRuntimeVariables,
};
