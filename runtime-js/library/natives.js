// Starts a project's libraries, and keeps what the engine holds on their behalf.
import { hashSeed, nextHashCode } from "./hash.js";
import { LibraryHost } from "./host.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Thread } from "../engine/thread.js" */
/** @import { Script } from "../hats.js" */
/** @import { Sprite } from "../sprite.js" */

/**
 * A module in a built project's libraries/ folder.
 * @typedef {object} Library
 * @property {Record<string, Function>} blocks
 * @property {(stage: Sprite) => void} [setup]
 */

/** @typedef {"stop sign" | "stop all" | "green flag"} StopCause */

export class Natives {
  /** @type {(() => void)[]} */
  frameListeners = [];
  /** @type {((key: string) => void)[]} */
  keyListeners = [];
  /** Made when a library first keeps something for a script. @type {WeakMap<Thread, Map<unknown, any>> | undefined} */
  scriptStates;
  /** `host.scripts` sets these two. @type {(() => void) | undefined} */
  beforeFrame;
  /** @type {((thread: Thread, actor: Actor, script: Script) => void) | undefined} */
  beforeScript;
  /** @type {((cause: StopCause) => void)[]} */
  stopListeners = [];
  /** @type {((isPaused: boolean) => void)[]} */
  pauseListeners = [];
  /** @type {((clone: Sprite, parent: Sprite) => void)[]} */
  cloneListeners = [];
  #engine;
  #lastHashCode;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#lastHashCode = hashSeed(engine.project.hash);
    this.host = new LibraryHost(engine);
  }

  /** Once, when the sprites are in place and before frame 1. */
  setUp() {
    const { project, stage } = this.#engine;
    for (const { setup, blocks } of project.libraries ?? []) {
      try {
        setup?.(stage.sprite);
      } catch (cause) {
        const library = `the library that has the block "${Object.keys(blocks)[0]}"`;
        throw new Error(`\`setup\` of ${library} threw ${String(cause)}`, { cause });
      }
    }
  }

  /** @param {StopCause} cause */
  stopped(cause) {
    for (const listener of this.stopListeners) listener(cause);
  }

  frameEnded() {
    for (const listener of this.frameListeners) listener();
  }

  /**
   * A thread is about to start a script, and forgets the one that it ran before.
   * @param {Thread} thread
   * @param {Actor} actor
   * @param {Script} script
   */
  starting(thread, actor, script) {
    this.scriptStates?.delete(thread);
    this.beforeScript?.(thread, actor, script);
  }

  /** @param {boolean} isPaused */
  paused(isPaused) {
    for (const listener of this.pauseListeners) listener(isPaused);
  }

  /**
   * @param {Actor} clone
   * @param {Actor} parent
   */
  cloned(clone, parent) {
    for (const listener of this.cloneListeners) listener(clone.sprite, parent.sprite);
  }

  /** Drawn when it is first asked for. @param {Actor} actor */
  hashCode(actor) {
    return (actor.hashCode ||= this.#lastHashCode = nextHashCode(this.#lastHashCode));
  }
}
