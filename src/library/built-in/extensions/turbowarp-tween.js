// TurboWarp's Tween, with Robert Penner's easing curves.
import { toNumber } from "sb3-transpile/runtime";

/** @import { Sprite } from "sb3-transpile/runtime" */

const OVERSHOOT = 1.70158;
/** Where each arc of a bouncing ball ends and has its top, in 2.75ths of the time, and its height. */
const ARCS = [
  { end: 1, top: 0, drop: 1 },
  { end: 2, top: 1.5, drop: 1 / 4 },
  { end: 2.5, top: 2.25, drop: 1 / 16 },
  { end: Infinity, top: 2.625, drop: 1 / 64 },
];

/**
 * Each curve as it eases in, from (0, 0) to (1, 1). Two of them swing more in a curve of two halves.
 * @type {Record<string, (t: number, isHalf: boolean) => number>}
 */
const CURVES = {
  sine: (t) => 1 - Math.cos((t * Math.PI) / 2),
  quad: (t) => t * t,
  cubic: (t) => t * t * t,
  quart: (t) => t * t * t * t,
  quint: (t) => t * t * t * t * t,
  expo: (t) => (t === 0 ? 0 : Math.pow(2, 10 * t - 10)),
  circ: (t) => 1 - Math.sqrt(1 - t * t),
  back: (t, isHalf) => t * t * (t + (t - 1) * OVERSHOOT * (isHalf ? 1.525 : 1)),
  elastic: (t, isHalf) =>
    t && Math.pow(2, 10 * t - 10) * Math.cos(((t - 1) * 2 * Math.PI) / (isHalf ? 0.45 : 0.3)),
  bounce(t) {
    const time = 2.75 * (1 - t);
    const { top, drop } = ARCS.find(({ end }) => time < end) ?? ARCS[0];
    return drop - (time - top) * (time - top);
  },
};

/**
 * How far along a tween is after a share of its time.
 * @param {string} curve An unknown one is a straight line.
 * @param {string} direction
 * @param {number} t
 */
function progress(curve, direction, t) {
  if (!Object.hasOwn(CURVES, curve)) return t;
  const easeIn = CURVES[curve];
  if (direction === "in") return easeIn(t, false);
  if (direction === "out") return 1 - easeIn(1 - t, false);
  if (direction !== "in out") return 0;
  return t < 0.5 ? easeIn(2 * t, true) / 2 : 1 - easeIn(2 - 2 * t, true) / 2;
}

/** @param {{ MODE: string, DIRECTION: string, START: number, END: number, AMOUNT: number }} inputs */
export function ease({ MODE, DIRECTION, START, END, AMOUNT }) {
  if (MODE !== "linear" && !Object.hasOwn(CURVES, MODE)) return START;
  return toNumber(progress(MODE, DIRECTION, AMOUNT / 100) * (END - START) + START);
}

/**
 * Calls `set` once a frame with values on the way from `from` to `to`.
 * @param {Sprite} sprite
 * @param {[seconds: number, curve: string, direction: string]} timing
 * @param {number[]} from
 * @param {number[]} to
 * @param {(...values: number[]) => void} set
 */
function* tween({ host }, [seconds, curve, direction], from, to, set) {
  const start = host.time;
  let share = 0;
  do {
    set(...from.map((value, index) => toNumber(value + (to[index] - value) * share)));
    yield* host.giveWay();
    share = progress(curve, direction, (host.time - start) / (1000 * seconds));
  } while (host.time - start < 1000 * seconds);
  set(...to);
}

/**
 * @param {Sprite} sprite
 * @param {{ X: number, Y: number, SEC: number, MODE: string, DIRECTION: string }} inputs
 */
export function* tweenTo(sprite, { X, Y, SEC, MODE, DIRECTION }) {
  const from = [sprite.x, sprite.y];
  yield* tween(sprite, [SEC, MODE, DIRECTION], from, [X, Y], (x, y) => sprite.goTo(x, y));
}

/** @type {Map<string, "x" | "y" | "direction" | "size">} */
const PROPERTIES = new Map([
  ["x position", "x"],
  ["y position", "y"],
  ["direction", "direction"],
  ["size", "size"],
]);

/**
 * @param {Sprite} sprite
 * @param {{ PROPERTY: string, VALUE: number, SEC: number, MODE: string, DIRECTION: string }} inputs
 */
export function* tweenProperty(sprite, { PROPERTY, VALUE, SEC, MODE, DIRECTION }) {
  const key = PROPERTIES.get(PROPERTY);
  yield* tween(sprite, [SEC, MODE, DIRECTION], [key ? sprite[key] : 0], [VALUE], (value) => {
    if (key) sprite[key] = value;
  });
}

/**
 * @param {Sprite} sprite
 * @param {{ VAR: string, VALUE: number, SEC: number, MODE: string, DIRECTION: string }} inputs
 */
export function* tweenVariable(sprite, { VAR, VALUE, SEC, MODE, DIRECTION }) {
  const { scope } = sprite;
  if (!scope.has(VAR)) return;
  const from = [toNumber(scope.get(VAR))];
  yield* tween(sprite, [SEC, MODE, DIRECTION], from, [VALUE], (value) => scope.set(VAR, value));
}

export const blocks = {
  jeremygamerTweening_tweenValue: {
    run: ease,
    inputs: {
      MODE: "string",
      DIRECTION: "string",
      START: "number",
      END: "number",
      AMOUNT: "number",
    },
    returns: "number",
  },
  jeremygamerTweening_tweenXY: {
    run: tweenTo,
    inputs: { X: "number", Y: "number", SEC: "number", MODE: "string", DIRECTION: "string" },
  },
  jeremygamerTweening_tweenProperty: {
    run: tweenProperty,
    inputs: {
      PROPERTY: "string",
      VALUE: "number",
      SEC: "number",
      MODE: "string",
      DIRECTION: "string",
    },
  },
  jeremygamerTweening_tweenVariable: {
    run: tweenVariable,
    inputs: { VAR: "string", VALUE: "number", SEC: "number", MODE: "string", DIRECTION: "string" },
    writes: "any",
  },
};
