// Monitors. Each is made when it is first shown, and a list has elements only for the rows in sight.
import { toNumber } from "../../values.js";
import { add, addText, setText } from "./view.js";
import { translate } from "./words.js";

/** @import { Engine } from "../../engine/engine.js" */
/** @import { Monitor } from "../../engine/monitors.js" */
/** @import { Value } from "../../values.js" */

const STYLE = `
.monitor { position: absolute; pointer-events: auto;
  border: 1px solid #c3ccdb; border-radius: 4px; background: #e6f0ff; overflow: hidden;
  width: max-content; max-width: 100%; padding: 3px; white-space: pre-wrap; }
.monitor:not(.list) { min-width: min-content; }
.monitor b { margin: 0 5px; }
.line > b { flex: none; max-width: 240px; overflow-wrap: break-word; }
.line { display: flex; align-items: center; }
.value { min-width: 40px; min-height: 16px; margin: 0 5px; padding: 1px 2px;
  border-radius: 4px; background: var(--color, #ff8c1a); color: #fff; text-align: center; }
.long { overflow-wrap: anywhere; }
.large { padding: 0; }
.large b { display: none; }
.large .value { min-width: 48px; min-height: 22px; margin: 0; padding: 2px 4px; border-radius: 0;
  font-size: 16px; }
.monitor input { display: block; width: 100%; margin: 3px 0 0; accent-color: #855cd6; }
@media (any-pointer: coarse) {
  /* The slider takes a finger from beyond its track, so that the monitor can keep its size. */
  .monitor:has(input) { overflow: visible; }
  .monitor input { position: relative; z-index: 1; --reach: max(22px / var(--shown), 10px);
    height: calc(2 * var(--reach)); margin: calc(13px - var(--reach)) 0 calc(8px - var(--reach));
    background: none; touch-action: none; }
}
.list { display: flex; flex-direction: column; padding: 0; text-align: center; --color: #fc662c; }
.list > b { margin: 0; padding: 3px; background: #fff; }
.rows { position: relative; flex: 1; overflow: hidden auto; border-block: 1px solid #c3ccdb;
  scrollbar-width: thin; }
.rows > div:empty::after { content: attr(data-empty); line-height: 24px; }
.rows .line { position: absolute; width: 100%; height: 24px; }
.rows .value { flex: 1; min-width: 0; height: 22px; margin: 0 3px 0 0; padding: 4px 5px;
  overflow: hidden; white-space: pre; text-align: start; text-overflow: ellipsis; user-select: text; }
`;

/** As in the style above. */
const ROW_HEIGHT = 24;
/** More than fills the stage. */
const LONGEST_TEXT = 3000;
/** A longer value may be broken within a word, to keep it on the stage. */
const LONGEST_UNBROKEN = 16;
const GAP = 5;
/** About how wide a slider's knob is, in CSS pixels. */
const KNOB = 14;

/** The colour of a reporter's palette. @param {string} name */
function colorOf(name) {
  if (/position|direction/.test(name)) return "#4c97ff";
  if (/size|costume|backdrop/.test(name)) return "#9966ff";
  return { volume: "#cf63cf", tempo: "#0fbd8c" }[name] ?? "#5cb1d6";
}

/** @param {Value} value */
function textOf(value) {
  return String(value).slice(0, LONGEST_TEXT);
}

/**
 * @param {HTMLElement} box
 * @param {string} label
 * @param {Monitor} monitor
 * @param {(value: number) => void} write
 * @returns {(value: Value) => void}
 */
function valueMonitor(box, label, { kind, name, mode, min = 0, max = 100, step = 1 }, write) {
  box.classList.toggle("large", mode === "large");
  if (kind === "reporter") box.style.setProperty("--color", colorOf(name));
  const line = add(box, "div", "line");
  addText(line, "b").append(label);
  const cell = addText(line, "span", "value");
  const slider = mode === "slider" && kind === "variable" ? add(box, "input") : undefined;
  if (slider) {
    Object.assign(slider, { type: "range", min, max, step, ariaLabel: label });
    // Some phones move a slider only by its knob, which is too small for a finger to find.
    slider.onpointerdown = slider.onpointermove = ({ pointerType, clientX }) => {
      if (pointerType !== "touch") return;
      const { left, width } = slider.getBoundingClientRect();
      slider.valueAsNumber = min + ((max - min) * (clientX - left - KNOB / 2)) / (width - KNOB);
      write(slider.valueAsNumber);
    };
    slider.oninput = () => write(slider.valueAsNumber);
  }
  /** @type {Value | undefined} */
  let shown;
  return (value) => {
    if (value === shown) return;
    shown = value;
    const text = textOf(typeof value === "number" ? +value.toFixed(6) : value);
    setText(cell, text);
    cell.classList.toggle("long", text.length > LONGEST_UNBROKEN);
    if (slider) slider.value = `${toNumber(value)}`;
  };
}

/**
 * @param {HTMLElement} box
 * @param {string} label
 * @param {Monitor} monitor
 * @returns {(items: Value[]) => void}
 */
