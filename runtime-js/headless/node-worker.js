// The process that `transpile` starts for `--engine node`. Its argument is the job's file.
import { readFileSync, writeSync } from "node:fs";
import { format } from "node:util";
import { consoleFor, stackOf, toJson } from "./job.js";
import { lateRecord } from "./late.js";
import { runInNode } from "./node.js";

/** Blocks while the pipe is full, so that a long trace never piles up. @type {import("./job.js").Send} */
function send(kind, json) {
  const bytes = Buffer.from(`\x1e${kind} ${json}\n`);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      // Code that so much as looks at `process.stdout` makes the pipe stop blocking.
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
    }
  }
}

/** @param {unknown} error */
function fail(error) {
  send("error", toJson({ message: String(error), stack: stackOf(error) }));
  process.exit(1);
}

if (parseInt(process.versions.node) < 20) {
  fail(`this is Node ${process.versions.node}: use Node 20 or later, or --engine embedded`);
}
Object.assign(console, consoleFor(send, format));
process.on("uncaughtException", fail);
const job = JSON.parse(readFileSync(process.argv[2], "utf8"));
if (job.test && parseInt(process.versions.node) === 20) {
  // A test starts the project dozens of times, and Node 20 would spend half of the processor's time
  // optimising code for each start. Later versions do not have this flag.
  (await import("node:v8")).setFlagsFromString("--interrupt-budget=1500000");
}
if (job.deadline) {
  const { setAlarm } = await import("./node-alarm.js");
  setAlarm(job.deadline, (stack) => send("late", lateRecord(stack)));
}
runInNode(job, send).then(() => process.exit(0), fail);
