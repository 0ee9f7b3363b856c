// Keeps the page alive while one script runs for long, and tells the visitor which script it is.
import { offers } from "../engine/turns.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Project } from "../project.js" */
/** @import { View } from "./ui/view.js" */

/** In ms. A frame is first paused after as long as Scratch lets a warp script run. */
const FIRST_STRETCH = 500;
const LATER_STRETCH = 200;
const NOTICE_AFTER = 2000;

export class Watchdog {
  /** Looking up `performance` takes longer than reading it. */
  #clock = performance;
  #deadline = Infinity;
  #frameStart = 0;
  #isNoticeShown = false;
  #view;

  /**
   * @param {Project} project
   * @param {View} view
   */
  constructor({ stage, sprites }, view) {
    this.#view = view;
    const classes = [stage, ...sprites].map((target) => target.class);
    // A twin calls twins, and so would pass over a subclass's own methods.
    for (const own of classes) {
      if (offers.has(own) && !classes.some((other) => other.prototype instanceof own)) {
        offers.get(own)?.();
        offers.delete(own);
      }
    }
  }

  isLate = () => this.#clock.now() > this.#deadline;

  /** Runs a frame, or more of a paused one. @param {Engine} engine */
  step(engine) {
    const now = performance.now();
    if (!engine.busy) this.#frameStart = now;
    this.#deadline = now + (engine.busy ? LATER_STRETCH : FIRST_STRETCH);
    engine.step();
    const { busy } = engine;
    if (busy && performance.now() - this.#frameStart > NOTICE_AFTER) {
      const who = `Sprite "${busy.actor.name}", script "${busy.script.label}"`;
      this.#view.showNotice(
        `${who}: it is taking a long time, and may be in a loop that never ends.`,
      );
      this.#isNoticeShown = true;
    } else if (this.#isNoticeShown) {
      this.#view.showNotice(null);
      this.#isNoticeShown = false;
    }
  }
}
