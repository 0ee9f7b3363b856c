// What a library reaches as `sprite.host.options`: the project's settings, while it runs.
import { clamp } from "../values.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Settings } from "../project.js" */

const LONGEST_SIDE = 4096;
const FASTEST = 250;

export class Options {
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** @returns {Settings} A copy. */
  get current() {
    return { ...this.#engine.settings };
  }

  /**
   * Gives whether anything changed. Numbers are brought within the limits of the command's flags.
   * @param {Partial<Settings>} changes
   */
  change(changes) {
    const { settings, core } = this.#engine;
    const before = this.current;
    const { width, height, frameRate } = Object.assign(settings, changes);
    settings.width = Math.round(clamp(width || 0, 1, LONGEST_SIDE));
    settings.height = Math.round(clamp(height || 0, 1, LONGEST_SIDE));
    settings.frameRate = clamp(frameRate || 0, 1, FASTEST);
    core.clone_limit(Math.ceil(settings.cloneLimit));
    core.stage_configure(settings.width, settings.height, settings.fencing);
    return Object.entries(settings).some(([name, value]) => value !== Reflect.get(before, name));
  }

  /** @param {string} name */
  setUsername(name) {
    this.#engine.host.username = name;
  }
}
