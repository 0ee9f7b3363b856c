// Plays an hour's worth of frames of memory.blocks, and prints the memory in use after each ten
// minutes. It fails if the second half of the hour adds more than a mebibyte.
// usage: cargo build --release --bins --examples && node --expose-gc benches/memory.mjs
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "../tests/js/support.mjs";

const FRAMES_A_MINUTE = 30 * 60;
const MEBIBYTE = 2 ** 20;

const folder = build(readFileSync(new URL("memory.blocks", import.meta.url)));
const load = (path) => import(pathToFileURL(join(folder, path)).href);
const { default: project } = await load("project.js");
const { coreFile, loadCore } = await load("runtime/core.js");
const { replay, replayEngine } = await load("runtime/headless/replay.js");

const scenario = { frames: 60 * FRAMES_A_MINUTE, seed: 1 };
const engine = replayEngine(project, scenario, {
  core: await loadCore(readFileSync(join(folder, "runtime", coreFile(project)))),
  shapes: readFileSync(join(folder, "shapes.bin")),
});

const totals = new Map();
console.log("minute    clones  heap MiB  buffers and wasm MiB");
await replay(engine, scenario, (frame) => {
  const minute = frame / FRAMES_A_MINUTE;
  if (minute !== 1 && (minute === 0 || minute % 10 !== 0)) return;
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  totals.set(minute, heapUsed + external);
  const [heap, outside] = [heapUsed, external].map((bytes) => (bytes / MEBIBYTE).toFixed(2));
  const columns = [minute, engine.clonesMade, heap, outside].map(String);
  console.log(columns.map((text, index) => text.padStart([6, 10, 10, 22][index])).join(""));
});
process.exitCode = totals.get(60) - totals.get(30) <= MEBIBYTE ? 0 : 1;
