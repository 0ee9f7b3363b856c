#!/usr/bin/env node
// Times the frames of touching.blocks in Node. With `--color`, each clone looks for a colour that is
// nowhere. Needs `cargo build --release --bins --examples`.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "../tests/js/support.mjs";

const FRAMES = 600;

const source = readFileSync(new URL("touching.blocks", import.meta.url), "utf8");
const byColor = source.replace('(touching "Fish")', '(touching-color "#ff0000")');
const folder = build(process.argv.includes("--color") ? byColor : source);
const load = (path) => import(pathToFileURL(join(folder, path)).href);
const { default: project } = await load("project.js");
const { coreFile, loadCore } = await load("runtime/core.js");
const { replay, replayEngine } = await load("runtime/headless/replay.js");

const scenario = { frames: FRAMES, seed: 1 };
const core = await loadCore(readFileSync(join(folder, "runtime", coreFile(project))));
const shapes = readFileSync(join(folder, "shapes.bin"));
const engine = replayEngine(project, scenario, { core, shapes });
const ends = [];
await replay(engine, scenario, () => ends.push(performance.now()));

const times = ends
  .slice(1)
  .map((end, frame) => end - ends[frame])
  .sort((a, b) => a - b);
const percentile = (share) => times[Math.floor(share * times.length)].toFixed(2);
const clones = core.layer_count() - 2;
console.log(
  `${clones} clones, ${times.length} frames, ${engine.stage.sprite.vars.touches} touches`,
);
console.log(`median ${percentile(0.5)} ms a frame, 95th percentile ${percentile(0.95)} ms`);
