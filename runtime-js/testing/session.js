// The playthrough that a test is looking at, and how frames go by in it. The game, its sprites and
// its variables are views of this, so they stay good when the test restarts or tries something out.
import { REPLAY_EPOCH } from "../engine/clock.js";
import { sources } from "../headless/repeatable.js";
import { Playthrough } from "./playthrough.js";
import { Failure, Mistake } from "./problems.js";
import { takeReadings } from "./readings.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Target } from "./collisions.js" */
/** @import { Deed, Setup } from "./playthrough.js" */

/** In seconds of the game. A test that goes on for longer has a loop with no end. */
export const LONGEST_PLAY = 3600;

/** A test that looks at the game this often between two frames has a loop with no end, too. */
const MOST_LOOKS = 3_000_000;

class Session {
  /** @type {Playthrough | undefined} */
  #play;
  /** Whether a condition or a watcher is being called, which must not run frames itself. */
  #isBetweenFrames = false;
  /** Since the last frame. */
  #looks = 0;

  /** Makes `Date` follow the playthrough that is being looked at. */
  takeOverTheClock() {
    sources.now = () => this.#play?.engine.clock.instant ?? REPLAY_EPOCH;
  }

  get play() {
    if (!this.#play) throw new Mistake("this can be used only inside test()");
    if (++this.#looks > MOST_LOOKS) {
      this.#looks = 0;
      throw new Mistake("this loop never lets a frame run: use game.runUntil() or game.step()");
    }
    return this.#play;
  }

  /**
   * Loads the project as it was saved, and clicks the green flag.
   * @param {number} seed
   * @param {Setup} [setup]
   */
  restart(seed, setup = this.play.setup) {
    this.#refuseNesting();
    this.#play = undefined;
    this.#play = new Playthrough(setup, seed);
    const deed = `clicked the green flag${seed === 1 ? "" : ` with seed ${seed}`}`;
    this.act(({ engine }) => engine.greenFlag(), deed);
  }

  /**
   * @param {Deed} deed
   * @param {string | (() => string)} [words] For the story, if the test does this once.
   * @param {string} [activity] For the story, if the test does this while frames are running.
   */
  act(deed, words, activity) {
    const { play } = this;
    play.act(deed);
    if (!this.#isBetweenFrames) {
      if (words) play.story.add(typeof words === "string" ? words : words());
    } else if (activity) play.story.addMeanwhile(activity);
  }

  /**
   * Runs frames until there have been so many or the condition holds, and gives its last answer.
   * The readings that are left are those of that answer.
   * @template Answer
   * @param {number} frames
   * @param {string} deed What the story says that the test did meanwhile.
   * @param {() => Answer} [until]
   */
  run(frames, deed, until) {
    this.#refuseNesting();
    this.#isBetweenFrames = true;
    try {
      for (let left = frames; ; left--) {
        takeReadings();
        const answer = until?.();
        if (answer || left <= 0) return answer;
        this.#step(deed);
      }
    } finally {
      this.#isBetweenFrames = false;
    }
  }

  /** @param {string} deed */
  #step(deed) {
    const { play } = this;
    if (play.time >= LONGEST_PLAY) {
      throw new Mistake("the test has played for an hour of the game's time: give its loop an end");
    }
    if (play.engine.promises.size > 0) {
      throw new Mistake("the project waits for a promise: `await game.settle()` after each frame");
    }
    play.step();
    this.#looks = 0;
    if (deed !== UNTOLD) play.story.extend(deed, 1 / play.engine.settings.frameRate);
    const { error } = play.journal;
    if (error) throw this.failure("the project to run without an error", error);
    for (const watcher of play.watchers) watcher();
  }

  #refuseNesting() {
    if (!this.#isBetweenFrames) return;
    throw new Mistake(
      "the game cannot be run from inside a condition or eachFrame(): use hold() and release() " +
        "there, which take no time",
    );
  }

  /**
   * Looks at a copy for as long as `work` takes.
   * @template Result
   * @param {Playthrough} copy
   * @param {() => Result} work
   */
  within(copy, work) {
    const [original, wasBetweenFrames] = [this.play, this.#isBetweenFrames];
    this.#play = copy;
    this.#isBetweenFrames = false;
    try {
      return work();
    } finally {
      this.#play = original;
      this.#isBetweenFrames = wasBetweenFrames;
    }
  }

  /**
   * Whether an actor touched a target in the last frame. The first time that a pair is asked about,
   * nobody has been watching it, so the run so far is played again.
   * @param {() => Actor} actor
   * @param {Target} target
   * @returns {boolean}
   */
  hasTouched(actor, target) {
    const { play } = this;
    const known = play.collisions.hasTouched(actor(), target);
    if (known !== undefined) return known;
    const pair = { sheet: actor().sheet.index, target };
    const { pairs } = play.setup;
    if (!pairs.some((other) => JSON.stringify(other) === JSON.stringify(pair))) pairs.push(pair);
    this.#play = Object.assign(play.copy(), { watchers: play.watchers });
    return this.hasTouched(actor, target);
  }

  /**
   * @param {string} expected
   * @param {string} happened
   */
  failure(expected, happened) {
    return new Failure(this.play, expected, happened);
  }
}

/** In place of a deed, for the frames that a tap or a click takes. */
export const UNTOLD = "untold";

export const session = new Session();
