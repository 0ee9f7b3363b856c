// What a test has done to a game, kept in words for the message of a failure.
import { listed, seconds } from "./words.js";

/**
 * @typedef {object} Step
 * @property {string} deed Such as "clicked the green flag". It is empty while the test only waits.
 * @property {number} [time] How long it went on, in seconds.
 * @property {string[]} meanwhile What the test changed while frames were running.
 */

/** A message tells no more than the last steps. */
const MOST_STEPS = 4;

export class Story {
  /** @type {Step[]} */
  #steps = [];
  #isCutShort = false;

  copy() {
    const story = new Story();
    story.#steps = this.#steps.map((step) => ({ ...step, meanwhile: [...step.meanwhile] }));
    story.#isCutShort = this.#isCutShort;
    return story;
  }

  /** @param {string} deed */
  add(deed) {
    if (this.#steps.push({ deed, meanwhile: [] }) <= MOST_STEPS) return;
    this.#steps.shift();
    this.#isCutShort = true;
  }

  /**
   * Counts time towards the last step if that is the same deed going on.
   * @param {string} deed
   * @param {number} time
   */
  extend(deed, time) {
    const last = this.#steps.at(-1);
    if (last?.deed !== deed || last.time === undefined) this.add(deed);
    const step = this.#steps[this.#steps.length - 1];
    step.time = (step.time ?? 0) + time;
  }

  /** @param {string} activity Such as 'moving "Cat"'. */
  addMeanwhile(activity) {
    const { meanwhile } = this.#steps[this.#steps.length - 1];
    if (!meanwhile.includes(activity)) meanwhile.push(activity);
  }

  /** Worded to follow "the test". */
  toString() {
    const parts = this.#steps.map(({ deed, time }) => {
      return `${deed || "waited"}${time === undefined ? "" : ` for ${seconds(time)}`}`;
    });
    const start = this.#isCutShort ? "played for a while. Then it " : "";
    const meanwhile = [...new Set(this.#steps.flatMap((step) => step.meanwhile))];
    const end = meanwhile.length > 0 ? `. Meanwhile it was ${together(meanwhile)}` : "";
    return start + listed(parts) + end;
  }
}

/** Says a verb once where it repeats: 'moving "Cat" and "Dog"'. @param {string[]} activities */
function together(activities) {
  const parts = activities.toSorted().map((activity, index, all) => {
    const verb = activity.slice(0, activity.indexOf(" ") + 1);
    return all[index - 1]?.startsWith(verb) ? activity.slice(verb.length) : activity;
  });
  return listed(parts, "and", 3);
}
