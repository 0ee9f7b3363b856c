// Runs a project with no real clock, chance or devices, so that it does the same everywhere.
import { Engine } from "../engine/engine.js";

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
 * @property {"project" | "scratch"} [settings]
 */

/** @typedef {{ frame: number, key?: string, mouse?: [number, number], down?: boolean }} InputEvent */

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
 * Plays a scenario to its last frame, or until nothing more can happen.
 * @param {Engine} engine From `replayEngine`.
 * @param {Scenario} scenario
 * @param {(frame: number) => void} [afterFrame] Frame 0 is the project as saved.
 */
export async function replay(engine, { frames, events = [], answers = [] }, afterFrame) {
  const { clock, input, questions, promises, settings } = engine;
  const due = events.filter(({ frame }) => frame <= frames).sort((a, b) => a.frame - b.frame);
  let delivered = 0;
  let answered = 0;
  const canAnswer = () => answered < answers.length && questions.isAsking;

  afterFrame?.(0);
  if (frames > 0) engine.greenFlag();
  for (let frame = 1; frame <= frames; frame++) {
    clock.advance(Math.floor((frame * 1000) / settings.frameRate));
    while (delivered < due.length && due[delivered].frame <= frame) {
      const { key, mouse, down } = due[delivered++];
      if (key !== undefined) input.setKey(key, !!down);
      else if (mouse) input.setPointer(mouse[0], mouse[1], down);
    }
    if (canAnswer()) questions.reply(answers[answered++]);
    engine.step();
    afterFrame?.(frame);
    // However long a library's promise takes, its script goes on in the next frame.
    if (promises.size > 0) await Promise.all(promises);
    if (delivered === due.length && !canAnswer() && engine.isIdle) break;
  }
}