function listMonitor(box, label, monitor) {
  const height = monitor.height || 200;
  box.classList.add("list");
  box.style.cssText = `width: ${(monitor.width || 100) + 2}px; height: ${height + 2}px`;
  addText(box, "b").append(label);
  const scroller = Object.assign(add(box, "div", "rows"), { tabIndex: 0 });
  const rows = add(scroller, "div");
  rows.dataset.empty = translate("(empty)");
  const footer = addText(box, "b");
  const mostRows = Math.ceil(height / ROW_HEIGHT);
  let scrolled = 0;
  scroller.onscroll = () => (scrolled = Math.floor(scroller.scrollTop / ROW_HEIGHT));

  return (items) => {
    const first = Math.max(0, Math.min(scrolled, items.length - mostRows));
    const count = Math.min(mostRows, items.length);
    setText(footer, translate("length %", items.length));
    rows.style.height = `${items.length * ROW_HEIGHT}px`;
    while (rows.children.length > count) rows.lastChild?.remove();
    while (rows.children.length < count) {
      const row = add(rows, "div", "line");
      add(row, "b");
      addText(row, "span", "value");
    }
    for (let index = 0; index < count; index++) {
      const row = /** @type {HTMLElement} */ (rows.children[index]);
      row.style.top = `${(first + index) * ROW_HEIGHT}px`;
      setText(row.children[0], `${first + index + 1}`);
      setText(row.children[1], textOf(items[first + index]));
    }
  };
}

export class MonitorViews {
  /** @type {Map<Monitor, { box: HTMLElement, show: (value: any) => void }>} */
  #views = new Map();
  #engine;
  #parent;

  /**
   * @param {Engine} engine
   * @param {import("./view.js").View} view
   */
  constructor(engine, view) {
    view.addStyle(STYLE);
    this.#engine = engine;
    this.#parent = view.find(".monitors");
    // After a slider is let go, the arrow keys are meant for the project again.
    this.#parent.onclick = () => view.focus();
  }

  update() {
    const { monitors } = this.#engine;
    /** @type {Monitor[]} */
    const unplaced = [];
    for (const monitor of monitors.all) {
      const view = this.#views.get(monitor);
      if (view?.box.hidden === monitor.visible) view.box.hidden = !monitor.visible;
      if (!monitor.visible) continue;
      if (view) view.show(monitors.read(monitor));
      else if (monitor.x === undefined) unplaced.push(monitor);
      else this.#create(monitor);
    }
    // These come last, so that they can keep clear of those that have a place.
    for (const monitor of unplaced) this.#create(monitor);
  }

  /** @param {Monitor} monitor */
  #create(monitor) {
    const { monitors, names } = this.#engine;
    const { kind, name, sprite } = monitor;
    const label = sprite === undefined ? name : `${sprite}: ${name}`;
    const box = Object.assign(add(this.#parent, "div", "monitor"), { role: "group" });
    box.ariaLabel = label;
    /** @param {number} value */
    const write = (value) => names.find(monitors.ownerOf(monitor), "variable", name)?.write(value);
    /** @type {(value: any) => void} */
    const show = (kind === "list" ? listMonitor : valueMonitor)(box, label, monitor, write);
    show(monitors.read(monitor));
    const [left, top] =
      monitor.x === undefined
        ? this.#freePlace(box).map((length) => `${length}px`)
        : [
            this.#savedPlace(monitor.x, 480, box.offsetWidth),
            this.#savedPlace(monitor.y ?? 0, 360, box.offsetHeight),
          ];
    Object.assign(box.style, { left, top });
    if (kind !== "list") box.style.maxWidth = `calc(100% - ${left})`;
    this.#views.set(monitor, { box, show });
  }

  /**
   * A place is saved for Scratch's stage, which lies in the middle of a stage of another size.
   * @param {number} place
   * @param {number} side Of Scratch's stage.
   * @param {number} length Of the monitor.
   */
  #savedPlace(place, side, length) {
    const moved = `${place - side / 2}px + 50%`;
    const isKeptIn =
      this.#engine.isTurboWarp ||
      this.#engine.settings.width !== 480 ||
      this.#engine.settings.height !== 360;
    return isKeptIn ? `clamp(0px, ${moved}, 100% - ${length}px)` : `${place}px`;
  }

  /** The first place, in columns from the left, that covers no other. @param {HTMLElement} box */
  #freePlace({ offsetWidth, offsetHeight: height }) {
    const { settings } = this.#engine;
    const width = Math.min(offsetWidth, settings.width - GAP);
    const taken = [...this.#views.values()].map(({ box }) => ({
      left: box.offsetLeft,
      top: box.offsetTop,
      right: box.offsetLeft + box.offsetWidth + GAP,
      bottom: box.offsetTop + box.offsetHeight + GAP,
    }));
    for (let x = GAP; x + width <= settings.width; x += 4 * GAP) {
      const column = taken.filter(({ left, right }) => left < x + width && x < right);
      let y = GAP;
      for (const { top, bottom } of column.sort((a, b) => a.top - b.top)) {
        if (top < y + height) y = Math.max(y, bottom);
      }
      if (y + height <= settings.height) return [x, y];
    }
    return [GAP, GAP];
  }
}
