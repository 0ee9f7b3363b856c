import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { assemble, folder, repository, transpile } from "../support.mjs";
import { FAULTS, solution, styleOf } from "./catch-solutions.mjs";

const example = (name) => join(repository, "examples/grading", name);

// CATCH_SEED=100 CATCH_ALL=1 tries every fault, and as many right solutions, in other styles.
test("the example grades solutions in other styles", () => {
  const first = Number(process.env.CATCH_SEED ?? 0);
  const faults = Object.keys(FAULTS).filter((_, at) => process.env.CATCH_ALL || at % 6 === 0);
  const cases = faults.flatMap((fault) => [undefined, fault]);
  const name = (index) => `${String(index).padStart(3, "0")}.sb3`;
  const sources = cases.map((fault, index) => solution(styleOf(first + index), fault));
  const cwd = folder(Object.fromEntries(sources.map((it, index) => [name(index), assemble(it)])));
  const args = ["test", "--scenario", example("catch.test.js"), "--timeout", "5m"];
  const results = transpile(args, { cwd }).stdout.split(/^(?=\S)/m);

  cases.forEach((fault, index) => {
    const expected = fault ? new RegExp(`^failed[^]*^ +${FAULTS[fault]}, frame`, "m") : /^passed/;
    assert.match(results[index], expected, `${fault}\n${sources[index]}\n${results[index]}`);
  });
});

test("the declarations fit the examples, and catch a slip", () => {
  const api = join(repository, "runtime-js/testing/api.d.ts");
  const options = { checkJs: true, noEmit: true, strict: false, module: "nodenext", types: [] };
  const cwd = folder({
    "catch.mjs": readFileSync(example("catch.test.js")),
    "boat.mjs": readFileSync(example("boat.test.js")),
    "slip.mjs": 'import { test } from "sb3-transpile/test";\ntest("a", (game) => game.rum(1));',
    "tsconfig.json": JSON.stringify({
      compilerOptions: { ...options, target: "es2023", paths: { "sb3-transpile/test": [api] } },
    }),
  });
  const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
  const tsc = join(typescript, "bin/tsc");
  const { stdout } = spawnSync(process.execPath, [tsc], { cwd, encoding: "utf8" });
  assert.match(stdout, /^slip\.mjs\(2,\d+\).*'rum' does not exist on type 'Game'.*\n$/);
});
