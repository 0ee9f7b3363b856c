// What JavaScript reaches as `sprite.host`. It all leads to the engine's host, which a page or a
// test can replace. docs/libraries.md describes it.
import { running, STOPPED, SUSPENDED } from "../engine/thread.js";
import { startHats } from "./hats.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Host } from "../host.js" */
/** @import { Sprite } from "../sprite.js" */

export class LibraryHost {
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

  /** For the stop sign, `stop all` and the green flag. @param {() => void} listener */
  onStop(listener) {
    this.#engine.natives.stopListeners.push(this.#guarded("onStop", listener));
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
