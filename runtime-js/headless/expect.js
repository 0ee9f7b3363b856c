// Checks a scenario's expectations as its frames go by. docs/testing.md describes them.
import { SensingBlocks } from "../blocks/sensing.js";
import { EFFECTS } from "../engine/actor.js";
import { keysByName } from "./trace.js";
import { describe, explain, matches, show } from "./wanted.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Value } from "../values.js" */
/** @import { Wanted } from "./wanted.js" */

/**
 * As src/cli/scenario/expectation.rs has checked it. The keys of FIELDS may be there too.
 * @typedef {object} Expectation
 * @property {number} [frame]
 * @property {number} [by]
 * @property {string} [sprite]
 * @property {Wanted} [said]
 * @property {Record<string, Wanted>} [vars]
 * @property {Record<string, Wanted>} [lists]
 * @property {Record<string, Wanted>} [effects]
 * @property {Record<string, boolean>} [touching]
 */

/** @typedef {{ frame: number, problem: string, picture?: unknown }} Failure */
/** @typedef {{ name: string, text: string, frame: number }} Bubble */

/** @type {Record<string, (actor: Actor) => Value>} */
const FIELDS = {
  x: (actor) => actor.x,
  y: (actor) => actor.y,
  direction: (actor) => actor.direction,
  size: (actor) => actor.size,
  visible: (actor) => actor.visible,
  costume: (actor) => actor.sheet.costumes[actor.costume].name,
  bubble: (actor) => actor.bubble.text,
  layer: (actor) => actor.engine.layers().indexOf(actor),
  volume: (actor) => actor.volume,
  clones: ({ engine, sheet }) => engine.layers().filter((a) => a.sheet === sheet).length - 1,
};
const PLACES = new Map([
  ["edge", "_edge_"],
  ["mouse-pointer", "_mouse_"],
]);
/** A message lists no more names or bubbles than this. */
const MOST_SHOWN = 8;

/** Thrown when the project lacks what an expectation names. */
class Missing extends Error {}

/** @param {string[]} texts */
function listed(texts) {
  const rest = texts.length > MOST_SHOWN ? ` and ${texts.length - MOST_SHOWN} more` : "";
  return texts.slice(0, MOST_SHOWN).map(show).join(", ") + rest;
}

/**
 * @param {string} what
 * @param {string[]} names Those that there are.
 */
function missing(what, names) {
  return new Missing(`there is no ${what}${names.length > 0 ? `, only ${listed(names)}` : ""}`);
}

/**
 * The sprite or stage of that name, or with no name the project's only sprite.
 * @param {Engine} engine
 * @param {string} [name]
 */
function actorNamed({ sprites, stage }, name) {
  const names = [...sprites.keys()];
  if (name === undefined && names.length > 1) {
    throw new Missing(`the expectation needs a "sprite": there are ${listed(names)}`);
  }
  const actor = sprites.get(name ?? names[0])?.original ?? (name === "Stage" && stage);
  if (!actor) throw missing(name === undefined ? "sprite" : `sprite ${show(name)}`, names);
  return actor;
}

/**
 * A variable or list as the sprite sees it. With no sprite it is the stage's, or one sprite's own.
 * @param {Engine} engine
 * @param {string | undefined} sprite
 * @param {"variable" | "list"} kind
 * @param {string} name
 * @returns {Value | Value[]}
 */
function read(engine, sprite, kind, name) {
  const { names, stage } = engine;
  const actor = sprite === undefined ? stage : actorNamed(engine, sprite);
  const seen = names.find(actor, kind, name);
  if (seen) return seen.read();
  const owners = sprite === undefined ? engine.sheets.map((s) => s.original) : [actor, stage];
  const own = owners.flatMap((owner) => names.findOwn(owner, kind, name) ?? []);
  if (own.length === 1) return own[0].read();
  if (own.length > 1) {
    const holders = listed(own.map(({ owner }) => owner.name));
    throw new Missing(`the expectation needs a "sprite": ${holders} each have ${show(name)}`);
  }
  const table = kind === "list" ? "lists" : "vars";
  const known = owners.flatMap((o) => [...keysByName(o.sprite[table], o.sheet.data[table]).keys()]);
  throw missing(`${kind} ${show(name)}`, [...new Set(known)]);
}

/**
 * How the project's state now falls short of an expectation.
 * @param {Engine} engine
 * @param {Expectation} expectation
 */
function* stateProblems(engine, expectation) {
  const { sprite, vars = {}, lists = {}, effects = {}, touching = {} } = expectation;
  const owner = sprite === undefined ? "" : `${sprite}: `;
  const actor = () => actorNamed(engine, sprite);
  if (sprite !== undefined) actor();
  for (const [field, wanted] of Object.entries(/** @type {Record<string, any>} */ (expectation))) {
    if (!Object.hasOwn(FIELDS, field)) continue;
    yield* explain(`${actor().name}: ${field}`, wanted, FIELDS[field](actor()));
  }
  for (const [name, wanted] of Object.entries(vars)) {
    yield* explain(
      `${owner}variable ${show(name)}`,
      wanted,
      read(engine, sprite, "variable", name),
    );
  }
  for (const [name, wanted] of Object.entries(lists)) {
    yield* explain(`${owner}list ${show(name)}`, wanted, read(engine, sprite, "list", name));
  }
  for (const [name, wanted] of Object.entries(effects)) {
    const amount = actor().effects[EFFECTS.indexOf(name)];
    yield* explain(`${actor().name}: the ${name} effect`, wanted, amount);
  }
  for (const [name, wanted] of Object.entries(touching)) {
    const place = engine.sprites.has(name)
      ? name
      : (PLACES.get(name) ?? actorNamed(engine, name).name);
    if (isTouching(actor(), place) === wanted) continue;
    yield `${actor().name} ${wanted ? "is not" : "is"} touching ${show(name)}`;
  }
}

