// Repeats a pass without asking the scheduler, while every script does nothing but loop.
//
// The clock stands still within a frame. So after two passes in which each thread only yielded, the
// next pass has the same threads in the same order. Asking wasm for each would take longer than
// most of their turns. The scheduler is brought up to date before anything else is asked of it.
import { YIELDED } from "./thread.js";

/** @import { Core } from "../core.js" */
/** @import { Thread } from "./thread.js" */

export class Rota {
  /** The threads of the last pass, if that followed a quiet one. @type {Thread[]} */
  order = [];
  /** How many turns of this pass have begun that the scheduler does not know of. */
  untold = 0;
  /** How many passes have begun since anything but a `yield` happened. */
  #quietPasses = 0;
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
    const told = () => (this.disturb(), core);
    /** The calls that a script can make which read or change the threads. @type {Partial<Core>} */
    const watched = {
      target_clone: (target, parent) => told().target_clone(target, parent),
      target_remove: (target) => told().target_remove(target),
      target_stop: (target, spareRunning) => told().target_stop(target, spareRunning),
      event_fire: (event, only) => told().event_fire(event, only),
      edges_line_up: (event) => told().edges_line_up(event),
      stop_all: () => told().stop_all(),
      thread_is_killed: () => told().thread_is_killed(),
      thread_wait: (duration, warp) => told().thread_wait(duration, warp),
      thread_join: (warp) => told().thread_join(warp),
      thread_park: (slot) => told().thread_park(slot),
      thread_wake: (slot, serial) => told().thread_wake(slot, serial),
    };
    /** The core that the rest of the runtime has to use. @type {Core} */
    this.core = Object.create(Object.setPrototypeOf(watched, core));
  }

  /** Gives whether the pass is a repeat of the last. */
  beginPass() {
    if (this.#quietPasses >= 2) return true;
    if (++this.#quietPasses === 2) this.order.length = 0;
    return false;
  }

  get isQuiet() {
    return this.#quietPasses > 0;
  }

  /**
   * Is told of each turn of a pass that is no repeat.
   * @param {Thread} thread
   * @param {number} outcome
   */
  note(thread, outcome) {
    if (outcome !== YIELDED) this.#quietPasses = 0;
    else if (this.#quietPasses === 2) this.order.push(thread);
  }

  disturb() {
    this.#quietPasses = 0;
    for (; this.untold > 0; this.untold--) this.#core.next_thread(YIELDED);
  }
}
