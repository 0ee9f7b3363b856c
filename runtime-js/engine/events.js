// Gives each event that some hat listens to a number, by which the scheduler knows it.

/** @import { Core } from "../core.js" */
/** @import { Actor } from "./actor.js" */
/** @import { Sheet } from "./sheet.js" */

/** In the order in which Scratch asks them. */
const EDGE_EVENTS = ["touch", "threshold", "condition"];
const MOST_SPELLINGS = 4096;

export class Events {
  hasEdgeHats = false;
  /** @type {Map<string, number>} */
  #numbers = new Map();
  /** Messages as scripts have spelt them, so that a broadcast is one look-up. */
  #messages = /** @type {Map<string, number>} */ (new Map());
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @param {Sheet} sheet */
  register(sheet) {
    for (const [index, { event, restarts, condition }] of sheet.scripts.entries()) {
      const number = this.#numbers.get(event) ?? this.#numbers.size;
      this.#numbers.set(event, number);
      this.#core.event_listen(number, sheet.index, index, restarts);
      if (condition) this.hasEdgeHats = true;
    }
  }

  /**
   * Gives how many scripts it started.
   * @param {string} event
   * @param {Actor} [only]
   */
  fire(event, only) {
    const number = this.#numbers.get(event);
    return number === undefined ? 0 : this.#core.event_fire(number, only ? only.slot : -1);
  }

  /** @param {string} message */
  broadcast(message) {
    let number = this.#messages.get(message);
    if (number === undefined) {
      number = this.#numbers.get(`message ${message.toUpperCase()}`) ?? -1;
      if (this.#messages.size < MOST_SPELLINGS) this.#messages.set(message, number);
    }
    return number < 0 ? 0 : this.#core.event_fire(number, -1);
  }

  /** @param {(slot: number, script: number) => boolean} ask */
  pollEdges(ask) {
    if (!this.hasEdgeHats) return;
    const core = this.#core;
    for (const event of EDGE_EVENTS) {
      core.edges_line_up(this.#numbers.get(event) ?? -1);
      for (let slot = core.edge_next(); slot >= 0; slot = core.edge_next()) {
        core.edge_report(ask(slot, core.result(0)));
      }
    }
  }
}