/**
 * Past the project's class, which may have a custom block called `touching`.
 * @param {Actor} actor
 * @param {string} place
 */
function isTouching(actor, place) {
  // What a query learns of an outline changes later fencing, and a test must only look.
  actor.core.stage_save();
  const answer = SensingBlocks.prototype.touching.call(actor.sprite, place);
  actor.core.stage_restore();
  return answer;
}

/** Follows the bubbles for one `said`, and keeps only what a message needs. */
class Listener {
  /** @type {string[]} */
  #heard = [];
  #count = 0;
  #found = 0;
  /** @type {Bubble | undefined} */
  #offender;

  /** @param {Wanted} said */
  constructor(said) {
    const { not, ...rest } =
      typeof said === "object" && !Array.isArray(said) ? said : { not: undefined };
    this.banned = not;
    const isBanOnly = not !== undefined && Object.keys(rest).length === 0;
    /** What is to be said, in this order. */
    this.steps = Array.isArray(said) ? said : isBanOnly ? [] : [not === undefined ? said : rest];
  }

  /** @param {Bubble} bubble */
  hear(bubble) {
    const { text } = bubble;
    if (text !== this.#heard.at(-1) && this.#count++ < MOST_SHOWN) this.#heard.push(text);
    if (this.#found < this.steps.length && matches(this.steps[this.#found], text)) this.#found++;
    if (this.banned !== undefined && matches(this.banned, text)) this.#offender ??= bubble;
  }

  /** @param {string} [sprite] */
  *problems(sprite) {
    if (this.#offender) {
      const { name, text, frame } = this.#offender;
      yield `${name} said ${show(text)} in frame ${frame}, which was not to be said`;
    }
    if (this.#found === this.steps.length) return;
    const who = sprite === undefined ? "nobody said" : `${sprite} did not say`;
    const after = this.#found > 0 ? ` after ${describe(this.steps[this.#found - 1])}` : "";
    const more = this.#count > MOST_SHOWN ? " and more" : "";
    const heard = this.#count > 0 ? `what was said: ${listed(this.#heard)}` : "nothing was said";
    yield `${who} ${describe(this.steps[this.#found])}${after}; ${heard}${more}`;
  }
}

/** One expectation, until it is settled. */
class Check {
  /** Null once it has been met. @type {Failure | null | undefined} */
  verdict;

  /**
   * @param {Expectation} expectation
   * @param {(engine: Engine) => unknown} picture
   */
  constructor(expectation, picture) {
    this.picture = picture;
    this.expectation = expectation;
    this.listener = expectation.said === undefined ? undefined : new Listener(expectation.said);
    this.deadline = expectation.frame ?? expectation.by ?? Infinity;
  }

  /**
   * @param {Engine} engine
   * @param {number} frame
   * @param {boolean} isLast Whether this is its last chance.
   */
  settle(engine, frame, isLast) {
    const { expectation, listener } = this;
    let problems;
    try {
      problems = [...stateProblems(engine, expectation)];
      problems.push(...(listener?.problems(expectation.sprite) ?? []));
    } catch (error) {
      if (!(error instanceof Missing)) throw error;
      problems = [error.message];
    }
    if (problems.length === 0) this.verdict = null;
    else if (isLast)
      this.verdict = { frame, problem: problems.join("; "), picture: this.picture(engine) };
  }
}

export class Judge {
  #checks;
  #frame = 0;

  /**
   * @param {Expectation[]} expectations
   * @param {(engine: Engine) => unknown} picture Gives what is to go with a failure.
   */
  constructor(expectations, picture) {
    this.#checks = expectations.map((expectation) => new Check(expectation, picture));
  }

  /** For the host's `onSay`. @param {Actor} actor @param {string} text */
  hear({ name }, text) {
    for (const { expectation, listener } of this.#checks) {
      if ((expectation.sprite ?? name) !== name) continue;
      listener?.hear({ name, text, frame: this.#frame + 1 });
    }
  }

  /**
   * Call it at the end of each frame.
   * @param {Engine} engine
   * @param {number} frame
   */
  look(engine, frame) {
    this.#frame = frame;
    for (const check of this.#checks) {
      if (check.verdict !== undefined) continue;
      const isLast = frame === check.deadline;
      // What must not be said is not settled by the silence so far.
      const mayEndEarly =
        check.expectation.by !== undefined && check.listener?.banned === undefined;
      if (isLast || (mayEndEarly && frame > 0)) check.settle(engine, frame, isLast);
    }
  }

  /**
   * For each expectation, null or why it failed. After a run that ended early nothing would have
   * changed, so its last state stands for the frames that were left.
   * @param {Engine} engine
   */
  finish(engine) {
    return this.#checks.map((check) => {
      const frame = Number.isFinite(check.deadline) ? check.deadline : this.#frame;
      if (check.verdict === undefined) check.settle(engine, frame, true);
      return check.verdict;
    });
  }
}
