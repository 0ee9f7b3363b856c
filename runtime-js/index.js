// What a project's modules import. docs/output.md describes it.
export { Sprite, StageBase } from "./sprite.js";
export { anyValues } from "./blocks/data.js";
export * from "./hats.js";
export { whenStartedBy } from "./library/hats.js";
export { Leave, untilLeft } from "./library/leave.js";
export { toValue } from "./library/results.js";
export { libraryVariables } from "./library/variables.js";
export * from "./lists.js";
export * from "./operators.js";
export { equals, greaterThan, lessThan, toBoolean, toNumber } from "./values.js";

/** @typedef {import("./values.js").Value} Value */
/** @typedef {import("./project.js").Project} Project */
