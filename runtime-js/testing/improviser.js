// Makes up input for a project that has no test, from the keys, clicks and questions that it listens
// for. The same project and seed give the same input.
import { KEY_NAMES } from "../engine/input.js";
import { pointOn } from "../headless/drag.js";
import { randomStream } from "../headless/repeatable.js";
import { outline } from "./outline.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { InputEvent } from "../headless/replay.js" */

/** @typedef {Omit<InputEvent, "frame">} Input */

/** What is pressed for "any". */
const ANY_KEYS = ["space", "enter", "a", "1"];
const NUMBERS = ["1", "2", "3", "5", "10", "12", "0", "-1", "2.5"];
const WORDS = ["yes", "no", "Ada", ""];
/** In frames: the longest pause between two actions, and the longest that a key is held. */
const LONGEST_PAUSE = 10;
const LONGEST_HOLD = 30;

export class Improviser {
  /** The keys that the project has hats for, or has asked about. @type {Set<string>} */
  #keys = new Set();
  /** The frame in which each held key is let go. "" is the pointer's button. @type {Map<string, number>} */
  #held = new Map();
  /** How often each key has been pressed, or each sprite clicked. @type {Map<unknown, number>} */
  #tries = new Map();
  #nextFrame = 2;
  #engine;
  #random;
  #record;

  /**
   * @param {Engine} engine
   * @param {(input: { event: InputEvent } | { answer: string }) => void} record
   */
  constructor(engine, record) {
    this.#engine = engine;
    this.#record = record;
    this.#random = randomStream(~(engine.host.seed ?? 0n));
    engine.input.asked = this.#keys;
    for (const { event } of engine.sheets.flatMap((sheet) => sheet.scripts)) {
      if (event.startsWith("key ")) this.#keys.add(event.slice("key ".length).toLowerCase());
    }
  }

  /** @param {number} frame */
  eventsFor(frame) {
    const inputs = this.#releases(frame);
    if (frame >= this.#nextFrame) {
      this.#nextFrame = frame + this.#upTo(LONGEST_PAUSE);
      // What has just been let go stays up for a frame, so that the project can see that.
      if (inputs.length === 0) inputs.push(...this.#action(frame));
    }
    const events = inputs.map((input) => ({ frame, ...input }));
    for (const event of events) this.#record({ event });
    return events;
  }

  answer() {
    const expected = outline?.answers ?? [];
    const isExpected = expected.length > 0 && this.#random() < 0.6;
    const others = this.#random() < 0.75 ? NUMBERS : WORDS;
    const answer = isExpected ? this.#leastTried(expected) : this.#oneOf(others);
    this.#record({ answer });
    return answer;
  }

  /**
   * @param {number} frame
   * @returns {Input[]}
   */
  #releases(frame) {
    const due = [...this.#held].filter(([, end]) => end <= frame).map(([key]) => key);
    const { pointerX, pointerY } = this.#engine.input;
    return due.map((key) => {
      this.#held.delete(key);
      return key === "" ? { mouse: [pointerX, pointerY], down: false } : { key, down: false };
    });
  }

  /**
   * @param {number} frame
   * @returns {Input[]}
   */
  #action(frame) {
    const known = [...this.#keys].flatMap((key) => (key === "any" ? ANY_KEYS : key));
    const keys = known.filter((key) => {
      return (key.length === 1 || KEY_NAMES.includes(key)) && !this.#held.has(key);
    });
    const buttons = this.#engine.layers().filter(({ visible, sheet }) => {
      return visible && sheet.scripts.some(({ event }) => event === "click");
    });
    // Any project may follow the pointer, or look at its button, so the pointer always takes part.
    const choices = [...keys, ...buttons, undefined];
    const choice = this.#random() < 0.5 ? this.#leastTried(choices) : this.#oneOf(choices);
    if (typeof choice === "string") {
      this.#held.set(choice, frame + this.#upTo(this.#random() < 0.5 ? 3 : LONGEST_HOLD));
      return [{ key: choice, down: true }];
    }
    const isDown = this.#held.has("");
    const target = choice ?? this.#oneOf(this.#engine.layers());
    const mouse = this.#placeOn(target);
    if (isDown || (!choice && this.#random() < 0.5)) return [{ mouse }];
    this.#held.set("", frame + this.#upTo(choice ? 2 : LONGEST_PAUSE));
    return [{ mouse, down: true }];
  }

  /**
   * A point on a sprite, or anywhere for the stage and for a sprite that cannot be reached.
   * @param {Actor} actor
   * @returns {[number, number]}
   */
  #placeOn(actor) {
    const { width, height } = this.#engine.settings;
    const point = actor.visible && !actor.isStage ? pointOn(actor) : undefined;
    const [x, y] = point
      ? [point.x, point.y]
      : [width, height].map((it) => this.#upTo(it - 1) - it / 2);
    // Adding 0 turns a minus zero, which JSON does not keep, into zero.
    return [Math.round(x) + 0, Math.round(y) + 0];
  }

  /** A whole number from 1. @param {number} most */
  #upTo(most) {
    return 1 + Math.floor(this.#random() * most);
  }

  /**
   * @template Choice
   * @param {Choice[]} choices
   */
  #oneOf(choices) {
    return choices[this.#upTo(choices.length) - 1];
  }

  /**
   * So that even a short run tries everything once.
   * @template Choice
   * @param {Choice[]} choices
   */
  #leastTried(choices) {
    /** @param {Choice} choice */
    const tries = (choice) => this.#tries.get(choice) ?? 0;
    const fewest = Math.min(...choices.map(tries));
    const choice = this.#oneOf(choices.filter((it) => tries(it) === fewest));
    this.#tries.set(choice, fewest + 1);
    return choice;
  }
}
