// The object that a check is given. api.d.ts describes each member.
import { drag, DRAG_FRAMES, pointOn } from "../headless/drag.js";
import { callable, framesIn, keyNamed, pointAt, wording } from "./arguments.js";
import { countBlocks } from "./blocks.js";
import { isSeed } from "./checks.js";
import { onlyLooking } from "./collisions.js";
import { findAll, findOne } from "./finding.js";
import { hexColor } from "./journal.js";
import { demand, oneOf, refuseUnknownMembers } from "./problems.js";
import { read, takeReadings, tell } from "./readings.js";
import { session, UNTOLD } from "./session.js";
import { ACTOR_IN, allSprites, OWN, Sprite, viewOf } from "./sprite.js";
import { DIRECTIONS, Tracker } from "./trips.js";
import { seconds as inWords, show } from "./words.js";

/** @import * as api from "./api.js" */
/** @import { Playthrough } from "./playthrough.js" */

/** In seconds: how long `runUntil` and `answer` wait unless they are told. */
const PATIENCE = 10;

/** @param {string} key */
const keyInWords = (key) => (key === "mouse" ? "the mouse button" : show(key));

/** The stage and the sprites, without their clones. */
const owners = () => session.play.engine.sheets.map(({ original }) => viewOf(original)[OWN]);

