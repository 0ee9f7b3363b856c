// The Rust runtime, as JavaScript sees it.

/** @import { StageExports } from "./geometry/exports.js" */
/** @import { ScopeExports } from "./scopes/exports.js" */

/** @typedef {number | boolean} Flag A boolean crosses as 0 or 1. */

/**
 * A target is a slot that JavaScript chooses; a sheet is a sprite with its clones, 0 for the stage.
 * @typedef {object} SchedulerExports
 * @property {(index: number) => number} result What the last call gave beyond its return value.
 * @property {(high: number, low: number) => void} chance_seed
 * @property {() => number} chance_draw
 * @property {(target: number, sheet: number, scripts: number) => void} target_add In front of all.
 * @property {(target: number, parent: number) => Flag} target_clone False at the clone limit.
 * @property {(target: number) => void} target_remove
 * @property {(target: number, count: number) => void} target_shift
 * @property {(target: number, spareRunning: Flag) => void} target_stop
 * @property {(limit: number) => void} clone_limit
 * @property {(event: number, sheet: number, script: number, restarts: Flag) => void} event_listen
 * @property {(event: number, only: number) => number} event_fire For all targets if `only` is -1.
 *   Gives how many threads it started.
 * @property {(event: number) => void} edges_line_up
 * @property {() => number} edge_next The next hat's target, with its script as result 0, or -1.
 * @property {(isTrue: Flag) => void} edge_report
 * @property {() => void} edges_forget
 * @property {() => void} monitors_run Scratch gives each visible monitor a thread in each frame.
 * @property {() => void} stop_all
 * @property {() => Flag} is_idle
 * @property {(now: number, passes: number) => void} frame_begin
 * @property {() => Flag} pass_begin
 * @property {() => void} pass_repeated Ends a pass that JavaScript ran alone, as a copy of the last.
 * @property {(outcome: number) => number} next_thread Twice the thread's slot, plus 1 on its first
 *   turn, or -1 at the end of the pass.
 * @property {(slot: number) => number} thread_target
 * @property {(slot: number) => number} thread_script
 * @property {() => Flag} thread_is_killed Whether the running thread has just been stopped.
 * @property {(duration: number, warp: Flag) => void} thread_wait
 * @property {(warp: Flag) => void} thread_join Waits for the threads of the last event.
 * @property {(slot: number) => number} thread_park Gives the serial that `thread_wake` needs.
 * @property {(slot: number, serial: number) => void} thread_wake
 * @property {(due: number, ticket: number) => void} alarm_set
 * @property {(ticket: number) => void} alarm_cancel
 * @property {(now: number) => number} alarm_take_due A ticket, or -1.
 */

/**
 * @typedef {object} Mailbox
 * @property {(bytes: Uint8Array) => void} send Leaves bytes for the next call to read.
 * @property {() => Uint8Array} receive A copy of what the last call left.
 */

/** @typedef {SchedulerExports & StageExports & ScopeExports & Mailbox} Core */

/**
 * The wasm build that a project needs, as a file name in this folder.
 * @param {import("./project.js").Project} project
 */
export function coreFile(project) {
  return project.paint ? "core-paint.wasm" : "core.wasm";
}

/** What the wasm imports. @type {any} */
export const CORE_IMPORTS = { Math };

/**
 * Makes a core of its own for one engine.
 * @param {BufferSource} wasm
 * @returns {Promise<Core>}
 */
export async function loadCore(wasm) {
  return coreOf((await WebAssembly.instantiate(wasm, CORE_IMPORTS)).instance);
}

/**
 * @param {WebAssembly.Instance} instance
 * @returns {Core}
 */
export function coreOf(instance) {
  const exports = /** @type {any} */ (instance.exports);
  /** A view detaches when memory grows, so none is kept. @param {number} length */
  const mailbox = (length) => {
    const address = exports.mailbox_resize(length) >>> 0;
    return new Uint8Array(exports.memory.buffer, address, length);
  };
  /** @type {Mailbox} */
  const post = {
    send: (bytes) => mailbox(bytes.length).set(bytes),
    receive: () => mailbox(exports.mailbox_length()).slice(),
  };
  // As a prototype's members the functions are constants, which lets V8 call them directly.
  return Object.create({ ...exports, ...post });
}
