// What a run takes from Node.
import { readFileSync } from "node:fs";
import { CORE_IMPORTS, coreFile, coreOf } from "../core.js";
import "./maths.js";
import { runJob } from "./job.js";
import { makeRepeatable } from "./repeatable.js";

/** @import { Job, Send } from "./job.js" */

/** @type {Promise<AsyncIterator<string>> | undefined} */
let lines;

/** Standard input is left alone until a question needs it. */
async function readLine() {
  lines ??= import("node:readline").then(({ createInterface }) =>
    createInterface({ input: process.stdin, crlfDelay: Infinity })[Symbol.asyncIterator](),
  );
  return (await (await lines).next()).value;
}

/**
 * Runs the project whose runtime this is.
 * @param {Job} job
 * @param {Send} send
 */
export async function runInNode(job, send) {
  /** @param {string} path */
  const url = (path) => new URL(`../../${path}`, import.meta.url);
  if (job.scenario || job.test) makeRepeatable();
  const { default: project } = await import(url("project.js").href);
  const wasm = new WebAssembly.Module(readFileSync(url(`runtime/${coreFile(project)}`)));
  const newCore = () => coreOf(new WebAssembly.Instance(wasm, CORE_IMPORTS));
  const shapes = readFileSync(url("shapes.bin"));
  /** @param {Uint8Array} bytes */
  const toBase64 = (bytes) => Buffer.from(bytes).toString("base64");
  await runJob(project, job, { newCore, shapes, send, readLine, toBase64 });
}
