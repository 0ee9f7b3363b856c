// TurboWarp's Comment Blocks, which explain a script and change nothing.

/** @import { Value } from "sb3-transpile/runtime" */

/** @param {{ COMMENT: Value }} inputs */
export function comment({ COMMENT: _text }) {}

/** @param {{ SUBSTACK: () => Generator }} inputs */
export function* commentAround({ SUBSTACK }) {
  yield* SUBSTACK();
}

/** @param {{ INPUT: Value }} inputs */
export function commented({ INPUT }) {
  return INPUT;
}

/** @param {{ INPUT: boolean }} inputs */
export function commentedCondition({ INPUT }) {
  return INPUT;
}

/** Nothing starts a script under this hat. @param {{ COMMENT: Value }} inputs */
export function commentHat({ COMMENT: _text }) {
  return false;
}

export const blocks = {
  lmscomments_commentHat: { run: commentHat, inputs: { COMMENT: "any" }, hat: "event" },
  lmscomments_commentCommand: { run: comment, inputs: { COMMENT: "any" } },
  lmscomments_commentC: { run: commentAround, inputs: { COMMENT: "any", SUBSTACK: "stack" } },
  lmscomments_commentReporter: {
    run: commented,
    inputs: { INPUT: "any", COMMENT: "any" },
    returns: "any",
  },
  lmscomments_commentBoolean: {
    run: commentedCondition,
    inputs: { INPUT: "boolean", COMMENT: "any" },
    returns: "boolean",
  },
};
