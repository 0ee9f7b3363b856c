// Runs one job of a grading in a worker of a sandboxed frame, which can always be ended.
import { byId } from "../dom.js";
import { Sandbox } from "../sandbox.js";

/** @import { Answer } from "../../npm/compiler.js" */

/**
 * @typedef {object} Run What src/web/grading.rs takes.
 * @property {[kind: string, json: string][]} records
 * @property {"timeout" | "memory" | { failure: string }} [cutShort]
 */

/** A project that talks in every frame says far more than a report shows. */
const MOST_LINES = 1000;

/**
 * @param {Answer} program The compiler's answer, with the modules and the other files.
 * @param {unknown} job
 * @param {number} seconds
 * @param {AbortSignal} signal
 * @returns {Promise<Run>}
 */
export function runJob({ modules, files }, job, seconds, signal) {
  const sandbox = new Sandbox(
    byId("graders"),
    { modules, files, input: job },
    { title: "Grader", inWorker: true },
  );
  /** @type {Run["records"]} */
  const records = [];
  let lines = 0;
  return new Promise((resolve) => {
    /** @param {Run["cutShort"]} [cutShort] */
    const end = (cutShort) => {
      clearTimeout(limit);
      signal.removeEventListener("abort", abort);
      sandbox.end();
      resolve({ records, cutShort });
    };
    const abort = () => end();
    signal.addEventListener("abort", abort);
    // A browser ends the frame's whole process when a worker's heap is full, and tells nobody.
    const limit = setTimeout(
      async () => end((await sandbox.answers()) ? "timeout" : "memory"),
      seconds * 1000,
    );
    sandbox.port.onmessage = ({ data: { kind, json, failure } }) => {
      if (failure !== undefined) return end({ failure: String(failure) });
      if ((kind !== "out" && kind !== "err") || lines++ < MOST_LINES)
        records.push([String(kind), String(json)]);
      if (kind === "end") end();
    };
  });
}
