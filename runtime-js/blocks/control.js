// Control, events and custom blocks. docs/output.md says when each form of call is used.
import { GAVE_UP, running, STOPPED, SUSPENDED } from "../engine/thread.js";
import { toNumber } from "../values.js";
import { DataBlocks } from "./data.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Value } from "../values.js" */

const POLLS = 10_000;
const WARP_TIME = 500;

/**
 * Yields at least once, except for no time at all in warp mode.
 * @param {number} duration In ms.
 * @returns {Steps}
 */
export function* pause(duration) {
  const { engine, thread } = running;
  if (thread.warp && !(duration > 0)) return;
  engine.core.thread_wait(duration > 0 ? duration : 0, thread.warp);
  yield SUSPENDED;
}

/**
 * Waits for the scripts that the last event started.
 * @param {number} started How many they are.
 * @returns {Steps}
 */
export function* join(started) {
  if (started === 0) return;
  running.engine.core.thread_join(running.thread.warp);
  yield SUSPENDED;
}

/** @param {Engine} engine */
function leaveIfStopped(engine) {
  if (engine.core.thread_is_killed()) throw STOPPED;
}

export class ControlBlocks extends DataBlocks {
  /**
   * Calls a custom block that is part of a recursion, yielding first where Scratch would.
   * @template {unknown[]} Arguments
   * @template Result
   * @param {number} depth How many loops and conditions are round the call.
   * @param {(...args: Arguments) => Steps<Result>} block
   * @returns {(...args: Arguments) => Steps<Result>}
   */
  recurse(depth, block) {
    return (...args) => running.thread.call(depth, block, block.apply(this, args));
  }

  /**
   * Calls a custom block that runs without screen refresh, and may have to wait.
   * @template {unknown[]} Arguments
   * @template Result
   * @param {(...args: Arguments) => Steps<Result>} block
   * @returns {(...args: Arguments) => Steps<Result>}
   */
  warp(block) {
    return (...args) => running.thread.inWarp(block.apply(this, args));
  }

  /**
   * Runs a custom block that yields but never waits to its end, from a plain method.
   * @template Result
   * @param {Steps<Result>} steps
   */
  withoutRefresh(steps) {
    return running.thread.finish(steps);
  }

  /** Whether the script is running without screen refresh, where a bare `yield` does nothing. */
  get warping() {
    return running.thread.warp;
  }

  /** Goes on in the caller's mode, as Scratch does after a warp block has waited for a promise. */
  leaveWarp() {
    running.thread.warp = running.thread.callerWarp;
  }

  /**
   * For a loop that only the outside world may be able to end: it yields what the function gives
   * at each turn, and so gives way now and then even in warp mode.
   * @param {number} [turns]
   * @returns {() => number | undefined}
   */
  countTurns(turns = POLLS) {
    const { thread, engine } = running;
    const { realTime } = engine.host;
    let count = 0;
    let start = 0;
    return () => {
      if (!thread.warp) return undefined;
      if (count++ === 0 && realTime) start = realTime();
      const isLate = realTime && count % 16 === 0 && realTime() - start > WARP_TIME;
      if (count < turns && !isLate) return undefined;
      count = 0;
      return GAVE_UP;
    };
  }

  /**
   * @param {Value} seconds
   * @returns {Steps}
   */
  wait(seconds) {
    this.actor.engine.redraw = true;
    return pause(1000 * toNumber(seconds));
  }

  /**
   * Waits for a promise, and goes on in a later frame with its value or its error.
   * @template T
   * @param {T | PromiseLike<T>} promise
   * @returns {Steps<T>}
   */
  *waitFor(promise) {
    const { engine, thread } = running;
    const wake = thread.park();
    /** @type {PromiseSettledResult<T> | undefined} */
    let outcome;
    const settled = Promise.allSettled([promise]).then(([result]) => {
      outcome = result;
      engine.promises.delete(settled);
      wake();
    });
    engine.promises.add(settled);
    yield SUSPENDED;
    if (outcome?.status !== "fulfilled") throw outcome?.reason;
    return outcome.value;
  }

  /**
   * @param {() => boolean} condition
   * @returns {Steps}
   */
  *waitUntil(condition) {
    const { thread, engine } = running;
    for (let polls = 1; ; polls++) {
      const { draws } = engine;
      if (condition()) return;
      // Within a frame only chance can change the answer, so only then is it worth asking again.
      if (thread.warp && engine.draws !== draws && polls < POLLS) continue;
      polls = 0;
      yield thread.warp ? GAVE_UP : undefined;
    }
  }

  /** @param {Value} message */
  broadcast(message) {
    this.actor.engine.events.broadcast(String(message));
  }

  /**
   * @param {Value} message
   * @returns {Steps}
   */
  broadcastAndWait(message) {
    return join(this.actor.engine.events.broadcast(String(message)));
  }

  /** @param {Value} [sprite] By default this one. */
  createClone(sprite = "_myself_") {
    const { actor } = this;
    const { engine } = actor;
    const parent = sprite === "_myself_" ? actor : engine.sprites.get(String(sprite))?.original;
    if (parent) engine.createClone(parent);
  }

  /** Ends the script too, unless this is no clone. */
  deleteThisClone() {
    const { engine } = this.actor;
    engine.deleteClone(this.actor);
    leaveIfStopped(engine);
  }

  /** Ends this script too. */
  stopAll() {
    const { engine } = this.actor;
    engine.stopAll("stop all");
    leaveIfStopped(engine);
  }

  stopOtherScripts() {
    this.actor.engine.stopScripts(this.actor, true);
  }

  /** Scratch 2's hidden counter, which all sprites share. */
  get counter() {
    return this.actor.engine.counter;
  }

  incrementCounter() {
    this.actor.engine.counter++;
  }

  clearCounter() {
    this.actor.engine.counter = 0;
  }
}
