import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { randomProgram } from "./compiler/random-program.mjs";
import { build, folder, repository, transpile } from "./support.mjs";

const COUNT = Number(process.env.RANDOM_PROGRAMS ?? 25);

function assertUpToDate(out) {
  const { status, stderr } = transpile(["refresh", "--check", "--deny-warnings", out]);
  assert.equal(status, 0, stderr);
}

for (let seed = 1; seed <= COUNT; seed++) {
  test(`refresh agrees with the compiler on random program ${seed}`, () => {
    const out = build(randomProgram(seed));
    assertUpToDate(out);
    const modules = readdirSync(out).filter((name) => name.endsWith(".js"));
    const read = () => modules.map((name) => readFileSync(join(out, name), "utf8"));
    const built = read();
    for (const [index, name] of modules.entries()) {
      const recurse = /this\.recurse\(\d+, (this\.\w+|this\.warp\(this\.\w+\))\)/g;
      writeFileSync(join(out, name), built[index].replace(recurse, "$1"));
    }
    assert.equal(transpile(["refresh", out]).status, 0);
    assert.deepEqual(read(), built);
  });
}

test("refresh agrees with the compiler on projects with libraries", () => {
  const cwd = join(repository, "examples/libraries");
  for (const args of [
    "primes.sb3",
    "drawing.sb3 --lib figures.sprite3",
    "poem.sb3 --lib words.js",
  ]) {
    const out = join(folder(), "out");
    assert.equal(transpile(["build", ...args.split(" "), "-o", out], { cwd }).status, 0);
    assertUpToDate(out);
  }
});
