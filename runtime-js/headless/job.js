// One run without a browser, the same in Node and in the embedded engine. What happens leaves as
// records, which src/cli/engine/records.rs reads.
import { liveEngine, playLive } from "./live.js";
import { replay, replayEngine } from "./replay.js";

/** @import { Core } from "../core.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Host } from "../host.js" */
/** @import { Project } from "../project.js" */
/** @import { Expectation } from "./expect.js" */
/** @import { Scenario } from "./replay.js" */

/**
 * @typedef {object} Job
 * @property {number} format The version of this shape and of the records: 1.
 * @property {Scenario} [scenario] Without one, the project runs as a console program.
 * @property {Expectation[]} [expect]
 * @property {boolean} [trace]
 * @property {boolean} [screenshot]
 */

/**
 * @typedef {"started" | "out" | "err" | "error" | "trace" | "verdicts" | "picture" | "end"} Kind
 * @typedef {(kind: Kind, json: string) => void} Send
 */

/**
 * What an engine provides.
 * @typedef {object} System
 * @property {Core} core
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
export async function runJob(project, job, { core, shapes, send, readLine, toBase64 }) {
  if (job.format !== 1) {
    throw new Error("runtime/ is from another version: delete it, and run `transpile refresh`");
  }
  const { scenario } = job;
  const tracer = job.trace ? new (await import("./trace.js")).Tracer() : undefined;
  const judge = job.expect && new (await import("./expect.js")).Judge(job.expect);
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
      send("error", toJson({ message: reason, sprite, script, place: placeOf(cause) }));
    },
  };
  const parts = { core, shapes, host };
  const engine = scenario ? replayEngine(project, scenario, parts) : liveEngine(project, parts);
  send("started", "null");

  /** @param {number} frame */
  const watch = (frame) => {
    const line = tracer?.line(engine, frame);
    if (line) send("trace", line);
    judge?.look(engine, frame);
  };
  const afterFrame = tracer || judge ? watch : undefined;
  let unanswered = false;
  if (scenario) await replay(engine, scenario, afterFrame);
  else unanswered = await playLive(engine, readLine, afterFrame);

  if (job.screenshot) send("picture", toJson(picture(engine, toBase64)));
  if (judge) send("verdicts", toJson(judge.finish(engine)));
  send("end", toJson({ failedAssertions, unanswered }));
}

/** The innermost line of the project's own code, such as "Cat.js:12". @param {unknown} error */
function placeOf(error) {
  const calls = (error instanceof Error && error.stack?.match(/^ +at .*/gm)) || [];
  const own = calls.filter((call) => !/[(/ ](runtime|deep)\//.test(call));
  const place = own.join("\n").match(/[^/\\( ]+\.m?js:\d+/)?.[0];
  return place?.replace(/(%[0-9A-F]{2})+/g, decodeURIComponent);
}

/**
 * @param {Engine} engine
 * @param {System["toBase64"]} toBase64
 */
function picture(engine, toBase64) {
  const { core } = engine;
  core.stage_draw();
  const frame = toBase64(core.receive());
  const speakers = engine.layers().filter((actor) => actor.isBubbleOpen && !actor.isStage);
  const bubbles = speakers.map(({ slot, bubble }) => {
    core.bubble_bounds(slot);
    const bounds = [0, 1, 2, 3].map((index) => core.result(index));
    return { text: bubble.text, think: bubble.kind === "think", bounds };
  });
  return { frame, bubbles };
}
