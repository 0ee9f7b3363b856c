// What a run takes from the embedded engine, which has no event loop, console or WebAssembly.
import { consoleFor, runJob, stackOf, toJson } from "./job.js";
import { makeRepeatable } from "./repeatable.js";

// src/cli/engine/embedded.rs calls this when it has interrupted a late run.
export { lateRecord } from "./late.js";

/** @import { Core } from "../core.js" */
/** @import { Job, Send } from "./job.js" */

/**
 * What src/cli/engine/embedded.rs provides. Nothing else leads out of the engine.
 * @typedef {object} Native
 * @property {() => Core} newCore
 * @property {Uint8Array} shapes
 * @property {Send} send
 * @property {(bytes: Uint8Array) => string} toBase64
 * @property {(ms: number) => void} sleep
 * @property {(ms: number) => string | false | undefined} waitForLine Gives false at the end of the
 *   input, and nothing if the time is up first.
 */

class EventLoop {
  /** @type {Map<number, { due: number, ring: () => void }>} */
  #timers = new Map();
  #lastTimer = 0;
  /** @type {((line: string | undefined) => void) | undefined} */
  #reader;
  #native;

  /** @param {Native} native */
  constructor(native) {
    this.#native = native;
  }

  /** @type {(callback: Function, ms?: number, ...parts: unknown[]) => number} */
  setTimeout = (callback, ms = 0, ...parts) => {
    const due = performance.now() + (ms > 0 ? Number(ms) : 0);
    this.#timers.set(++this.#lastTimer, { due, ring: () => callback(...parts) });
    return this.#lastTimer;
  };

  /** @param {number} timer */
  clearTimeout = (timer) => void this.#timers.delete(timer);

  /** @returns {Promise<string | undefined>} */
  readLine = () => new Promise((resolve) => (this.#reader = resolve));

  /** Waits for the next timer or line. Gives false when there is none to wait for. */
  turn() {
    const [first] = [...this.#timers].sort(([, a], [, b]) => a.due - b.due);
    const ms = first ? Math.max(0, first[1].due - performance.now()) : Infinity;
    const reader = this.#reader;
    if (!reader && !first) return false;
    const line = reader ? this.#native.waitForLine(ms) : void this.#native.sleep(ms);
    if (line === undefined) {
      this.#timers.delete(first[0]);
      first[1].ring();
    } else {
      this.#reader = undefined;
      reader?.(line === false ? undefined : line);
    }
    return true;
  }
}

/** @param {unknown} value */
function show(value) {
  const isData = Array.isArray(value) || value?.constructor === Object;
  return isData ? JSON.stringify(value) : String(value);
}

/**
 * Starts a job, and gives a function that takes one turn of the event loop and says whether to go on.
 * @param {Job} job
 * @param {Native} native
 */
export function start(job, native) {
  const { send } = native;
  const loop = new EventLoop(native);
  const { setTimeout, clearTimeout, readLine } = loop;
  const console = consoleFor(send, (...parts) => parts.map(show).join(" "));
  Object.assign(globalThis, { console, setTimeout, clearTimeout });
  if (job.scenario || job.test) makeRepeatable();

  let isRunning = true;
  const path = "../../project.js";
  import(path)
    .then(({ default: project }) => runJob(project, job, { ...native, readLine }))
    .catch((error) => send("error", toJson({ message: String(error), stack: stackOf(error) })))
    .finally(() => (isRunning = false));
  return () => isRunning && loop.turn();
}
