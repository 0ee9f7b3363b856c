import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assemble, folder, transpile } from "../support.mjs";
import { randomProgram } from "./random-program.mjs";

const COUNT = Number(process.env.RANDOM_PROGRAMS ?? 40);

for (let seed = 1; seed <= COUNT; seed++) {
  test(`random program ${seed} has the same trace with and without --no-optimize`, () => {
    const source = randomProgram(seed);
    const scenario = source.match(/^; scenario (.*)/)[1];
    const cwd = folder({ "game.sb3": assemble(source), "scenario.json": scenario });
    const [fast, general] = [[], ["--no-optimize"]].map((flags) => {
      const args = ["run", "game.sb3", "--scenario", "scenario.json", "--trace", "trace.jsonl"];
      const { status, stderr } = transpile([...args, ...flags], { cwd });
      assert.equal(status, 0, stderr);
      return readFileSync(join(cwd, "trace.jsonl"), "utf8").split("\n");
    });
    assert.ok(fast.length > 16);
    assert.deepEqual(fast, general);
  });
}
