// One running project. A host makes it, feeds it input and tells it when a frame is due.
import { ScriptError } from "../host.js";
import { Natives } from "../library/natives.js";
import { parts } from "../parts.js";
import { SCRATCH_SETTINGS } from "../project.js";
import { Names } from "../scopes/names.js";
import { Actor } from "./actor.js";
import { Clock } from "./clock.js";
import { Events } from "./events.js";
import { Input } from "./input.js";
import { Monitors } from "./monitors.js";
import { Questions } from "./questions.js";
import { Rota } from "./rota.js";
import { Sheet } from "./sheet.js";
import { DONE, PAUSED, running, STOPPED, Thread, YIELDED } from "./thread.js";

/** @import { Core } from "../core.js" */
/** @import { Script } from "../hats.js" */
/** @import { Host } from "../host.js" */
/** @import { StopCause } from "../library/natives.js" */
/** @import { Project, Settings } from "../project.js" */

/** The share of a frame that Scratch gives to scripts. */
const WORK_SHARE = 0.75;

export class Engine {
  /** By slot. A deleted clone stays until its slot is taken over. @type {Actor[]} */
  actors = [];
  /** The stage's, then the sprites'. @type {Sheet[]} */
  sheets = [];
  /** The sprites' sheets, by name. @type {Map<string, Sheet>} */
  sprites = new Map();
  /** Whether something visible has changed in this frame, which ends it. */
  redraw = false;
  /** Scratch's hidden counter. */
  counter = 0;
  clonesMade = 0;
  draws = 0;
  /** What scripts are waiting for with `waitFor`. @type {Set<Promise<void>>} */
  promises = new Set();
  /** The thread in whose turn the frame has been paused. @type {Thread | undefined} */
  busy;
  /** @type {Thread[]} */
  #threads = [];
  /** @type {number[]} */
  #freeSlots = [];
  /** Clones deleted in this turn, whose script may not have ended yet. @type {Actor[]} */
  #leaving = [];
  #rota;

  /**
   * @param {Project} project
   * @param {object} parts
   * @param {Core} parts.core
   * @param {Uint8Array} parts.shapes The project's shapes.bin.
   * @param {Host} [parts.host]
   * @param {Partial<Settings>} [parts.settings] By default the project's.
   */
  constructor(project, { core, shapes, host = {}, settings = project.settings }) {
    if ((project.format ?? 1) !== 1) {
      throw new Error(`project.js has format ${project.format}, and this runtime reads format 1`);
    }
    this.project = project;
    this.#rota = new Rota(core);
    this.core = core = this.#rota.core;
    this.host = host;
    this.settings = { ...SCRATCH_SETTINGS, ...settings };
    /** Whether it was compiled for TurboWarp's keys and limits, whatever settings it runs with. */
    this.isTurboWarp = !!project.settings?.turboWarp;
    this.tempo = project.stage.tempo ?? 60;
    this.clock = new Clock(this);
    this.events = new Events(core);
    this.input = new Input(this);
    this.questions = new Questions(this);
    this.sounds = parts.sound && new parts.sound.Sounds(this);
    this.canvas = parts.pen && new parts.pen.Canvas(this);
    this.natives = new Natives(this);

    const seed = host.seed ?? BigInt(`0x${project.hash ?? 0}`);
    core.chance_seed(Number(BigInt.asUintN(32, seed >> 32n)), Number(BigInt.asUintN(32, seed)));
    core.clone_limit(this.settings.cloneLimit);
    core.stage_configure(this.settings.width, this.settings.height, this.settings.fencing);
    core.send(shapes);
    if (!core.stage_load()) {
      throw new Error("shapes.bin is damaged or of another version: run `transpile refresh`");
    }

    this.stage = this.#loadTargets();
    this.names = new Names(this);
    this.monitors = new Monitors(this);
    this.natives.setUp();
    core.stage_frame_end();
  }

