// What a library reaches as `sprite.host.scripts`: more ways to start scripts than `startHats`.
import { join } from "../blocks/control.js";
import { running, STOPPED } from "../engine/thread.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Sheet } from "../engine/sheet.js" */
/** @import { Steps, Thread } from "../engine/thread.js" */
/** @import { Script } from "../hats.js" */
/** @import { LibraryScript } from "./hats.js" */

/** @typedef {Iterable<[key: unknown, value: unknown]>} State */

export class Scripts {
  /** The opcodes of the hats that are asked in each frame. @type {Set<string>} */
  #polled = new Set();
  /** The scheduler's numbers for sets of scripts, or -1 for an empty one. @type {Map<string, number>} */
  #events = new Map();
  /** Past the project's own events, of which there is at most one for each script. */
  #nextEvent;
  /** What scripts that are about to start will find. @type {Map<Actor, Map<Script, State>>} */
  #parcels = new Map();
  /** @type {WeakMap<Actor, Map<Script, Map<unknown, any>>>} */
  #hatStates = new WeakMap();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    const { natives, sheets } = engine;
    this.#nextEvent = sheets.reduce((count, sheet) => count + sheet.scripts.length, 0);
    natives.stopListeners.push(() => this.#parcels.clear());
    natives.beforeFrame = () => this.#polled.forEach((opcode) => this.startIdleHats(opcode));
    natives.beforeScript = (thread, actor, script) => this.#deliver(thread, actor, script);
  }

  /**
   * Makes an event that a set of scripts listens to, the first time that it is asked for.
   * @param {string} name
   * @param {Sheet[]} sheets
   * @param {(script: LibraryScript) => boolean} listens
   */
  #event(name, sheets, listens) {
    let event = this.#events.get(name);
    if (event !== undefined) return event;
    event = -1;
    for (const sheet of sheets) {
      for (const [index, script] of sheet.scripts.entries()) {
        if (!listens(script)) continue;
        if (event < 0) event = this.#nextEvent++;
        this.#engine.core.event_listen(event, sheet.index, index, true);
      }
    }
    this.#events.set(name, event);
    return event;
  }

  /** @param {string} opcode */
  #hats(opcode) {
    return this.#event(opcode, this.#engine.sheets, (script) => script.opcode === opcode);
  }

  /**
   * Like `host.startHats`, but a script that is running is not asked, and goes on.
   * @param {string} opcode
   */
  startIdleHats(opcode) {
    const engine = this.#engine;
    const { core } = engine;
    const outer = { ...running };
    running.engine = engine;
    core.edges_line_up(this.#hats(opcode));
    for (let slot = core.edge_next(); slot >= 0; slot = core.edge_next()) {
      const actor = engine.actors[slot];
      const script = /** @type {LibraryScript} */ (actor.sheet.scripts[core.result(0)]);
      if (engine.ask(actor, script, script.matches)) engine.events.fire(script.event, actor);
      // On a yes the scheduler would start the script only if the answer before had been no.
      core.edge_report(false);
    }
    Object.assign(running, outer);
  }

  /** Calls `startIdleHats` at the start of every frame. @param {string} opcode */
  askEachFrame(opcode) {
    if (this.#hats(opcode) < 0) return;
    this.#polled.add(opcode);
    this.#engine.events.hasEdgeHats = true;
  }

  /** For a hat's function: what it keeps from one time that it is asked to the next. */
  get hatState() {
    const { actor, script } = running.thread;
    const states = this.#hatStates.get(actor) ?? new Map();
    /** @type {Map<unknown, any>} */
    const state = states.get(script) ?? new Map();
    this.#hatStates.set(actor, states.set(script, state));
    return state;
  }

  /**
   * Broadcasts a message, and gives how many scripts it started.
   * @param {string} message
   * @param {object} [options]
   * @param {string} [options.to] A sprite's name, for it and its clones alone, or "_stage_".
   * @param {State} [options.state] What each of those scripts finds in `host.scriptState`.
   */
  send(message, { to, state = [] } = {}) {
    const engine = this.#engine;
    const { sheets, core, stage, sprites } = engine;
    const only = to === "_stage_" ? stage.sheet : sprites.get(to ?? "");
    if (to !== undefined && !only) return 0;
    const event = `message ${message.toUpperCase()}`;
    let isHeard = false;
    for (const actor of engine.layers()) {
      if (to !== undefined && actor.sheet !== only) continue;
      for (const script of actor.sheet.scripts) {
        if (script.event !== event) continue;
        this.#parcels.set(actor, (this.#parcels.get(actor) ?? new Map()).set(script, state));
        isHeard = true;
      }
    }
    if (!isHeard) return 0;
    const audience = only && to !== undefined ? [only] : sheets;
    const name = `${to === undefined ? "all" : audience[0].index} ${event}`;
    return core.event_fire(
      this.#event(name, audience, (script) => script.event === event),
      -1,
    );
  }

  /**
   * @param {Thread} thread
   * @param {Actor} actor
   * @param {Script} script
   */
  #deliver(thread, actor, script) {
    const parcels = this.#parcels.get(actor);
    const state = parcels?.get(script);
    if (!parcels || !state) return;
    (this.#engine.natives.scriptStates ??= new WeakMap()).set(thread, new Map(state));
    parcels.delete(script);
    if (parcels.size === 0) this.#parcels.delete(actor);
  }

  /**
   * Waits for the scripts that `send` has just started. Call it with `yield*`.
   * @param {number} started What `send` gave.
   * @returns {Steps}
   */
  waitFor(started) {
    return join(started);
  }

  /** Starts the project over, which ends the script that asks for it. */
  greenFlag() {
    this.#engine.greenFlag();
    if (this.#engine.core.thread_is_killed()) throw STOPPED;
  }
}
