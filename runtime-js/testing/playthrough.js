// One run of a project from its saved state. It logs what the test does to it. Replays are exact, so
// playing that log again gives a copy of the run.
import { randomStream, sources } from "../headless/repeatable.js";
import { frameTimes, replayEngine } from "../headless/replay.js";
import { toNumber } from "../values.js";
import { Collisions } from "./collisions.js";
import { changeListeners } from "./hooks.js";
import { Journal } from "./journal.js";
import { Story } from "./story.js";

/** @import { Core } from "../core.js" */
/** @import { Actor } from "../engine/actor.js" */
/** @import { Project } from "../project.js" */
/** @import { Point } from "./api.js" */
/** @import { Pair } from "./collisions.js" */

/**
 * @typedef {object} Setup What all the runs of one project share.
 * @property {Project} project
 * @property {Uint8Array} shapes
 * @property {() => Core} newCore
 * @property {"scratch" | "project"} [settings]
 * @property {Pair[]} pairs Those that the test has asked about with `touched`.
 */

/** @typedef {(play: Playthrough) => void} Deed */
/** @typedef {{ change: number, rises: number, drops: number }} Tally How a variable has changed. */
/**
 * @typedef {object} Changes What scripts have done to an actor.
 * @property {number} dx In the last frame.
 * @property {number} dy
 * @property {Tally[]} tallies For each of its variables that has changed, by its place among them.
 */

/** A held key starts to repeat after this many seconds, as on a keyboard. */
const REPEAT_DELAY = 0.5;

export class Playthrough {
  frame = 0;
  story = new Story();
  journal = new Journal();
  /** What the test has asked to have called after each frame. @type {Set<() => void>} */
  watchers = new Set();
  /**
   * Where each actor that moved in the last frame has been in it. It is kept only if a test asks.
   * @type {Map<Actor, Point[]> | undefined}
   */
  paths;
  /** @type {ReturnType<typeof frameTimes> | undefined} */
  #timeOf;
  /** Input that arrives over the next frames, a step in each. @type {Iterator<void>[]} */
  #input = [];
  /** The key that was pressed last, while it is down. @type {{ key: string, frame: number } | undefined} */
  #held;
  /** @type {{ frame: number, deed: Deed }[]} */
  #log = [];
  /** @type {WeakMap<Actor, Changes>} */
  #changes = new WeakMap();
  /** The clones that a test may have met, deleted ones too, by number. @type {Map<number, Actor>} */
  #clones = new Map();
  #random;

  /**
   * @param {Setup} setup
   * @param {number} seed
   */
  constructor(setup, seed) {
    const { project, shapes, newCore, settings, pairs } = setup;
    this.setup = setup;
    this.seed = seed;
    this.#random = randomStream(BigInt(seed));
    const parts = { core: newCore(), shapes, host: this.journal.host };
    this.engine = this.#asProject(() =>
      replayEngine(project, { frames: 0, seed, settings }, parts),
    );
    this.collisions = new Collisions(this.engine, pairs);
    changeListeners.set(this.engine, (actor, x, y) => {
      this.collisions.look(actor);
      if (!this.paths || (x === actor.x && y === actor.y)) return;
      if (!this.paths.has(actor)) this.paths.set(actor, [{ x, y }]);
      this.paths.get(actor)?.push({ x: actor.x, y: actor.y });
    });

    const { events } = this.engine;
    const broadcast = events.broadcast.bind(events);
    events.broadcast = (message) => {
      this.journal.addMessage(message);
      return broadcast(message);
    };
  }

  get time() {
    return this.frame / this.engine.settings.frameRate;
  }

  /** How many deeds it has had, which tells two states within one frame apart. */
  get deeds() {
    return this.#log.length;
  }

  /** Does something now, and again at the same moment of every copy. @param {Deed} deed */
  act(deed) {
    deed(this);
    this.#log.push({ frame: this.frame, deed });
  }

  /** The same run once more, up to the present moment, with no watchers. */
  copy() {
    const copy = new Playthrough(this.setup, this.seed);
    if (this.paths) copy.paths = new Map();
    for (const { frame, deed } of this.#log) {
      while (copy.frame < frame) copy.step();
      copy.act(deed);
    }
    while (copy.frame < this.frame) copy.step();
    copy.story = this.story.copy();
    return copy;
  }

  /**
   * @param {number} sheet
   * @param {number} clone 0 for the original.
   */
  actor(sheet, clone) {
    if (clone === 0) return this.engine.sheets[sheet].original;
    const actor = this.#clones.get(clone);
    return actor?.sheet.index === sheet ? actor : undefined;
  }

  /** Nothing for a clone in the frame in which it was made. @param {Actor} actor */
  changesOf(actor) {
    return this.#changes.get(actor);
  }

  /** Input for the next frame. A generator goes on in the frames after. @param {() => Iterator<void> | void} deliver */
  send(deliver) {
    const steps = function* () {
      const rest = deliver();
      while (rest && !rest.next().done) yield;
    };
    this.#input.push(steps());
  }

  /**
   * @param {string} key
   * @param {boolean} isDown
   */
  setKey(key, isDown) {
    const { input } = this.engine;
    this.send(() => {
      if (key === "mouse") return input.setPointer(input.pointerX, input.pointerY, isDown);
      input.setKey(key, isDown);
      if (isDown) this.#held = { key, frame: this.frame };
      else if (this.#held?.key === key) this.#held = undefined;
    });
  }

  /** Runs one frame, in the order of a scenario's replay. */
  step() {
    const { engine } = this;
    const { frameRate } = engine.settings;
    const actors = engine.actors.filter((actor) => !actor.isDeleted);
    const states = actors.map(({ x, y, sprite }) => ({ x, y, vars: Object.values(sprite.vars) }));
    this.frame++;
    this.paths?.clear();
    this.#asProject(() => {
      engine.clock.advance((this.#timeOf ??= frameTimes(engine))(this.frame));
      if (this.#input.length > 0) this.#input = this.#input.filter((steps) => !steps.next().done);
      if (this.#held && this.frame - this.#held.frame >= REPEAT_DELAY * frameRate) {
        engine.input.setKey(this.#held.key, true);
      }
      this.collisions.beginFrame();
      engine.step();
    });

    actors.forEach((actor, index) => this.#noteChanges(actor, states[index]));
    for (const actor of engine.actors) {
      if (actor.clone > 0 && !actor.isDeleted) this.#clones.set(actor.clone, actor);
    }
  }

  /**
   * @param {Actor} actor
   * @param {{ x: number, y: number, vars: any[] }} before
   */
  #noteChanges(actor, { x, y, vars }) {
    const tallies = this.#changes.get(actor)?.tallies ?? [];
    Object.values(actor.sprite.vars).forEach((value, index) => {
      if (value === vars[index] && !tallies[index]) return;
      const tally = (tallies[index] ??= { change: 0, rises: 0, drops: 0 });
      const change = toNumber(value) - toNumber(vars[index]) || 0;
      if (change > 0 && tally.change <= 0) tally.rises++;
      if (change < 0 && tally.change >= 0) tally.drops++;
      tally.change = change;
    });
    this.#changes.set(actor, { dx: actor.x - x, dy: actor.y - y, tallies });
  }

  /**
   * The project draws from a stream of its own, so that it does the same whatever the test draws.
   * @template Result
   * @param {() => Result} work
   */
  #asProject(work) {
    const { random } = sources;
    sources.random = this.#random;
    try {
      return work();
    } finally {
      sources.random = random;
    }
  }
}
