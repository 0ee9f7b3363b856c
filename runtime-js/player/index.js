// Plays a built project in a page. docs/player.md describes this API.
import { SCRATCH_SETTINGS } from "../project.js";
import { reasonOf } from "./files.js";
import { load } from "./playback.js";
import { View } from "./ui/view.js";

/** @import { Host, ScriptError } from "../host.js" */
/** @import { Project } from "../project.js" */
/** @import { Value } from "../values.js" */
/** @import { Playback } from "./playback.js" */

/**
 * @typedef {object} Options
 * @property {boolean} [autoplay] Clicks the green flag once the project has loaded.
 * @property {boolean} [controls] Whether to show the buttons above the stage. By default true.
 * @property {boolean} [fill] Fits the element's height as well as its width, and takes the keyboard
 *   if nothing else has it.
 * @property {string[]} [touchKeys] The keys to show on a touch screen, or `[]` for none. By
 *   default the project's own `touchKeys`, or else those that it listens for.
 * @property {string} [username]
 * @property {string} [storageKey] Names what the project stores. By default the project's own
 *   `storageKey`, or else its hash.
 * @property {Pick<Host, "print" | "printError" | "storage" | "random" | "date">} [host] Takes the
 *   place of the console, local storage, chance or the calendar.
 * @property {(path: string) => string | URL} [locate] Where a file of the built folder is.
 */

/** Tells the page's players, whichever runtime each has, that an element is about to be emptied. */
const REPLACING = "transpile:replacing";

/**
 * Puts a project in an element, in the place of what that holds. A player in there is destroyed.
 * @param {Project} project The default export of the project.js beside this runtime.
 * @param {Element} element
 * @param {Options} [options]
 */
export function mount(project, element, options = {}) {
  if (!element?.replaceChildren) throw new TypeError(`mount() needs an element, not ${element}`);
  if (!project?.stage?.class) throw new TypeError("mount() needs the default export of project.js");
  dispatchEvent(Object.assign(new Event(REPLACING), { element }));
  return new Player(project, element, options);
}

/** Sends "frame" after each frame, and "error" when a script throws. */
class Player extends EventTarget {
  #life = new AbortController();
  /** @type {Playback | undefined} */
  #loaded;
  /** A script that throws may do so in every frame. @type {Set<string>} */
  #reported = new Set();
  #view;

  /**
   * @param {Project} project
   * @param {Element} element
   * @param {Options} options
   */
  constructor(project, element, options) {
    super();
    const { signal } = this.#life;
    const settings = { ...SCRATCH_SETTINGS, ...project.settings };
    const view = (this.#view = new View(element, settings, options, signal));
    /** @param {Event & { element?: Element }} event */
    const makeWay = ({ element }) => element && view.isWithin(element) && this.destroy();
    addEventListener(REPLACING, makeWay, { signal });
    const onError = (/** @type {ScriptError} */ error) => this.#report(error);
    const onStart = () => this.start();
    const onFrame = () => this.dispatchEvent(new Event("frame"));

    /** Settles when the project has loaded. The other members need that, but for `destroy`. */
    this.ready = load(project, options, { view, settings, signal, onError, onStart, onFrame }).then(
      (playback) => {
        this.#loaded = playback;
        this.#connectButtons();
        // A page in a frame leaves the keyboard to the page round it.
        const isFree = window.top === window && document.activeElement === document.body;
        if (options.fill && isFree) view.find(".start").focus();
        if (options.autoplay) this.start();
      },
    );
    this.ready.catch((error) => {
      if (signal.aborted) return;
      view.showFailure(reasonOf(error));
      console.error(error);
    });
  }

  #connectButtons() {
    const view = this.#view;
    view.onPress(".start", () => this.start());
    view.onPress(".flag", () => {
      this.start();
      view.focus();
    });
    view.onPress(".stop", () => this.stop());
    view.onPress(".pause", () => (this.paused = !this.paused));
    view.onPress(".turbo", () => (this.turbo = !this.turbo));
    view.press(".turbo", this.turbo);
  }

  /** @param {ScriptError} error */
  #report(error) {
    const { message } = error;
    const event = new ErrorEvent("error", { error, message, cancelable: true });
    // A listener may start or stop the project, which has to wait until the frame is over.
    queueMicrotask(() => {
      if (!this.dispatchEvent(event) || this.#reported.has(message)) return;
      this.#reported.add(message);
      this.#view.showNotice(message);
      console.error(error);
    });
  }

  get #playback() {
    if (this.#life.signal.aborted) throw new Error("the player has been destroyed");
    if (!this.#loaded) throw new Error("the project has not loaded: await player.ready first");
    return this.#loaded;
  }

  /** Clicks the green flag. */
  start() {
    this.#playback.start();
    this.#reported.clear();
  }

  stop() {
    this.#playback.stop();
  }

  get paused() {
    return this.#playback.isPaused;
  }

  set paused(paused) {
    this.#playback.isPaused = !!paused;
  }

  get turbo() {
    return this.#playback.engine.settings.turbo;
  }

  set turbo(turbo) {
    this.#playback.engine.settings.turbo = !!turbo;
    this.#view.press(".turbo", !!turbo);
  }

  /** @param {string} message */
  broadcast(message) {
    this.#playback.begin();
    this.#playback.engine.events.broadcast(String(message));
  }

  /**
   * @param {string} name As in Scratch.
   * @param {string} [sprite] For a variable that is for one sprite only.
   * @returns {Value}
   */
  getVariable(name, sprite) {
    return this.#find("variable", name, sprite).read();
  }

  /**
   * Throws a TypeError for a value that the compiled code does not expect there.
   * @param {string} name
   * @param {Value} value
   * @param {string} [sprite]
   */
  setVariable(name, value, sprite) {
    this.#find("variable", name, sprite).write(value);
  }

  /**
   * @param {string} name
   * @param {string} [sprite]
   * @returns {Value[]} A copy.
   */
  getList(name, sprite) {
    return this.#find("list", name, sprite).read().slice();
  }

  /**
   * @param {string} name
   * @param {Value[]} items
   * @param {string} [sprite]
   */
  setList(name, items, sprite) {
    this.#find("list", name, sprite).write(items);
  }

  /**
   * Adds a variable for all sprites, or a list if the value is an array.
   * @param {string} name
   * @param {Value | Value[]} value
   */
  define(name, value) {
    const { names, stage } = this.#playback.engine;
    names.define(stage, name, value);
  }

  /**
   * @param {"variable" | "list"} kind
   * @param {string} name
   * @param {string} [sprite]
   */
  #find(kind, name, sprite) {
    const { names, sprites, stage } = this.#playback.engine;
    const owner = sprite === undefined ? stage : sprites.get(sprite)?.original;
    if (!owner) throw new RangeError(`there is no sprite "${sprite}"`);
    const found = names.find(owner, kind, name);
    if (found) return found;
    const where = sprite === undefined ? "for all sprites" : `in the sprite "${sprite}"`;
    throw new RangeError(`there is no ${kind} "${name}" ${where}`);
  }

  /** Stops the project for good, and takes it off the page. */
  destroy() {
    this.#life.abort();
  }
}
