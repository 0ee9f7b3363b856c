// The process that `transpile` starts for `--engine node`. Its argument is the job's file.
import { readFileSync, writeSync } from "node:fs";
import { format } from "node:util";
import { consoleFor, toJson } from "./job.js";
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
  send("error", toJson({ message: String(error) }));
  process.exit(1);
}

if (parseInt(process.versions.node) < 20) {
  fail(`this is Node ${process.versions.node}: use Node 20 or later, or --engine embedded`);
}
Object.assign(console, consoleFor(send, format));
process.on("uncaughtException", fail);
runInNode(JSON.parse(readFileSync(process.argv[2], "utf8")), send).then(
  () => process.exit(0),
  fail,
);
