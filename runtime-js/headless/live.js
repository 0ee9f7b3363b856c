// Runs a project as a console program: in real time, with `ask` reading lines.
import { Engine } from "../engine/engine.js";

/** @import { Core } from "../core.js" */
/** @import { Host } from "../host.js" */
/** @import { Project } from "../project.js" */

/**
 * Loads a project with the real clock and calendar, and fresh chance.
 * @param {Project} project
 * @param {{ core: Core, shapes: Uint8Array, host: Host }} parts
 * @param {string | null} [seed] Takes the place of fresh chance.
 */
export function liveEngine(project, { core, shapes, host }, seed) {
  const real = {
    seed: BigInt(seed ?? Math.floor(Math.random() * 2 ** 53)),
    passes: 2 ** 31 - 1,
    realTime: () => performance.now(),
    date: () => new Date(),
  };
  return new Engine(project, { core, shapes, host: { ...host, ...real } });
}

/**
 * Plays until nothing more can happen, or until a question meets the end of the input.
 * @param {Engine} engine From `liveEngine`.
 * @param {() => Promise<string | undefined>} readLine Gives nothing at the end of the input.
 * @param {(frame: number) => void} [afterFrame]
 * @returns {Promise<boolean>} Whether a question was left without an answer.
 */
export async function playLive(engine, readLine, afterFrame) {
  const { clock, questions, settings } = engine;
  const start = performance.now();
  let due = start;
  /** @type {Promise<void> | undefined} */
  let reading;
  /** What has been read and not yet used. @type {{ line: string | undefined } | undefined} */
  let typed;

  afterFrame?.(0);
  engine.greenFlag();
  for (let frame = 1; ; frame++) {
    clock.advance(Math.floor(performance.now() - start));
    if (typed && questions.isAsking) {
      if (typed.line === undefined) return true;
      questions.reply(typed.line);
      typed = reading = undefined;
    }
    engine.step();
    afterFrame?.(frame);
    if (questions.isAsking) reading ??= readLine().then((line) => void (typed = { line }));
    // With no timer of ours, the event loop runs dry if nothing can settle them, which is reported.
    const isStill = !engine.events.hasEdgeHats && engine.core.is_idle() && !questions.isAsking;
    if (isStill && engine.promises.size > 0) await Promise.race(engine.promises);
    if (engine.isIdle) {
      if (!questions.isAsking) return false;
      await reading;
    }
    // Frames that were missed are not made up for.
    due = Math.max(due + 1000 / settings.frameRate, performance.now());
    await new Promise((resolve) => setTimeout(resolve, Math.max(0, due - performance.now())));
  }
}
