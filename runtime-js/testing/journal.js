// What a project has said, played, broadcast and drawn, as a host hears of it.

/** @import { Actor } from "../engine/actor.js" */
/** @import { Host } from "../host.js" */
/** @import { PenMark } from "./api.js" */

/** Each kind of entry keeps at least this many, the latest. docs/limits.md states it. */
const MOST_KEPT = 100_000;

/** @param {number} rgb */
export function hexColor(rgb) {
  return `#${rgb.toString(16).padStart(6, "0")}`;
}

/**
 * @template Entry
 * @param {Entry[]} entries
 * @param {Entry} entry
 */
function keep(entries, entry) {
  if (entries.push(entry) === 2 * MOST_KEPT) entries.splice(0, MOST_KEPT);
}

export class Journal {
  /** @type {{ sheet: number, text: string }[]} */
  said = [];
  /** @type {string[]} */
  sounds = [];
  /** @type {string[]} */
  messages = [];
  /** @type {PenMark[]} */
  penMarks = [];
  /** The last question that was put. */
  question = "";
  /** The first error of a script, or failed assertion. @type {string | undefined} */
  error;
  /** @type {WeakMap<Actor, { text: string, at: number }>} */
  #lastSaid = new WeakMap();

  /** @type {Host} */
  host = {
    onSay: (actor, text) => this.#hear(actor, text),
    onQuestion: (text, asker) => {
      if (!asker) return;
      // A question in a bubble has been heard already, and comes here with no text.
      this.question = text || asker.bubble.text;
      if (text) this.#hear(asker, text);
    },
    onError: ({ message }) => void (this.error ??= message),
    onFailure: (message) => void (this.error ??= `an assertion failed: ${message}`),
    pen: {
      line: (x0, y0, x1, y1, size, rgb) => {
        const [from, to] = [
          { x: x0, y: y0 },
          { x: x1, y: y1 },
        ];
        keep(this.penMarks, { kind: "line", from, to, color: hexColor(rgb), size });
      },
      stamp: ({ x, y, name, sheet, costume }) => {
        const worn = sheet.costumes[costume].name;
        keep(this.penMarks, { kind: "stamp", at: { x, y }, sprite: name, costume: worn });
      },
      clear: () => void (this.penMarks.length = 0),
    },
    audio: {
      play: (_actor, sound) => void keep(this.sounds, sound.name),
      note: (_actor, _instrument, note) => keep(this.sounds, `note ${note}`),
      drum: (_actor, drum) => keep(this.sounds, `drum ${drum}`),
      update() {},
    },
  };

  /** @param {string} message */
  addMessage(message) {
    keep(this.messages, message);
  }

  /**
   * A loop that says the same in every frame shows one bubble, and so makes one entry.
   * @param {Actor} actor
   * @param {string} text
   */
  #hear(actor, text) {
    const { clock, settings } = actor.engine;
    const last = this.#lastSaid.get(actor);
    const goesOn = last?.text === text && clock.now - last.at < 1500 / settings.frameRate;
    this.#lastSaid.set(actor, { text, at: clock.now });
    if (!goesOn) keep(this.said, { sheet: actor.sheet.index, text });
  }
}
