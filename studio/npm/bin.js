#!/usr/bin/env node
// The package's `transpile` command. npm puts it ahead of the PATH, so it hands over to an
// installed `transpile` program, which can do more, and uses the wasm only where there is none.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { delimiter, join } from "node:path";
import { Worker } from "node:worker_threads";

/** The compiler recurses as deeply as blocks nest, which takes more than the main thread's stack. */
const STACK_MEGABYTES = 256;

function installedProgram() {
  const name = process.platform === "win32" ? "transpile.exe" : "transpile";
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders
    .map((folder) => join(folder, name))
    .find((path) => existsSync(path) && !/node_modules|\.js$/.test(realpathSync(path)));
}

const argv = process.argv.slice(2);
const program = installedProgram();
if (program) {
  const { status, error } = spawnSync(program, argv, { stdio: "inherit" });
  if (error) console.error(`error: cannot start ${program}: ${error.message}`);
  process.exitCode = status ?? 1;
} else {
  const resourceLimits = { stackSizeMb: STACK_MEGABYTES };
  const worker = new Worker(new URL("command.js", import.meta.url), { argv, resourceLimits });
  worker.on("exit", (code) => (process.exitCode = code));
}
