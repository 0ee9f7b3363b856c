import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support.mjs";
import { load } from "./in-process.mjs";
import { randomProgram } from "./random-program.mjs";

const COUNT = Number(process.env.RANDOM_PROGRAMS ?? 40);

/** Each frame's line of the trace, and what the visible monitors show, which no trace has. */
async function observe(root, scenario, isLate) {
  const onSay = (actor, text) => tracer.hear(actor, text);
  const { engine, module } = await load(root, scenario, { onSay, isLate });
  const tracer = new (await module("runtime/headless/trace.js")).Tracer();
  const { turns } = await module("runtime/engine/turns.js");
  const step = engine.step.bind(engine);
  engine.step = () => {
    do {
      turns.left = 3;
      step();
    } while (engine.busy);
  };
  const frames = [];
  await (
    await module("runtime/headless/replay.js")
  ).replay(engine, scenario, (frame) => {
    const visible = engine.monitors.all.filter((monitor) => monitor.visible);
    const values = visible.map((monitor) => engine.monitors.read(monitor));
    const shown = values.map((it) => String(typeof it === "number" ? +it.toFixed(6) : it));
    frames.push({ trace: tracer.line(engine, frame), shown });
  });
  return frames;
}

for (let seed = 1; seed <= COUNT; seed++) {
  test(`random program ${seed} does the same with --no-optimize, and in its pausable twins`, async () => {
    const source = randomProgram(seed);
    const scenario = JSON.parse(source.match(/^; scenario (.*)/)[1]);
    const fast = await observe(build(source), scenario);
    assert.ok(fast.length > 16);
    assert.deepEqual(fast, await observe(build(source, ["--no-optimize"]), scenario));
    // A frame that has been paused takes no further pass.
    const onePass = { ...scenario, passes: 1 };
    const paused = await observe(build(source), onePass, () => true);
    assert.deepEqual(paused, await observe(build(source), onePass));
  });
}
