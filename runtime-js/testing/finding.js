// Finds sprites, variables and lists in a project whose author chose their names.
import { callable, framesIn, keyNamed, pointAt } from "./arguments.js";
import { demand, oneOf } from "./problems.js";
import { takeReadings } from "./readings.js";
import { session } from "./session.js";
import { listed, show } from "./words.js";

/** @import { Action, Sprite, Variable } from "./api.js" */
/** @import { Playthrough } from "./playthrough.js" */

/** @typedef {"sprite" | "variable" | "list"} Noun */

/** In seconds. A game may take a while to begin. */
const LONGEST_HOLD = 5;
/** In seconds: how long a function's effect may take to show. */
const AFTERMATH = 1;

/** @type {Record<Noun, Record<string, (things: any[], argument: any) => any[]>>} */
const SPECIALS = {
  sprite: { movedBy, near },
  variable: { raisedBy },
  list: {},
};

/**
 * @template {{ name: string }} Thing
 * @param {Noun} noun
 * @param {Thing[]} things
 * @param {unknown} query
 * @returns {Thing[]}
 */
export function findAll(noun, things, query) {
  if (query === undefined) return things;
  if (typeof query === "string") return things.filter(({ name }) => plain(name) === plain(query));
  if (typeof query === "function") return things.filter((thing) => query(thing));
  if (query instanceof RegExp) return things.filter(({ name }) => name.search(query) >= 0);
  if (Array.isArray(query)) {
    for (const choice of query) {
      const found = findAll(noun, things, choice ?? null);
      if (found.length > 0) return found;
    }
    return [];
  }
  const entries = query?.constructor === Object ? Object.entries(query) : [];
  demand(entries.length > 0, `a ${noun} is found by a name, a pattern or a function`, query);
  return entries.reduce((found, [key, argument]) => {
    demand(noun !== "list", "a list is found by a name, a pattern or a function", query);
    oneOf(key, Object.keys(SPECIALS[noun]), `way to find a ${noun} called`);
    return SPECIALS[noun][key](found, argument);
  }, things);
}

/**
 * @template {{ name: string }} Thing
 * @param {Noun} noun
 * @param {Thing[]} things
 * @param {unknown} query
 * @param {string} [what]
 */
export function findOne(noun, things, query, what) {
  const [found] = findAll(noun, things, query);
  takeReadings();
  if (found) return found;
  const names = [...new Set(things.map(({ name }) => show(name)))];
  const isByName = [query].flat().every((it) => typeof it === "string" || it instanceof RegExp);
  const others = isByName
    ? `there ${names.length > 1 ? "are" : "is"} only ${listed(names)}`
    : `that was not so for ${listed(names, "or")}`;
  const expected = what ?? `a ${noun} ${describe(query)}`.trimEnd();
  throw session.failure(expected, names.length > 0 ? others : `there is no ${noun}`);
}

/** Without what a pupil cannot see or would not count: letter case, spaces, a cloud. @param {string} name */
function plain(name) {
  return name.normalize("NFKC").replace(/^☁/, "").trim().replace(/\s+/g, " ").toLowerCase();
}

/**
 * @param {any} query
 * @returns {string}
 */
function describe(query) {
  if (query === undefined) return "";
  if (typeof query === "string") return `called ${show(query)}`;
  if (query instanceof RegExp) return `whose name matches ${query}`;
  if (typeof query === "function") return `for which ${String(query).replace(/\s+/g, " ")}`;
  if (Array.isArray(query)) {
    const areNames = query.every((choice) => typeof choice === "string");
    return areNames ? `called ${listed(query.map(show), "or")}` : listed(query.map(describe), "or");
  }
  /** @param {Action} action */
  const cause = (action) => {
    return typeof action === "function"
      ? "what the test does"
      : listed([action].flat().map(show), "or");
  };
  if (query.movedBy) return `that is moved by ${cause(query.movedBy)}`;
  return query.raisedBy ? `that is raised by ${cause(query.raisedBy)}` : `near ${show(query.near)}`;
}

/**
 * The sprites that are shown, the nearest first.
 * @param {Sprite[]} sprites
 * @param {unknown} place
 */
function near(sprites, place) {
  const point = pointAt(place);
  const shown = sprites.filter((sprite) => sprite.visible);
  return shown.sort((a, b) => a.distanceTo(point) - b.distanceTo(point));
}

/**
 * @param {Sprite[]} sprites
 * @param {Action} action
 */
function movedBy(sprites, action) {
  /** @param {Sprite} sprite */
  const measure = (sprite) => (sprite.visible ? sprite.position : undefined);
  return firstAffected(sprites, action, measure, (a, b) => {
    return a && b ? Math.hypot(a.x - b.x, a.y - b.y) : 0;
  });
}

/**
 * @param {Variable[]} variables
 * @param {Action} action
 */
function raisedBy(variables, action) {
  /** @param {Variable} variable */
  const measure = (variable) => Number(variable.value);
  return firstAffected(variables, action, measure, (acted, idle) => acted - idle);
}

/**
 * Plays one copy of the game with the action and one without, and gives the things that differ in
 * the first frame in which any does. So what moves by itself is not found, nor what changes later
 * as a consequence.
 * @template Thing, State
 * @param {Thing[]} things
 * @param {Action} action
 * @param {(thing: Thing) => State} measure
 * @param {(acted: State, idle: State) => number} excess Above 0 if the action made a difference.
 */
function firstAffected(things, action, measure, excess) {
  const states = () => things.map(measure);
  /** @param {() => void} begin */
  const trial = (begin) => playOn(session.play.copy(), begin, states);
  /** @param {unknown} key */
  const holding = (key) => trial(() => session.play.setKey(keyNamed(key), true));
  const isFunction = typeof action === "function";
  const trials = isFunction ? [trial(callable(action, "an action"))] : [action].flat().map(holding);
  const idle = trial(() => {});
  const length = isFunction
    ? trials[0].framesOfBeginning + framesIn(AFTERMATH)
    : framesIn(LONGEST_HOLD);

  for (let frame = 0; frame < length; frame++) {
    const [without, ...acted] = [idle, ...trials].map((it) => it.after(frame));
    const differences = things.map((thing, index) => {
      const amounts = acted.map((own) => excess(own[index], without[index]) || 0);
      return { thing, amount: Math.max(...amounts) };
    });
    const affected = differences.filter(({ amount }) => amount > 0);
    if (affected.length > 0) {
      return affected.sort((a, b) => b.amount - a.amount).map(({ thing }) => thing);
    }
  }
  return [];
}

/**
 * Records a copy of the game after each frame. It runs only as far as it is asked about.
 * @template State
 * @param {Playthrough} copy
 * @param {() => void} begin What is done first, which may take frames itself.
 * @param {() => State} measure
 */
function playOn(copy, begin, measure) {
  /** @type {State[]} */
  const frames = [];
  copy.watchers.add(() => void frames.push(measure()));
  session.within(copy, begin);
  return {
    framesOfBeginning: frames.length,
    /** @param {number} frame Counted from 0, and asked in order. */
    after(frame) {
      if (frame >= frames.length)
        copy = session.within(copy, () => (session.run(1, ""), session.play));
      return frames[frame];
    },
  };
}
