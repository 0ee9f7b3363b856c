// Plays a keyboard game with no keyboard: by touch, or with a gamepad.
import { pressedOnGamepads } from "./gamepad.js";
import { arrange } from "./layout.js";
import { TouchKeys } from "./touch.js";

/** @import { Engine } from "../../engine/engine.js" */
/** @import { View } from "../ui/view.js" */

/** More would not fit a phone. */
const MOST_KEYS = 48;

export class Pad {
  /** Those that the project is known to listen for. @type {Set<string>} */
  #keys = new Set();
  #layout = arrange(this.#keys);
  /** @type {Set<string>} */
  #held = new Set();
  #isChosen;
  #input;
  #view;
  #touch;
  #setKey;

  /**
   * @param {Engine} engine
   * @param {View} view
   * @param {string[] | undefined} chosen The author's keys. With none at all, no pad is shown.
   * @param {(name: string, isDown: boolean) => void} setKey
   * @param {AbortSignal} signal
   */
  constructor({ input, project, sheets }, view, chosen, setKey, signal) {
    this.#input = input;
    this.#view = view;
    this.#setKey = setKey;
    this.#isChosen = !!chosen?.length;
    if (chosen?.length !== 0) this.#touch = new TouchKeys(view, () => this.#press(), signal);
    const events = sheets.flatMap(({ scripts }) => scripts.map(({ event }) => event));
    const hats = events.flatMap((event) => event.toLowerCase().match(/(?<=^key ).+/) ?? []);
    const keys = chosen?.length ? chosen : [...(project.keys ?? []), ...hats];
    this.#learn(keys.map((key) => input.nameOf(key)));
  }

  /** @param {Iterable<string>} keys */
  #learn(keys) {
    const known = this.#keys.size;
    for (const key of keys) if (key && this.#keys.size < MOST_KEYS) this.#keys.add(key);
    if (this.#keys.size === known) return;
    this.#layout = arrange(this.#keys);
    this.#touch?.show(this.#layout);
  }

  /** Call it before each frame. Gives whether a gamepad holds a key. */
  update() {
    const { asked } = this.#input;
    // A script may compute a key's name, which the compiler cannot know.
    if (asked) this.#learn(asked);
    asked?.clear();
    const { keys, isConnected } = this.#press();
    if (!this.#isChosen && (isConnected || this.#touch?.isShown)) this.#input.asked ??= new Set();
    return keys.length > 0;
  }

  #press() {
    const hasTurn = this.#view.hasFocus || document.activeElement === document.body;
    const gamepads = hasTurn ? pressedOnGamepads(this.#layout) : { keys: [], isConnected: false };
    const held = new Set([...gamepads.keys, ...(this.#touch?.pressed ?? [])]);
    /** @param {string} key */
    const typed = (key) => (key === "any" ? "space" : key);
    for (const key of this.#held) if (!held.has(key)) this.#setKey(typed(key), false);
    for (const key of held) if (!this.#held.has(key)) this.#setKey(typed(key), true);
    this.#held = held;
    return gamepads;
  }
}
