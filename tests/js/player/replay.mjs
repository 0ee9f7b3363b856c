import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, folder, repository, transpile } from "../support.mjs";

async function replayInPage(scenario) {
  const { default: project } = await import("/project.js");
  const { coreFile, loadCore } = await import("/runtime/core.js");
  const { replay, replayEngine } = await import("/runtime/headless/replay.js");
  const { Tracer } = await import("/runtime/headless/trace.js");
  const read = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  const tracer = new Tracer();
  const engine = replayEngine(project, scenario, {
    core: await loadCore(await read(`/runtime/${coreFile(project)}`)),
    shapes: await read("/shapes.bin"),
    host: { onSay: (actor, text) => tracer.hear(actor, text) },
  });
  const lines = [];
  await replay(engine, scenario, (frame) => lines.push(tracer.line(engine, frame)));
  return lines.filter(Boolean);
}

export default function ({ open }) {
  const CASES = {
    "examples/catch.blocks": "examples/catch",
    "tests/cases/stage/pen-color.blocks": "stage/pen-color",
  };
  for (const [source, name] of Object.entries(CASES)) {
    test(`a replay in the browser gives the same trace as in Node: ${name}`, async (t) => {
      const root = build(readFileSync(join(repository, source)));
      const scenario = join(repository, `tests/cases/${name}.scenario.json`);
      const trace = join(folder(), "trace.jsonl");
      const flags = ["--scenario", scenario, "--trace", trace, "--engine", "node"];
      const { status, stderr } = transpile(["run", root, ...flags]);
      assert.equal(status, 0, stderr);
      const inNode = readFileSync(trace, "utf8").trimEnd().split("\n");
      assert.ok(inNode.length > 1);

      const { page } = await open(t, root);
      assert.deepEqual(
        await page.evaluate(replayInPage, JSON.parse(readFileSync(scenario))),
        inNode,
      );
    });
  }
}
