// Speech and thought bubbles. They are elements, so that their text is sharp and can be read aloud.
import { addText } from "./view.js";

/** @import { Actor } from "../../engine/actor.js" */

const STYLE = `
.bubble { position: absolute; top: 0; left: 0;
  width: max-content; min-width: 74px; max-width: 194px; padding: 10px; font-size: 14px;
  line-height: 16px; white-space: pre-wrap; overflow-wrap: anywhere; border-radius: 18px;
  border: 2px solid #d9d9d9; background: #fff; }
.bubble svg { position: absolute; top: 100%; left: 10px; width: 24px; height: 16px; margin-top: -1px;
  fill: #fff; stroke: #d9d9d9; stroke-linecap: butt; }
.bubble.left svg { left: auto; right: 10px; scale: -1 1; }
`;

/** What a bubble's tail adds to its height. */
const TAIL = 12;
/** @type {Record<string, string>} */
const TAILS = {
  say: '<path stroke="none" d="M7 0h15v3H7z"/><path d="M7 1c1 6-1 9-4 12 8 0 15-4 19-11"/>',
  think: '<circle cx="15" cy="5" r="4"/><circle cx="6" cy="12" r="2.5"/>',
};

class Bubble {
  #kind = "";
  #text = "";
  #width = 0;
  #height = 0;
  #isLeft = false;

  /** @param {Element} parent */
  constructor(parent) {
    this.element = addText(parent, "div", "bubble");
  }

  /** Apart from `place`, so that the browser lays all bubbles out at once. @param {Actor} actor */
  write({ bubble: { kind, text } }) {
    if (kind === this.#kind && text === this.#text) return;
    this.element.innerHTML = `<svg aria-hidden="true">${TAILS[kind]}</svg>`;
    this.element.append(text);
    this.#kind = kind;
    this.#text = text;
    this.#width = 0;
  }

  measure() {
    if (this.#width > 0) return;
    this.#width = this.element.offsetWidth;
    this.#height = this.element.offsetHeight + TAIL;
  }

  /** It stays on its side of the sprite until only the other side has room. @param {Actor} actor */
  place({ core, slot, engine: { settings } }) {
    core.bubble_bounds(slot);
    const [left, right] = [0, 1].map((side) => settings.width / 2 + core.result(side));
    const rightmost = settings.width - this.#width;
    const fitsLeft = left > this.#width;
    if (fitsLeft !== right < rightmost) this.#isLeft = fitsLeft;
    const x = Math.max(0, Math.min(this.#isLeft ? left - this.#width : right, rightmost));
    const y = Math.max(0, settings.height / 2 - core.result(2) - this.#height);
    this.element.classList.toggle("left", this.#isLeft);
    this.element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}

export class Bubbles {
  /** @type {Map<Actor, Bubble>} */
  #open = new Map();
  #parent;

  /** @param {import("./view.js").View} view */
  constructor(view) {
    view.addStyle(STYLE);
    this.#parent = view.find(".bubbles");
  }

  /** @param {Actor[]} layers */
  update(layers) {
    const open = this.#open;
    for (const [actor, bubble] of open) {
      if (!actor.isBubbleOpen && open.delete(actor)) bubble.element.remove();
    }
    for (const actor of layers) {
      if (actor.isBubbleOpen && !open.has(actor)) open.set(actor, new Bubble(this.#parent));
    }
    open.forEach((bubble, actor) => bubble.write(actor));
    open.forEach((bubble) => bubble.measure());
    open.forEach((bubble, actor) => bubble.place(actor));
  }
}