/** @param {() => void} watcher */
function watch(watcher) {
  const { watchers } = session.play;
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/**
 * @param {string} expected
 * @param {() => unknown} condition
 * @param {boolean} wanted
 */
function demandEachFrame(expected, condition, wanted) {
  callable(condition, "a condition");
  return watch(() => {
    takeReadings();
    if (!!condition() === wanted) return;
    throw session.failure(
      expected,
      tell(takeReadings()) || (wanted ? "that was not so" : "it happened"),
    );
  });
}

/**
 * Where the pointer has to be to reach a sprite.
 * @param {Sprite} sprite
 * @param {string} verb
 */
function gripOn(sprite, verb) {
  const actor = sprite[ACTOR_IN](session.play);
  const isShown = actor.visible && !actor.isDeleted;
  const point = isShown ? pointOn(actor) : undefined;
  if (point) return point;
  const reason = isShown ? "it was covered or off the stage" : "it was hidden";
  throw session.failure(`to be able to ${verb} ${show(sprite)}`, reason);
}

/** @implements {api.Game} */
export class Game {
  /** The last picture of the stage. @type {{ play: Playthrough, at: string, bytes: Uint8Array } | undefined} */
  #picture;

  /** @type {api.Game["run"]} */
  run(seconds, until) {
    if (until !== undefined) callable(until, "a condition");
    return !!session.run(framesIn(seconds), "", until);
  }

  step(frames = 1) {
    demand(Number.isInteger(frames) && frames >= 0, "step() takes a number of frames", frames);
    session.run(frames, "");
  }

  /** @type {api.Game["runUntil"]} */
  runUntil(what, condition, seconds = PATIENCE) {
    wording(what);
    const answer = session.run(framesIn(seconds), "", callable(condition, "a condition"));
    if (answer) return answer;
    const stopped = this.#isStopped ? "every script had stopped" : "";
    const happened = [tell(takeReadings()), stopped].filter(Boolean).join(", and ");
    throw session.failure(
      `that ${what} within ${inWords(seconds)}`,
      happened || "that did not happen",
    );
  }

  /** @type {api.Game["always"]} */
  always(what, condition) {
    return demandEachFrame(`that ${wording(what)}, all the time`, condition, true);
  }

  /** @type {api.Game["never"]} */
  never(what, condition) {
    return demandEachFrame(`never to see that ${wording(what)}`, condition, false);
  }

  /** @type {api.Game["fail"]} */
  fail(what, happened) {
    demand(typeof happened === "string", "fail() needs what happened as well, in words", happened);
    throw session.failure(`that ${wording(what)}`, happened);
  }

  /** @type {api.Game["eachFrame"]} */
  eachFrame(action) {
    callable(action, "what eachFrame() calls");
    return watch(() => action());
  }

  /** @type {api.Game["track"]} */
  track(direction, which = () => true) {
    oneOf(direction, Object.keys(DIRECTIONS), "direction");
    const tracker = new Tracker(DIRECTIONS[direction], callable(which, "the choice of sprites"));
    session.play.paths ??= new Map();
    watch(() => tracker.look());
    return tracker.trips;
  }

  /** @type {api.Game["hold"]} */
  hold(key, seconds) {
    if (seconds === undefined) return this.#setKey(key, true, "held down");
    const frames = framesIn(seconds);
    this.#setKey(key, true);
    session.run(frames, `held ${keyInWords(keyNamed(key))}`);
    this.#setKey(key, false);
  }

  /** @type {api.Game["release"]} */
  release(key) {
    this.#setKey(key, false, "let go of");
  }

  /** @type {api.Game["tap"]} */
  tap(key) {
    this.#setKey(key, true, "tapped");
    session.run(1, UNTOLD);
    this.#setKey(key, false);
    session.run(1, UNTOLD);
  }

  /**
   * @param {unknown} key
   * @param {boolean} isDown
   * @param {string} [verb] For the story.
   */
  #setKey(key, isDown, verb) {
    const name = keyNamed(key);
    const [deed, activity] = [`${verb} ${keyInWords(name)}`, `pressing ${keyInWords(name)}`];
    session.act((play) => play.setKey(name, isDown), verb && deed, isDown ? activity : undefined);
  }

  /** @type {api.Game["moveMouse"]} */
  moveMouse(to) {
    const point = pointAt(to);
    this.#setPointer(point, undefined, `moved the pointer to ${show(point)}`);
  }

  /** @type {api.Game["click"]} */
  click(target) {
    const point = target instanceof Sprite ? gripOn(target, "click") : pointAt(target);
    this.#setPointer(point, true, `clicked ${show(target)}`);
    session.run(1, UNTOLD);
    this.#setPointer(point, false);
    session.run(1, UNTOLD);
  }

  /**
   * @param {api.Point} point
   * @param {boolean} [isDown]
   * @param {string} [deed]
   */
  #setPointer({ x, y }, isDown, deed) {
    /** @param {Playthrough} play */
    const move = (play) => play.send(() => play.engine.input.setPointer(x, y, isDown));
    session.act(move, deed, "moving the pointer");
  }

  /** @type {api.Game["drag"]} */
  drag(sprite, to) {
    demand(sprite instanceof Sprite, "drag() takes a sprite first", sprite);
    const [end, grip] = [pointAt(to), gripOn(sprite, "drag")];
    /** @param {Playthrough} play */
    const start = (play) => play.send(() => drag(sprite[ACTOR_IN](play), grip, end));
    session.act(start, `dragged ${show(sprite)} to ${show(end)}`);
    session.run(DRAG_FRAMES, UNTOLD);
  }

  /** @type {api.Game["answer"]} */
  answer(text) {
    demand(Object(text) !== text && text != null, "an answer is text or a number", text);
    this.runUntil("a question is asked", () => session.play.engine.questions.isAsking);
    /** @param {Playthrough} play */
    const reply = (play) => play.send(() => play.engine.questions.reply(String(text)));
    session.act(reply, `answered ${show(String(text))}`);
    session.run(1, UNTOLD);
  }

  greenFlag() {
    const deed = "clicked the green flag again";
    session.act(({ engine }) => engine.greenFlag(), deed, "clicking the green flag");
  }

  restart(seed = this.seed) {
    demand(isSeed(seed), "a seed is a whole number from 0 up", seed);
    session.restart(seed);
  }

  /** @type {api.Game["whatIf"]} */
  whatIf(play) {
    return session.within(session.play.copy(), callable(play, "what whatIf() plays"));
  }

  async settle() {
    await Promise.all(session.play.engine.promises);
  }

  /** @type {api.Game["sprite"]} */
  sprite(query, what) {
    return findOne("sprite", allSprites(), query, what);
  }

  /** @type {api.Game["sprites"]} */
  sprites(query) {
    return findAll("sprite", allSprites(), query);
  }

  /** @type {api.Game["variable"]} */
  variable(query, what) {
    return findOne("variable", this.variables(), query, what);
  }

  /** @type {api.Game["variables"]} */
  variables(query) {
    return findAll(
      "variable",
      owners().flatMap(({ variables }) => variables),
      query,
    );
  }

  /** @type {api.Game["list"]} */
  list(query, what) {
    return findOne("list", this.lists(), query, what);
  }

  /** @type {api.Game["lists"]} */
  lists(query) {
    return findAll(
      "list",
      owners().flatMap(({ lists }) => lists),
      query,
    );
  }

  /** @type {api.Game["countBlocks"]} */
  countBlocks(what) {
    return countBlocks(what);
  }

  get stage() {
    return viewOf(session.play.engine.stage);
  }

  get time() {
    return session.play.time;
  }

  get frame() {
    return session.play.frame;
  }

  get seed() {
    return session.play.seed;
  }

  get #isStopped() {
    const { core, questions, promises } = session.play.engine;
    return !!core.is_idle() && !questions.isAsking && promises.size === 0;
  }

  get isStopped() {
    const words = ["every script had stopped", "a script was still running"];
    return read(undefined, words, this.#isStopped);
  }

  get question() {
    const { engine, journal } = session.play;
    return read(
      undefined,
      "the question",
      engine.questions.isAsking ? journal.question : undefined,
    );
  }

  get said() {
    return read(
      undefined,
      "what was said",
      session.play.journal.said.map(({ text }) => text),
    );
  }

  get sounds() {
    return read(undefined, "what was played", [...session.play.journal.sounds]);
  }

  get messages() {
    return read(undefined, "what was broadcast", [...session.play.journal.messages]);
  }

  get penMarks() {
    const { penMarks } = session.play.journal;
    read(undefined, "the number of pen marks", penMarks.length);
    return [...penMarks];
  }

  /** @type {api.Game["colorAt"]} */
  colorAt(place) {
    const point = pointAt(place);
    const { play } = session;
    const { core, settings } = play.engine;
    const at = `${play.frame} ${play.deeds}`;
    if (this.#picture?.play !== play || this.#picture.at !== at) {
      onlyLooking(play.engine, () => core.stage_draw());
      this.#picture = { play, at, bytes: core.receive() };
    }
    const { width, height } = settings;
    const isOnStage = Math.abs(point.x) <= width / 2 && Math.abs(point.y) <= height / 2;
    demand(isOnStage, "colorAt() takes a place on the stage", point);
    const column = Math.min(width - 1, Math.floor(point.x + width / 2));
    const row = Math.min(height - 1, Math.floor(height / 2 - point.y));
    // The picture starts with its width and height, of four bytes each.
    const [red, green, blue] = this.#picture.bytes.subarray(8 + 4 * (row * width + column));
    return read(
      undefined,
      `the colour at ${show(point)}`,
      hexColor((red << 16) | (green << 8) | blue),
    );
  }
}

refuseUnknownMembers(Game, "the game");
