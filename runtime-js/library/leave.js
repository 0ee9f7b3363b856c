// `stop this script` within a library's C block has to pass through the library's own function.

/** @import { Steps } from "../engine/thread.js" */

/** Thrown by the body of a C block to end the script, or the custom block, that it stands in. */
export class Leave {
  /** @param {unknown} [value] What a custom reporter returns. */
  constructor(value) {
    this.value = value;
  }
}

/**
 * Runs a C block, and gives the `Leave` if its body threw one.
 * @param {Steps<unknown>} steps
 * @returns {Steps<Leave | undefined>}
 */
export function* untilLeft(steps) {
  try {
    yield* steps;
    return undefined;
  } catch (error) {
    if (error instanceof Leave) return error;
    throw error;
  }
}
