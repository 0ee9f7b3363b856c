// The keys on a touch screen. They lie below the stage or on both sides of it, and never over it.
import { add } from "../ui/view.js";
import { forThumbs, steer } from "./layout.js";
import { keyLabel } from "./words.js";

/** @import { View } from "../ui/view.js" */
/** @import { Cross, Layout } from "./layout.js" */

/** In CSS pixels: the room that a thumb needs beside the stage. */
const SIDE = 168;
/** The same for four small buttons in a row, and how many of those fill a direction pad's place. */
const [WIDE_SIDE, CROSS_PLACES] = [192, 12];
/** More buttons than this are small, and are shared between the thumbs. */
const FEW = 6;
/** The middle of a direction pad holds no key within this share of its radius. */
const REST = 0.18;
const ARROW = '<svg viewBox="0 0 24 24" aria-hidden="true"><path d="m6 16 6-9 6 9z"/></svg>';

const STYLE = `
.root.padded { display: grid; place-content: stretch; grid-template: auto 1fr / auto 1fr; }
.padded > .frame { grid-area: 1 / 1 / 2 / 3; place-self: center; width: 100%; }
.root.sides { grid-template: 1fr / 1fr auto 1fr; }
.sides > .frame { grid-area: 1 / 2; }
.root.padded:is(.fill, :fullscreen) > .frame, .sides > .frame { width: var(--room); }
.thumb { display: flex; flex-direction: column; align-items: center; justify-content: center;
  gap: 12px; padding: 12px; grid-area: 2 / 1; touch-action: none; user-select: none;
  -webkit-user-select: none; -webkit-touch-callout: none; }
.thumb + .thumb { grid-area: 2 / 2; }
.thumb:empty { padding: 0; }
.sides .thumb { grid-area: 1 / 1; padding: 0; gap: 8px; }
.sides .thumb + .thumb { grid-area: 1 / 3; }
.thumb button { width: var(--key); height: var(--key); border: 2px solid #8886; background: #8883;
  border-radius: 14px; font: bold 20px system-ui, sans-serif; }
.thumb button.held { background: #855cd6; color: #fff; }
.cross { --key: 48px; display: grid; gap: 2px; grid-template-areas: ". u ." "l . r" ". d ."; }
.cross.line { --key: 70px; display: flex; gap: 8px; }
.line.upright { flex-direction: column; }
.cross svg { rotate: var(--turn); }
.keys { --key: 64px; display: flex; flex-wrap: wrap; justify-content: center; gap: 10px; }
.keys button { border-radius: 32px; }
.keys.many { --key: 44px; gap: 4px; }
.keys .word { width: auto; min-width: calc(2 * var(--key) + 4px); padding: 0 8px; font-size: 15px; }
`;

export class TouchKeys {
  isShown = false;
  /** What each finger holds. @type {Map<number, { keys: string[], box?: Element, cross?: Cross }>} */
  #fingers = new Map();
  /** @type {Layout} */
  #layout = { crosses: [], buttons: [] };
  /** @type {Map<Element, Cross>} */
  #crosses = new Map();
  /** @type {Map<Element, string>} */
  #buttons = new Map();
  /** The left and the right one's places. @type {HTMLElement[]} */
  #thumbs = [];
  #view;
  #onChange;

