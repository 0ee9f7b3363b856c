// Measures the time and counts the calls of each script and custom block, for `run --profile`.
import { outline } from "./outline.js";

/** @import { Project } from "../project.js" */

/**
 * As src/grading/profile.rs reads it. `time` is in ms, without the custom blocks that it calls.
 * @typedef {{ sprite: string, label: string, calls: number, time: number }} Cost
 */

/** What is running now, and since when. @type {Cost | undefined} */
let current;
let since = 0;

/** Charges the time so far to what was running, and gives that. @param {Cost | undefined} next */
function switchTo(next) {
  const [previous, now] = [current, performance.now()];
  if (previous) previous.time += now - since;
  current = next;
  since = now;
  return previous;
}

/**
 * @template Result
 * @param {Cost} cost
 * @param {() => Result} work
 */
function charged(cost, work) {
  const caller = switchTo(cost);
  try {
    return work();
  } finally {
    switchTo(caller);
  }
}

/**
 * A generator runs a turn at a time, so each of its turns is measured.
 * @param {Function} code
 * @param {Cost} cost
 */
function measured(code, cost) {
  /** @this {unknown} @param {unknown[]} inputs */
  function wrapper(...inputs) {
    cost.calls++;
    const result = charged(cost, () => code.apply(this, inputs));
    if (result?.[Symbol.toStringTag] !== "Generator") return result;
    const steps = { [Symbol.iterator]: () => steps };
    /** @param {"next" | "throw" | "return"} name */
    const turn = (name) => (/** @type {unknown} */ sent) => charged(cost, () => result[name](sent));
    return Object.assign(steps, {
      next: turn("next"),
      throw: turn("throw"),
      return: turn("return"),
    });
  }
  return Object.defineProperty(wrapper, "name", { value: code.name });
}

/**
 * Wraps a project's scripts and methods, and gives their costs, which grow as it runs.
 * @param {Project} project
 */
export function profile({ stage, sprites }) {
  /** @type {Cost[]} */
  const costs = [];
  for (const [sheet, { name, class: type }] of [stage, ...sprites].entries()) {
    const routines = outline?.routines.filter((routine) => routine.sheet === sheet) ?? [];
    const labels = new Map(routines.map(({ method, label }) => [method, label]));
    /** @param {string} label */
    const costOf = (label) => {
      costs.push({ sprite: name ?? type.name, label, calls: 0, time: 0 });
      return costs[costs.length - 1];
    };
    /** How many scripts have had each hat. @type {Map<string, number>} */
    const seen = new Map();
    for (const script of type.scripts) {
      const number = (seen.get(script.label) ?? 0) + 1;
      seen.set(script.label, number);
      script.body = measured(
        script.body,
        costOf(script.label + (number > 1 ? ` (${number})` : "")),
      );
    }
    for (const [key, { value }] of Object.entries(
      Object.getOwnPropertyDescriptors(type.prototype),
    )) {
      if (typeof value !== "function" || key === "constructor") continue;
      Object.assign(type.prototype, { [key]: measured(value, costOf(labels.get(key) ?? key)) });
    }
  }
  return costs;
}
