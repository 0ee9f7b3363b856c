// One run without a browser, the same in Node and in the embedded engine. What happens leaves as
// records, which src/cli/engine/records.rs reads.
import { liveEngine, playLive } from "./live.js";
import { picture } from "./picture.js";
import { follow } from "./repeatable.js";
import { replay, replayEngine } from "./replay.js";

/** @import { Core } from "../core.js" */
/** @import { Host } from "../host.js" */
/** @import { Project } from "../project.js" */
/** @import { TestJob } from "../testing/runner.js" */
/** @import { Expectation } from "./expect.js" */
/** @import { Scenario } from "./replay.js" */

/**
 * @typedef {object} Job
 * @property {number} format The version of this shape and of the records: 1, or 2 with a drag
 *   or a `seed`.
 * @property {Scenario} [scenario] Without one, the project runs as a console program.
 * @property {string | null} [seed] For a console program.
 * @property {Expectation[]} [expect]
 * @property {TestJob} [test] In place of a scenario.
 * @property {boolean} [pictures] Whether each failure comes with a picture of the stage.
 * @property {number | null} [deadline] When the time is up, in ms since 1970 on the real clock.
 * @property {boolean} [profile]
 * @property {boolean} [trace]
 * @property {boolean} [screenshot]
 */

/**
 * @typedef {"started" | "out" | "err" | "error" | "trace" | "verdicts" | "picture" | "end"
 *   | "plan" | "check" | "input" | "coverage" | "profile" | "late"} Kind
 * @typedef {(kind: Kind, json: string) => void} Send
 */

/**
 * What an engine provides.
 * @typedef {object} System
 * @property {() => Core} newCore
 * @property {Uint8Array} shapes
 * @property {Send} send
 * @property {() => Promise<string | undefined>} readLine
 * @property {(bytes: Uint8Array) => string} toBase64
 */

/** As JSON, with any half of a surrogate pair replaced: UTF-8 has none. @param {unknown} value */
export function toJson(value) {
  return JSON.stringify(value, (_key, part) =>
    typeof part === "string" ? part.replace(/\p{Surrogate}/gu, "\ufffd") : part,
  );
}

/**
 * Makes `console` write records, so that its lines keep their place among the bubbles.
 * @param {Send} send
 * @param {(...parts: unknown[]) => string} format
 */
export function consoleFor(send, format) {
  /** @type {(kind: Kind) => (...parts: unknown[]) => void} */
  const writer =
    (kind) =>
    (...parts) =>
      send(kind, toJson(format(...parts)));
  const [out, err] = [writer("out"), writer("err")];
  return { log: out, info: out, debug: out, warn: err, error: err };
}

/**
 * @param {Project} project
 * @param {Job} job
 * @param {System} system
 */
export async function runJob(project, job, { newCore, shapes, send, readLine, toBase64 }) {
  if (job.format !== 1 && job.format !== 2) {
    throw new Error("runtime/ is from another version: delete it, and run `transpile refresh`");
  }
  /** @param {import("../engine/engine.js").Engine} engine */
  const pictureOfFailure = (engine) => (job.pictures ? picture(engine, toBase64) : undefined);
  if (job.test) {
    const { runTests } = /** @type {typeof import("../testing/runner.js")} */ (
      await load("runner")
    );
    const setup = { project, shapes, newCore };
    await runTests(job.test, setup, (kind, value) => send(kind, toJson(value)), pictureOfFailure);
    sendCoverage(send);
    return send("end", toJson({ failedAssertions: 0, unanswered: false }));
  }
  const { scenario } = job;
  const tracer = job.trace ? new (await import("./trace.js")).Tracer() : undefined;
  const judge = job.expect && new (await import("./expect.js")).Judge(job.expect, pictureOfFailure);
  /** A script that fails each time it starts is reported once. @type {Set<string>} */
  const failures = new Set();
  /** @param {string} line */
  const print = (line) => send("out", toJson(line));

  let failedAssertions = 0;

  /** @type {Host & { onFailure: () => void }} */
  const host = {
    print,
    printError: (line) => send("err", toJson(line)),
    onFailure: () => void failedAssertions++,
    onSay(actor, text) {
      tracer?.hear(actor, text);
      judge?.hear(actor, text);
      print(`${actor.name}: ${text}`);
    },
    // The stage and a hidden sprite ask without a bubble.
    onQuestion(text, asker) {
      if (text && asker) judge?.hear(asker, text);
      if (text && !scenario) print(text);
    },
    onError({ message, sprite, script, cause }) {
      if (failures.has(message)) return;
      failures.add(message);
      const reason = cause instanceof Error ? cause.message : String(cause);
      send("error", toJson({ message: reason, sprite, script, stack: stackOf(cause) }));
    },
  };
  /** @type {typeof import("../testing/tools.js") | undefined} */
  const tools = job.profile || scenario?.generate ? await load("tools") : undefined;
  const costs = job.profile && tools?.profile(project);
  const parts = { core: newCore(), shapes, host };
  const engine = scenario
    ? replayEngine(project, scenario, parts)
    : liveEngine(project, parts, job.seed);
  if (scenario) follow(engine);
  send("started", "null");

  /** @param {number} frame */
  const watch = (frame) => {
    const line = tracer?.line(engine, frame);
    if (line) send("trace", line);
    judge?.look(engine, frame);
  };
  const afterFrame = tracer || judge ? watch : undefined;
  let unanswered = false;
  /** @param {unknown} input */
  const record = (input) => send("input", toJson(input));
  const improviser = scenario?.generate && tools ? new tools.Improviser(engine, record) : undefined;
  if (scenario) await replay(engine, scenario, afterFrame, improviser);
  else unanswered = await playLive(engine, readLine, afterFrame);

  sendCoverage(send);
  if (costs) send("profile", toJson(costs));
  if (job.screenshot) send("picture", toJson(picture(engine, toBase64)));
  if (judge) send("verdicts", toJson(judge.finish(engine)));
  send("end", toJson({ failedAssertions, unanswered }));
}

/**
 * The linker does not follow a name that is put together, so no built folder gets the test machinery.
 * @param {string} name
 */
function load(name) {
  const path = `../testing/${name}.js`;
  return import(path);
}

/** Only a build for coverage has counts, from src/grading/coverage/counter.js. @param {Send} send */
function sendCoverage(send) {
  const { blocksReached = [] } = /** @type {{ blocksReached?: number[] }} */ (globalThis);
  send("coverage", JSON.stringify(Array.from(blocksReached, (count) => count ?? 0)));
}

/** The command finds the line of the project's own code in it. @param {unknown} error */
export function stackOf(error) {
  return error instanceof Error ? String(error.stack) : undefined;
}