  /**
   * @param {View} view
   * @param {() => void} onChange
   * @param {AbortSignal} signal
   */
  constructor(view, onChange, signal) {
    this.#view = view;
    this.#onChange = onChange;
    const reveal = () => {
      if (this.isShown || signal.aborted) return;
      this.isShown = true;
      view.addStyle(STYLE);
      this.#thumbs = [this.#addThumb(), this.#addThumb()];
      this.#fit();
      // The fit changes sizes, which an observer may not do at once.
      const observer = new ResizeObserver(() => requestAnimationFrame(() => this.#fit()));
      observer.observe(view.root);
      signal.addEventListener("abort", () => observer.disconnect());
    };
    if (matchMedia("(pointer: coarse)").matches) reveal();
    // A laptop's screen may never be touched, so there the keys wait for a finger.
    view.root.addEventListener("pointerup", ({ pointerType }) => {
      if (pointerType === "touch") setTimeout(reveal, 100);
    });
  }

  get pressed() {
    return [...this.#fingers.values()].flatMap(({ keys }) => keys);
  }

  /** @param {Layout} layout */
  show(layout) {
    this.#layout = forThumbs(layout);
    if (this.isShown) this.#fit();
  }

  #addThumb() {
    const thumb = add(this.#view.root, "div", "thumb");
    const types = ["over", "down", "move", "up", "cancel"].map((type) => `pointer${type}`);
    for (const type of types) {
      thumb.addEventListener(type, (event) => this.#point(thumb, /** @type {any} */ (event)));
    }
    // A tap must not take the focus, nor a long press open a menu.
    for (const type of ["mousedown", "contextmenu"]) {
      thumb.addEventListener(type, (event) => event.preventDefault());
    }
    return thumb;
  }

  /**
   * @param {HTMLElement} thumb
   * @param {PointerEvent} event
   */
  #point(thumb, event) {
    const { type, pointerId, clientX: x, clientY: y } = event;
    // The stage's pointer stays where it was.
    event.stopPropagation();
    if (type === "pointerdown") {
      if (event.isTrusted) thumb.setPointerCapture(pointerId);
      // A thumb drifts, so one that lands on a direction pad steers with it until it is lifted.
      const box = /** @type {Element} */ (event.target).closest(".cross") ?? undefined;
      this.#fingers.set(pointerId, { keys: [], box, cross: box && this.#crosses.get(box) });
    }
    const finger = this.#fingers.get(pointerId);
    if (!finger) return;
    if (type === "pointerup" || type === "pointercancel") this.#fingers.delete(pointerId);
    else if (finger.cross && finger.box?.isConnected) {
      const { left, top, width, height } = finger.box.getBoundingClientRect();
      const [across, down] = [(2 * (x - left)) / width - 1, (2 * (y - top)) / height - 1];
      const own = finger.cross.flatMap((key) => key ?? []);
      finger.keys = own.length === 1 ? own : steer(finger.cross, across, down, REST);
    } else {
      const under = [...this.#buttons].filter(([button]) => {
        const { left, top, right, bottom } = button.getBoundingClientRect();
        return x > left - 4 && x < right + 4 && y > top - 4 && y < bottom + 4;
      });
      finger.keys = under.slice(0, 1).map(([, key]) => key);
    }
    const { pressed } = this;
    this.#buttons.forEach((key, button) => button.classList.toggle("held", pressed.includes(key)));
    this.#onChange();
  }

  /** Puts the keys where they leave the stage more room. */
  #fit() {
    const { root } = this.#view;
    const { crosses, buttons } = this.#layout;
    if (crosses.length + buttons.length === 0) return;
    const aspect = +getComputedStyle(root).getPropertyValue("--aspect");
    const tallest = root.matches(".fill, :fullscreen") ? root.clientHeight : innerHeight;
    const height = tallest - this.#view.find(".bar").offsetHeight;
    const width = root.clientWidth;
    const size = `${[width, height, crosses, buttons]}`;
    if (size === root.dataset.fitted) return;
    root.dataset.fitted = size;

    root.classList.add("padded");
    root.classList.remove("sides");
    this.#build(false);
    const needed = this.#thumbs.map((thumb) =>
      [...thumb.children].reduce((sum, group) => sum + group.clientHeight + 12, 12),
    );
    const above = Math.min(width, (height - Math.max(...needed)) * aspect);
    const between = Math.min(
      width - 2 * (buttons.length > FEW ? WIDE_SIDE : SIDE),
      height * aspect,
    );
    root.style.setProperty("--room", `${Math.max(above, between)}px`);
    if (root.classList.toggle("sides", between > above)) this.#build(true);
  }

  /** @param {boolean} isAtSides */
  #build(isAtSides) {
    const [left, right] = this.#thumbs;
    const { crosses, buttons } = this.#layout;
    for (const thumb of this.#thumbs) thumb.replaceChildren();
    this.#buttons.clear();
    this.#crosses.clear();
    // As on a keyboard, WASD is on the left when there are arrows too.
    const sides = crosses.length > 1 ? [right, left] : [left];
    const isShared = isAtSides || crosses.length > 1;
    const taken = crosses.length === 1 ? CROSS_PLACES : 0;
    const middle = isShared ? Math.max(0, Math.floor((buttons.length - taken) / 2)) : 0;
    for (const [side, keys] of [buttons.slice(0, middle), buttons.slice(middle)].entries()) {
      if (keys.length === 0) continue;
      const group = add(this.#thumbs[side], "div", buttons.length > FEW ? "keys many" : "keys");
      for (const key of keys) this.#addButton(group, key);
    }
    crosses.forEach((cross, index) => this.#addCross(sides[index], cross));
    left.style.width =
      crosses.length > 1 && !isAtSides ? `${this.#view.root.clientWidth / 2}px` : "";
  }

  /**
   * @param {HTMLElement} thumb
   * @param {Cross} cross
   */
  #addCross(thumb, cross) {
    const [up, left, down, right] = cross;
    const shape = !up && !down ? "line" : !left && !right ? "line upright" : "";
    const box = add(thumb, "div", `cross ${shape}`);
    this.#crosses.set(box, cross);
    cross.forEach((key, side) => {
      // An empty place keeps the middle of a cross where a thumb expects it.
      if (!key && shape) return;
      const button = key ? this.#addButton(box, key) : add(box, "span");
      button.style.cssText = `grid-area: ${"uldr"[side]}; --turn: ${-90 * side}deg;
        min-width: var(--key); min-height: var(--key)`;
      if (key?.endsWith("arrow")) button.innerHTML = ARROW;
    });
  }

  /**
   * @param {HTMLElement} parent
   * @param {string} key
   */
  #addButton(parent, key) {
    const label = keyLabel(key);
    const button = add(parent, "button", key.length > 1 ? "word" : "");
    Object.assign(button, { textContent: label, tabIndex: -1 }).setAttribute("aria-label", label);
    this.#buttons.set(button, key);
    return button;
  }
}
