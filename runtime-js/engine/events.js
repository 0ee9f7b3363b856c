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
  #backdrops = /** @type {Map<string, number>} */ (new Map());
  /** The known messages in lower case, if the project sends no others. @type {Set<string> | undefined} */
  #known;
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /** @param {Sheet} sheet */
  register(sheet) {
    const { messages } = sheet.engine.project;
    this.#known ??= messages && new Set(messages.map((name) => name.toLowerCase()));
    for (const [index, { event, message, restarts, condition }] of sheet.scripts.entries()) {
      if (message !== undefined) this.#known?.add(message.toLowerCase());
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
    return this.#fireNamed("message", message, this.#messages);
  }

  /** @param {string} name */
  showBackdrop(name) {
    return this.#fireNamed("backdrop", name, this.#backdrops);
  }

  /**
   * @param {string} kind
   * @param {string} name In any letter case.
   * @param {Map<string, number>} spellings
   */
  #fireNamed(kind, name, spellings) {
    let number = spellings.get(name);
    if (number === undefined) {
      const isUnknown = kind === "message" && this.#known?.has(name.toLowerCase()) === false;
      number = isUnknown ? -1 : (this.#numbers.get(`${kind} ${name.toUpperCase()}`) ?? -1);
      if (spellings.size < MOST_SPELLINGS) spellings.set(name, number);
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
