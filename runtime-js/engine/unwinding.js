// Pauses plain twins. Each saves its locals and returns, down to the generator that called the first
// of them. That then enters them again one by one, the innermost first.
import { endlessRecursion, MOST_CALLS, running } from "./thread.js";
import { isLate, LOOK, turns } from "./turns.js";

/** @import { Steps } from "./thread.js" */

/** @typedef {{ twin: Function, locals: unknown[] } | { steps: Steps<unknown> }} Frame */

/** A recursion unwinds at this depth too, so that it never fills the engine's stack. */
export const MOST_NESTED = 250;

/** Those saved so far, the innermost first. @type {Frame[]} */
const saved = [];

export function unwind() {
  return (turns.isUnwinding = true);
}

export function unwindIfLate() {
  if (!isLate(running.engine)) return false;
  // The thread then looks at the clock too, and pauses.
  turns.left = 0;
  return unwind();
}

/**
 * @param {Function} twin
 * @param {unknown[]} locals Where it is, and then its parameters and its variables.
 */
export function save(twin, ...locals) {
  saved.push({ twin, locals });
}

export function restore() {
  const { frame } = turns;
  turns.frame = undefined;
  return frame;
}

/**
 * Runs a generator from a plain twin. If it needs the thread, the plain twins unwind.
 * @param {Steps<unknown>} steps
 */
export function run(steps) {
  const rest = start(steps);
  if (rest) saved.push({ steps: rest });
}

/** The same in warp mode. @param {Steps<unknown>} steps */
export function runInWarp(steps) {
  const { thread } = running;
  const { warp } = thread;
  thread.warp = true;
  try {
    const rest = start(steps);
    if (rest) saved.push({ steps: thread.inWarp(rest) });
  } finally {
    thread.warp = warp;
  }
}

/**
 * Gives the steps that are left, if it could not get to the end.
 * @param {Steps<unknown>} steps
 * @returns {Steps<unknown> | undefined}
 */
function start(steps) {
  for (let step = steps.next(); !step.done; step = steps.next()) {
    const goesOn = step.value === undefined || step.value === LOOK;
    if (goesOn ? --turns.left < 0 && unwindIfLate() : unwind()) return continued(steps, step);
  }
}

/**
 * @param {Steps<unknown>} steps
 * @param {IteratorResult<unknown> | undefined} taken The step that it has to give again.
 * @returns {any}
 */
function continued(steps, taken) {
  const rest = {
    [Symbol.iterator]: () => rest,
    throw: (/** @type {unknown} */ error) => steps.throw(error),
    next(/** @type {unknown} */ sent) {
      const step = taken ?? steps.next(sent);
      taken = undefined;
      return step;
    },
  };
  return rest;
}

/**
 * Runs a plain twin that may have unwound to its end, and gives its result.
 * @param {unknown} sprite
 * @param {unknown} [result] What the call gave.
 * @returns {Steps<unknown>}
 */
export function* finish(sprite, result) {
  /** @type {Frame[]} */
  const stack = [];
  for (;;) {
    turns.isUnwinding = false;
    while (saved.length > 0) stack.push(/** @type {Frame} */ (saved.pop()));
    const frame = stack.pop();
    if (!frame) return result;
    if ("steps" in frame) {
      yield* frame.steps;
      continue;
    }
    if (stack.length >= MOST_CALLS) throw endlessRecursion(frame.twin.name);
    if (turns.left <= 0) yield LOOK;
    turns.frame = frame.locals;
    result = frame.twin.call(sprite, 0);
  }
}
