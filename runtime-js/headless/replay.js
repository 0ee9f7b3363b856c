// Runs a project with no real clock, chance or devices, so that it does the same everywhere.
import { Engine } from "../engine/engine.js";
import { drag, pointOn } from "./drag.js";

/** @import { Core } from "../core.js" */
/** @import { Host } from "../host.js" */
/** @import { Project } from "../project.js" */

/**
 * @typedef {object} Scenario docs/testing.md describes each field.
 * @property {number} frames
 * @property {number | string} [seed]
 * @property {number} [passes]
 * @property {InputEvent[]} [events]
 * @property {string[]} [answers]
 * @property {boolean} [generate] Whether the run is to make up its own input.
 * @property {"project" | "scratch"} [settings]
 */

/**
 * @typedef {object} InputEvent
 * @property {number} frame
 * @property {string} [key]
 * @property {[number, number]} [mouse]
 * @property {boolean} [down]
 * @property {string | [number, number]} [drag] A sprite's name, or a point on a sprite or a clone.
 * @property {[number, number]} [to]
 */

/**
 * Loads a project under a scenario's seed, passes and settings.
 * @param {Project} project
 * @param {Scenario} scenario
 * @param {{ core: Core, shapes: Uint8Array, host?: Host }} parts
 */
export function replayEngine(project, { seed, passes, settings }, { core, shapes, host = {} }) {
  return new Engine(project, {
    core,
    shapes,
    host: { ...host, passes, seed: seed === undefined ? seed : BigInt(seed) },
    settings: settings === "project" ? project.settings : {},
  });
}

/**
 * Gives a function from the next frame's number to its time in ms. A project may change its frame
 * rate as it runs, and the frames then count on from where the clock stands.
 * @param {Engine} engine
 */
export function frameTimes({ clock, settings }) {
  let [rate, start, framesBefore] = [settings.frameRate, 0, 0];
  return (/** @type {number} */ frame) => {
    if (rate !== settings.frameRate)
      [rate, start, framesBefore] = [settings.frameRate, clock.now, frame - 1];
    return start + Math.floor(((frame - framesBefore) * 1000) / rate);
  };
}

/**
 * Plays a scenario to its last frame, or until nothing more can happen.
 * @param {Engine} engine From `replayEngine`.
 * @param {Scenario} scenario
 * @param {(frame: number) => void} [afterFrame] Frame 0 is the project as saved.
 * @param {{ eventsFor(frame: number): InputEvent[], answer(): string }} [improviser] Makes up the
 *   input as the frames go by, for a scenario that has none.
 */
export async function replay(
  engine,
  { frames, events = [], answers = [] },
  afterFrame,
  improviser,
) {
  const { clock, input, questions, promises } = engine;
  const timeOf = frameTimes(engine);
  const due = events.filter(({ frame }) => frame <= frames).sort((a, b) => a.frame - b.frame);
  let delivered = 0;
  let answered = 0;
  /** Each waits for the one before it. @type {Generator<void, void>[]} */
  const drags = [];
  const canAnswer = () => (answered < answers.length || !!improviser) && questions.isAsking;

  afterFrame?.(0);
  if (frames > 0) engine.greenFlag();
  for (let frame = 1; frame <= frames; frame++) {
    clock.advance(timeOf(frame));
    if (improviser) due.push(...improviser.eventsFor(frame));
    while (delivered < due.length && due[delivered].frame <= frame) {
      const { key, mouse, down, drag: grip, to } = due[delivered++];
      if (key !== undefined) input.setKey(key, !!down);
      else if (mouse) input.setPointer(mouse[0], mouse[1], down);
      else if (grip !== undefined && to) drags.push(dragFrom(engine, grip, to));
    }
    if (drags[0]?.next().done) drags.shift();
    if (canAnswer()) questions.reply(improviser?.answer() ?? answers[answered++]);
    engine.step();
    afterFrame?.(frame);
    // However long a library's promise takes, its script goes on in the next frame.
    if (promises.size > 0) await Promise.all(promises);
    if (improviser) continue;
    if (delivered === due.length && drags.length === 0 && !canAnswer() && engine.isIdle) break;
  }
}

/**
 * A drag that cannot be done fails the run, as a script that throws does.
 * @param {Engine} engine
 * @param {string | [number, number]} grip
 * @param {[number, number]} to
 * @returns {Generator<void, void>}
 */
function* dragFrom(engine, grip, [x, y]) {
  const isName = typeof grip === "string";
  const actor = isName
    ? engine.sprites.get(grip)?.original
    : engine.actors[engine.core.pick(...grip)];
  const from = isName ? actor && pointOn(actor) : { x: grip[0], y: grip[1] };
  if (actor && from && !actor.isStage) return yield* drag(actor, from, { x, y });

  let why = "it is hidden, covered or off the stage";
  if (!isName) why = `there is no sprite at x: ${grip[0]}, y: ${grip[1]}`;
  else if (!actor) why = "there is no such sprite";
  const cause = `the scenario cannot drag: ${why}`;
  const sprite = isName ? grip : engine.stage.name;
  engine.host.onError?.(/** @type {any} */ ({ message: `${sprite}: ${cause}`, sprite, cause }));
}
