// Runs one script's generator, and the stack of custom blocks that `recurse` hands to it.
import { isLate, LOOK, turns } from "./turns.js";

/** @import { Actor } from "./actor.js" */
/** @import { Engine } from "./engine.js" */
/** @import { Script } from "../hats.js" */

/**
 * Code that may yield: call it with `yield*`.
 * @template [T=void]
 * @typedef {Generator<number | void, T, any>} Steps
 */

// How a turn ends, as in src/runtime/scheduler/passes.rs. A bare `yield` stands for YIELDED.
export const YIELDED = 0;
export const GAVE_UP = 1;
export const SUSPENDED = 2;
export const DONE = 3;
/** Never leaves the thread: it asks for a callee to be entered. */
const CALL = 4;
/** The turn is not over, but the page needs a break. The scheduler never learns of it. */
export const PAUSED = -1;

/** Scratch looks at this many frames under a call. */
const WINDOW = 6;
export const MOST_CALLS = 2_000_000;

/** Thrown to leave a script that has stopped itself, however deep in plain methods it is. */
export const STOPPED = Symbol("the script has stopped");

/** What is running now. Blocks run only within a frame, and so can count on both. */
export const running = {
  engine: /** @type {Engine} */ (/** @type {unknown} */ (null)),
  thread: /** @type {Thread} */ (/** @type {unknown} */ (null)),
};

/** What `yield*` gets in place of the callee: it suspends the caller once, and passes on the end. */
class Handover {
  isDue = false;
  #step = { done: false, value: /** @type {unknown} */ (CALL) };

  [Symbol.iterator]() {
    return this;
  }

  /** @param {unknown} result */
  next(result) {
    const step = this.#step;
    step.done = !this.isDue;
    step.value = this.isDue ? CALL : result;
    this.isDue = false;
    return step;
  }

  /** @param {unknown} error */
  throw(error) {
    throw error;
  }
}

const handover = new Handover();

export class Thread {
  /** Whether it runs without screen refresh. */
  warp = false;
  /** The mode from which the innermost warp block was called. */
  callerWarp = false;
  /** Frees the scopes of a script that was stopped within them. @type {(() => void)[]} */
  held = [];
  /** @type {Steps<unknown> | undefined} */
  #steps;
  /** The calls handed over, the innermost last: who called, what, and at which of Scratch's frames. */
  #callers = /** @type {Steps<unknown>[]} */ ([]);
  #callees = /** @type {Function[]} */ ([]);
  #frames = /** @type {number[]} */ ([]);
  /** The call being handed over. @type {Steps<unknown> | undefined} */
  #callee;
  /** What the code that `#run` was given returned. @type {unknown} */
  #result;
  /** Whether the call just handed over is one that Scratch yields at. */
  #isRecursive = false;

  /**
   * @param {number} slot
   * @param {Actor} actor
   * @param {Script} script
   */
  constructor(slot, actor, script) {
    this.slot = slot;
    this.actor = actor;
    this.script = script;
  }

  /**
   * Takes the first turn of a script. The thread that had this slot is forgotten.
   * @param {Actor} actor
   * @param {Script} script
   */
  start(actor, script) {
    this.actor = actor;
    this.script = script;
    this.warp = this.callerWarp = false;
    while (this.held.length > 0) this.held.pop()?.();
    if (this.#callers.length > 0) {
      this.#callers.length = this.#callees.length = this.#frames.length = 0;
    }
    this.#steps = script.body.call(actor.sprite) ?? undefined;
    return this.#steps === undefined ? DONE : this.resume();
  }

  /** Takes a later turn, and gives how it ended. */
  resume() {
    return this.#run(0);
  }

  /**
   * Runs until the thread gives way, or until the code that has `floor` callers has ended.
   * @param {number} floor
   * @returns {number}
   */
  #run(floor) {
    let sent;
    let isThrown = false;
    for (;;) {
      const steps = /** @type {Steps<unknown>} */ (this.#steps);
      let step;
      try {
        step = isThrown ? steps.throw(sent) : steps.next(sent);
      } catch (error) {
        if (error === STOPPED || this.#callers.length <= floor) throw error;
        this.#leave();
        sent = error;
        isThrown = true;
        continue;
      }
      isThrown = false;
      sent = step.value;
      if (step.done) {
        if (this.#callers.length <= floor) {
          this.#result = sent;
          return DONE;
        }
        this.#leave();
        continue;
      }
      if (typeof sent !== "number") {
        if (!this.warp) return YIELDED;
      } else if (sent === CALL) {
        this.#callers.push(steps);
        this.#steps = this.#callee;
        if (this.#isRecursive && !this.warp) return YIELDED;
      } else if (sent === SUSPENDED || sent === GAVE_UP) {
        return sent;
      } else if (sent !== LOOK && !this.warp) {
        return YIELDED;
      }
      if (--turns.left < 0 && isLate(this.actor.engine)) return PAUSED;
    }
  }

  #leave() {
    this.#steps = this.#callers.pop();
    this.#callees.pop();
    this.#frames.pop();
  }

  /**
   * Puts a custom block on the thread's own stack, where depth costs nothing.
   * @template T
   * @param {number} depth How many C blocks are round the call.
   * @param {Function} block
   * @param {Steps<T>} steps What calling the block gave.
   * @returns {Steps<T>} To be given to `yield*` at once.
   */
  call(depth, block, steps) {
    const frames = this.#frames;
    const count = frames.length;
    if (count >= MOST_CALLS) throw endlessRecursion(block.name);
    const frame = (count > 0 ? frames[count - 1] + 1 : 0) + depth;
    let index = count - 1;
    while (index >= 0 && frame - frames[index] <= WINDOW && this.#callees[index] !== block) index--;
    this.#isRecursive = index >= 0 && frame - frames[index] <= WINDOW;
    frames.push(frame);
    this.#callees.push(block);
    this.#callee = steps;
    handover.isDue = true;
    return /** @type {any} */ (handover);
  }

  /**
   * Runs code in warp mode from within a plain method.
   * @template T
   * @param {Steps<T>} steps
   * @returns {T}
   */
  finish(steps) {
    const { warp } = this;
    const outer = this.#steps;
    this.warp = true;
    this.#steps = steps;
    try {
      const floor = this.#callers.length;
      let outcome = PAUSED;
      // The plain method that called this cannot pause.
      while (outcome === PAUSED) outcome = this.#run(floor);
      if (outcome === DONE) return /** @type {T} */ (this.#result);
      throw new Error(
        "a block under withoutRefresh() has to wait: call it with yield* this.warp()",
      );
    } finally {
      this.warp = warp;
      this.#steps = outer;
    }
  }

  /**
   * @template T
   * @param {Steps<T>} steps
   * @returns {Steps<T>}
   */
  *inWarp(steps) {
    const { warp, callerWarp } = this;
    this.callerWarp = warp;
    this.warp = true;
    try {
      return yield* steps;
    } finally {
      this.warp = warp;
      this.callerWarp = callerWarp;
    }
  }

  /** Sets the thread aside; it must then yield SUSPENDED. It goes on in the frame after the call. */
  park() {
    const { core } = this.actor.engine;
    const { slot } = this;
    const serial = core.thread_park(slot);
    return () => core.thread_wake(slot, serial);
  }
}

/** @param {string} name */
export function endlessRecursion(name) {
  const calls = MOST_CALLS.toLocaleString("en-US");
  return new RangeError(
    `the custom block "${name}" is ${calls} calls deep and still calling itself`,
  );
}
