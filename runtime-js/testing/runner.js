// Loads a test file and runs its checks on one project. src/grading/records.rs reads what it sends.
import { randomStream, sources } from "../headless/repeatable.js";
import { checks } from "./checks.js";
import { Game } from "./game.js";
import { Failure, Mistake } from "./problems.js";
import { takeReadings } from "./readings.js";
import { session } from "./session.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Check } from "./checks.js" */
/** @import { Setup } from "./playthrough.js" */

/**
 * @typedef {object} TestJob
 * @property {string} module The test file's name in files/.
 * @property {boolean} listOnly Whether to tell the checks' names, and run none.
 */

/** @typedef {(engine: Engine) => unknown} Camera Gives what is to go with a failure. */

/**
 * @param {TestJob} job
 * @param {Omit<Setup, "pairs">} setup
 * @param {(kind: "plan" | "check", value: unknown) => void} send
 * @param {Camera} picture
 */
export async function runTests({ module, listOnly }, setup, send, picture) {
  // The test's own line may lie deep under those of the API.
  Error.stackTraceLimit = 50;
  try {
    await import(`./files/${module}`);
  } catch (error) {
    return send("plan", { mistake: mistakeOf(error) });
  }
  Object.freeze(checks);
  send("plan", { checks: checks.map(({ name, points, hint }) => ({ name, points, hint })) });
  if (listOnly) return;

  session.takeOverTheClock();
  const [game, shared] = [new Game(), { ...setup, pairs: [] }];
  for (const check of checks) {
    send("check", await verdictOf(check, game, shared, picture));
  }
}

/**
 * @param {Check} check
 * @param {Game} game
 * @param {Setup} setup
 * @param {Camera} picture
 */
async function verdictOf({ seeds, settings, body }, game, setup, picture) {
  for (const seed of seeds) {
    // An exception here is the project's, and ends the run.
    session.restart(seed, { ...setup, settings });
    takeReadings();
    sources.random = randomStream(~BigInt(seed));
    try {
      const result = await body(game);
      if (typeof result === "boolean") {
        throw new Mistake(`the check returned ${result}, which counts for nothing: use expect()`);
      }
    } catch (error) {
      if (!(error instanceof Failure)) return { mistake: mistakeOf(error) };
      const { frame, story, engine } = error.play;
      const problem = error.message;
      return { failure: { frame, problem, did: `${story}`, picture: picture(engine) } };
    }
  }
  return "passed";
}

/** With the innermost place in the teacher's own files. @param {unknown} error */
function mistakeOf(error) {
  const stack = (error instanceof Error && error.stack) || "";
  const [, module, line, column] = /testing\/files\/(\w+\.js):(\d+)(?::(\d+))?/.exec(stack) ?? [];
  const message = error instanceof Mistake ? error.message : String(error);
  return { message, place: module && { module, line: Number(line), column: Number(column ?? 1) } };
}
