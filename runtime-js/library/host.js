// What JavaScript reaches as `sprite.host`. It all leads to the engine's host, which a page or a
// test can replace. docs/libraries.md describes it.
import { GAVE_UP, running, STOPPED, SUSPENDED } from "../engine/thread.js";
import { startHats } from "./hats.js";
import { parts } from "./parts.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Host } from "../host.js" */
/** @import { Sprite } from "../sprite.js" */

/**
 * @template Part
 * @param {Part | undefined} part
 */
function linked(part) {
  if (!part) throw new Error("this project was built without that part: run `transpile refresh`");
  return part;
}

export class LibraryHost {
  /** What libraries keep for as long as the project is loaded. @type {Map<unknown, any>} */
  projectState = new Map();
  /** @type {import("./looks.js").Looks | undefined} */
  #looks;
  /** @type {import("./scripts.js").Scripts | undefined} */
  #scripts;
  #engine;
  /** @type {Map<string, string>} */
  #stored = new Map();
  /** @type {NonNullable<Host["storage"]>} */
  #memory = {
    getItem: (key) => this.#stored.get(key) ?? null,
    setItem: (key, value) => void this.#stored.set(key, String(value)),
  };

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** Writes a line to standard output, which in a browser is the console. @param {unknown} line */
  print(line) {
    const { host } = this.#engine;
    if (host.print) host.print(String(line));
    else console.log(String(line));
  }

  /** Writes a line to standard error. @param {unknown} line */
  printError(line) {
    const { host } = this.#engine;
    if (host.printError) host.printError(String(line));
    else console.error(String(line));
  }

  /** Prints an error and marks the run as failed. The project goes on. @param {string} message */
  fail(message) {
    this.printError(message);
    this.#engine.host.onFailure?.(message);
  }

  /** The calendar, in ms since 1970. */
  now() {
    return this.#engine.clock.instant;
  }

  /** A fraction below 1, from the stream that `pick random` draws on. */
  random() {
    return this.#engine.draw();
  }

  /** The host's storage, or else one that lasts as long as the run. */
  get storage() {
    return this.#engine.host.storage ?? this.#memory;
  }

  /** A storage that all projects of a site share. @returns {NonNullable<Host["sharedStorage"]>} */
  get sharedStorage() {
    return this.#engine.host.sharedStorage ?? this.storage;
  }

  /** What the project was saved with for one extension. @param {string} extension */
  saved(extension) {
    return this.#engine.project.extensions?.[extension] ?? {};
  }

  /** What libraries keep for as long as the running script lasts. */
  get scriptState() {
    const states = (this.#engine.natives.scriptStates ??= new WeakMap());
    /** @type {Map<unknown, any> | undefined} */
    let state = states.get(running.thread);
    if (!state) states.set(running.thread, (state = new Map()));
    return state;
  }

  get looks() {
    return (this.#looks ??= new (linked(parts.looks).Looks)(this.#engine));
  }

  get options() {
    return new (linked(parts.options).Options)(this.#engine);
  }

  get scripts() {
    return (this.#scripts ??= new (linked(parts.scripts).Scripts)(this.#engine));
  }

  /** Only a page has one. */
  get camera() {
    return this.#engine.host.camera;
  }

  /** The project's clock in ms, which stands still within a frame. */
  get time() {
    return this.#engine.clock.now;
  }

  /** Ends the script's turn, even in warp mode, so that time can pass. @returns {Steps} */
  *giveWay() {
    yield running.thread.warp ? GAVE_UP : undefined;
  }

  /**
   * Calls `ring` between two frames, by the project's clock. Gives a function that calls it off.
   * @param {number} seconds
   * @param {() => void} ring
   */
  after(seconds, ring) {
    return this.#engine.clock.after(seconds * 1000, this.#guarded("after", ring));
  }

  /**
   * Sets the script aside until the frame after `resume` is called. Call it with `yield*`.
   * @param {(resume: () => void) => void} start
   * @returns {Steps}
   */
  *suspend(start) {
    start(running.thread.park());
    yield SUSPENDED;
  }

  /** The libraries' own scope, which has the stage's names and no sprite's. */
  get scope() {
    return this.#engine.names.libraryScope;
  }

  /**
   * Starts, or starts over, each script under an event hat whose function gives true.
   * @param {string} opcode
   * @param {Sprite} [only]
   */
  startHats(opcode, only) {
    startHats(this.#engine, opcode, only?.actor);
  }

  /**
   * For the stop sign, `stop all`, the green flag and the end of a player.
   * @param {(cause: import("./natives.js").StopCause) => void} listener
   */
  onStop(listener) {
    this.#engine.natives.stopListeners.push(this.#guarded("onStop", listener));
  }

  /** For when a frame's scripts have run, before it is drawn. @param {() => void} listener */
  onFrame(listener) {
    this.#engine.natives.frameListeners.push(this.#guarded("onFrame", listener));
  }

  /** For each press of a key, just before it counts as down. @param {(key: string) => void} listener */
  onKey(listener) {
    this.#engine.natives.keyListeners.push(this.#guarded("onKey", listener));
  }

  /** For when a player is paused, and when it goes on. @param {(isPaused: boolean) => void} listener */
  onPause(listener) {
    this.#engine.natives.pauseListeners.push(this.#guarded("onPause", listener));
  }

  /** @param {(clone: Sprite, parent: Sprite) => void} listener */
  onClone(listener) {
    this.#engine.natives.cloneListeners.push(this.#guarded("onClone", listener));
  }

  /**
   * The engine calls these in the middle of its own work, which an exception would leave half done.
   * @template {unknown[]} Arguments
   * @param {string} member
   * @param {(...args: Arguments) => void} callback
   * @returns {(...args: Arguments) => void}
   */
  #guarded(member, callback) {
    return (...args) => {
      try {
        callback(...args);
      } catch (error) {
        if (error === STOPPED) throw error;
        this.fail(`error: the function given to host.${member}() threw ${String(error)}`);
      }
    };
  }
}
