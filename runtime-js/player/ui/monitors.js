// Monitors. Each is made when it is first shown, and a list has elements only for the rows in sight.
import { toNumber } from "../../values.js";
import { add, setText } from "./view.js";

/** @import { Engine } from "../../engine/engine.js" */
/** @import { Monitor } from "../../engine/monitors.js" */
/** @import { Value } from "../../values.js" */

/** As in style.js. */
const ROW_HEIGHT = 24;
/** More than fills the stage. */
const LONGEST_TEXT = 3000;
const GAP = 5;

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
  add(line, "b").append(label);
  const cell = add(line, "span", "value");
  const slider = mode === "slider" && kind === "variable" ? add(box, "input") : undefined;
  if (slider) {
    Object.assign(slider, { type: "range", min, max, step, ariaLabel: label });
    slider.oninput = () => write(slider.valueAsNumber);
  }
  /** @type {Value | undefined} */
  let shown;
  return (value) => {
    if (value === shown) return;
    shown = value;
    setText(cell, textOf(typeof value === "number" ? +value.toFixed(6) : value));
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
  add(box, "b").append(label);
  const scroller = Object.assign(add(box, "div", "rows"), { tabIndex: 0 });
  const rows = add(scroller, "div");
  const footer = add(box, "b");
  const mostRows = Math.ceil(height / ROW_HEIGHT);
  let scrolled = 0;
  scroller.onscroll = () => (scrolled = Math.floor(scroller.scrollTop / ROW_HEIGHT));

  return (items) => {
    const first = Math.max(0, Math.min(scrolled, items.length - mostRows));
    const count = Math.min(mostRows, items.length);
    setText(footer, `length ${items.length}`);
    rows.style.height = `${items.length * ROW_HEIGHT}px`;
    while (rows.children.length > count) rows.lastChild?.remove();
    while (rows.children.length < count) {
      const row = add(rows, "div", "line");
      add(row, "b");
      add(row, "span", "value");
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
   * @param {Element} parent
   */
  constructor(engine, parent) {
    this.#engine = engine;
    this.#parent = parent;
  }

  update() {
    const { monitors } = this.#engine;
    for (const monitor of monitors.all) {
      const view = this.#views.get(monitor);
      if (view?.box.hidden === monitor.visible) view.box.hidden = !monitor.visible;
      if (monitor.visible && view) view.show(monitors.read(monitor));
      else if (monitor.visible) this.#create(monitor);
    }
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
    const [x, y] = monitor.x === undefined ? this.#freePlace(box) : [monitor.x, monitor.y ?? 0];
    Object.assign(box.style, { left: `${x}px`, top: `${y}px` });
    this.#views.set(monitor, { box, show });
  }

  /** The first place, in columns from the left, that covers no other. @param {HTMLElement} box */
  #freePlace({ offsetWidth: width, offsetHeight: height }) {
    const { settings } = this.#engine;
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