  #loadTargets() {
    for (const [index, data] of [this.project.stage, ...this.project.sprites].entries()) {
      const sheet = new Sheet(this, index, data);
      this.sheets.push(sheet);
      this.actors.push(sheet.original);
      if (index > 0) this.sprites.set(sheet.name, sheet);
      this.events.register(sheet);
    }
    /** @param {Sheet} sheet */
    const layer = ({ index, data }) => (index === 0 ? -Infinity : (data.layer ?? index));
    for (const { index, scripts, original } of this.sheets.toSorted(
      (a, b) => layer(a) - layer(b),
    )) {
      this.core.target_add(index, index, scripts.length);
      original.enter();
    }
    return this.actors[0];
  }

  /** The stage, the sprites and their clones, from back to front. */
  layers() {
    const { core, actors } = this;
    const count = core.layer_count();
    const all = [];
    for (let index = 0; index < count; index++) all.push(actors[core.layer_body(index)]);
    return this.#leaving.length > 0 ? all.filter((actor) => !actor.isDeleted) : all;
  }

  /** Whether nothing more can happen without input. */
  get isIdle() {
    return !this.events.hasEdgeHats && this.promises.size === 0 && !!this.core.is_idle();
  }

  /** TurboWarp's "remove miscellaneous limits", where the compiler has to allow for it. */
  get isUnlimited() {
    return this.isTurboWarp && !this.settings.miscLimits;
  }

  /** A fraction from 0 to below 1. */
  draw() {
    this.draws++;
    return this.host.random ? this.host.random() : this.core.chance_draw();
  }

  greenFlag() {
    this.stopAll("green flag");
    this.questions.answer = "";
    this.clock.catchUp();
    this.clock.resetTimer();
    this.core.edges_forget();
    this.events.fire("flag");
  }

  /** @param {StopCause} [cause] */
  stopAll(cause = "stop sign") {
    if (this.busy) {
      this.busy = undefined;
      // The turns that are left in the paused pass end without running.
      while (this.core.next_thread(DONE) >= 0);
      this.#endFrame();
    }
    this.sounds?.stopAll();
    this.questions.clear();
    for (const actor of this.layers()) {
      actor.setBubble("say", "");
      actor.clearEffects();
      this.sounds?.clearEffects(actor);
      this.deleteClone(actor);
    }
    this.core.stop_all();
    this.promises.clear();
    this.natives.stopped(cause);
  }

  /**
   * @param {Actor} actor
   * @param {boolean} spareRunning
   */
  stopScripts(actor, spareRunning) {
    this.sounds?.stopAwaited(actor);
    this.questions.withdraw(actor);
    this.core.target_stop(actor.slot, spareRunning);
  }

  /** @param {Actor} parent */
  createClone(parent) {
    const slot = this.#freeSlots.at(-1) ?? this.actors.length;
    if (parent.isStage || !this.core.target_clone(slot, parent.slot)) return;
    this.#freeSlots.pop();
    const clone = new Actor(parent.sheet, slot, ++this.clonesMade);
    this.actors[slot] = clone;
    clone.copy(parent);
    this.natives.cloned(clone, parent);
    this.events.fire("clone", clone);
  }

  /** Does nothing to an original. @param {Actor} actor */
  deleteClone(actor) {
    if (actor.clone === 0 || actor.isDeleted) return;
    this.stopScripts(actor, false);
    this.core.target_remove(actor.slot);
    actor.exit();
    this.#leaving.push(actor);
  }

  #releaseClones() {
    for (const actor of this.#leaving) {
      this.core.body_destroy(actor.slot);
      this.names.forgetClone(actor);
      this.#freeSlots.push(actor.slot);
    }
    this.#leaving.length = 0;
  }

  /**
   * Runs one frame, at the time that the clock was last moved to. If the host finds it late, the
   * frame is paused with `busy` set, and the next step goes on with it.
   */
  step() {
    running.engine = this;
    if (this.busy) this.#resumePass(this.busy);
    else this.#beginFrame();
    if (!this.busy) this.#endFrame();
  }

  #beginFrame() {
    const { core, host, settings } = this;
    this.#releaseClones();
    this.events.pollEdges((slot, index) => {
      const actor = this.actors[slot];
      return this.ask(actor, actor.sheet.scripts[index]);
    });
    this.natives.beforeFrame?.();
    if (this.monitors.isAnyVisible) core.monitors_run();
    this.redraw = false;
    this.clock.catchUp();
    core.frame_begin(this.clock.now, host.passes ?? 100);
    const deadline = (host.realTime?.() ?? 0) + (WORK_SHARE * 1000) / settings.frameRate;
    this.#rota.disturb();
    while ((settings.turbo || !this.redraw) && core.pass_begin()) {
      this.#pass(this.#rota.beginPass() ? this.#repeatPass() : core.next_thread(YIELDED));
      if (this.busy || (host.realTime && host.realTime() >= deadline)) break;
    }
  }

  #endFrame() {
    this.natives.frameEnded();
    this.core.stage_frame_end();
  }

  /** The page may have restarted the script meanwhile. @param {Thread} thread */
  #resumePass({ slot }) {
    this.busy = undefined;
    this.#pass(this.core.thread_is_killed() ? this.core.next_thread(DONE) : slot << 1);
  }

  /** @param {number} next The first thread, as `next_thread` names it. */
  #pass(next) {
    while (next >= 0) {
      let outcome = DONE;
      try {
        if (next & 1) outcome = this.#start(next >> 1);
        else outcome = (running.thread = this.#threads[next >> 1]).resume();
      } catch (error) {
        this.#catch(error);
      }
      this.#rota.note(running.thread, outcome);
      next = this.#endTurn(outcome);
    }
  }

  /** Gives the next thread, if something has happened that the scheduler has to deal with. */
  #repeatPass() {
    const rota = this.#rota;
    const { order } = rota;
    let outcome = YIELDED;
    try {
      for (let index = 0; outcome === YIELDED && rota.isQuiet; index++) {
        if (index === order.length) {
          rota.untold = 0;
          this.core.pass_repeated();
          return -1;
        }
        rota.untold = index + 1;
        outcome = (running.thread = order[index]).resume();
      }
    } catch (error) {
      outcome = DONE;
      this.#catch(error);
    }
    rota.disturb();
    return this.#endTurn(outcome);
  }

  /** Gives the next thread, or -1 if the pass is over or paused. @param {number} outcome */
  #endTurn(outcome) {
    if (outcome === PAUSED) {
      this.busy = running.thread;
      return -1;
    }
    if (this.#leaving.length > 0) this.#releaseClones();
    return this.core.next_thread(outcome);
  }

  /** @param {unknown} error What the running script threw. */
  #catch(error) {
    if (error !== STOPPED) this.#report(running.thread.actor, running.thread.script, error);
  }

  /** @param {number} slot */
  #start(slot) {
    const actor = this.actors[this.core.thread_target(slot)];
    const script = actor.sheet.scripts[this.core.thread_script(slot)];
    while (this.#threads.length <= slot) {
      this.#threads.push(new Thread(this.#threads.length, actor, script));
    }
    const thread = (running.thread = this.#threads[slot]);
    this.natives.starting(thread, actor, script);
    return thread.start(actor, script);
  }

  /**
   * Asks a hat whether its script should start.
   * @param {Actor} actor
   * @param {Script} script
   * @param {Function} [condition]
   */
  ask(actor, script, condition = script.condition) {
    running.thread = new Thread(-1, actor, script);
    try {
      return !!condition?.call(actor.sprite);
    } catch (error) {
      if (error !== STOPPED) this.#report(actor, script, error);
      return false;
    }
  }

  /**
   * @param {Actor} actor
   * @param {Script} script
   * @param {unknown} cause
   */
  #report(actor, script, cause) {
    const error = new ScriptError(actor.name, script.label, cause);
    if (!this.host.onError) throw error;
    this.host.onError(error);
  }
}
