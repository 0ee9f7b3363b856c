// A folder has only the parts of the runtime that it uses, and gets more when it is edited.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, transpile } from "./support.mjs";

test("a folder that is edited to use more runs in memory, and by itself after a refresh", () => {
  const root = build(`(stage) (sprite Cat (script (flag) (say "plain")))`);
  const has = (path) => existsSync(join(root, "runtime", path));
  const node = () => spawnSync(process.execPath, [root], { encoding: "utf8" });
  const optional = ["blocks/music.js", "player/audio/music.js", "player/ui/monitors.js"];
  assert.deepEqual(optional.filter(has), []);
  assert.match(readFileSync(join(root, "runtime/index.d.ts"), "utf8"), /playNote\(/);
  assert.equal(transpile(["refresh", root, "--check"]).status, 0);

  const module = join(root, "Cat.js");
  writeFileSync(module, readFileSync(module, "utf8").replace('"plain"', "this.tempo"));
  assert.match(node().stderr, /built without `tempo`: run `transpile refresh`/);
  assert.equal(transpile(["run", root]).stdout, "Cat: 60\n");
  assert.equal(has("blocks/music.js"), false);

  assert.equal(transpile(["refresh", root]).status, 0);
  assert.equal(node().stdout, "Cat: 60\n");
  assert.equal(transpile(["refresh", root, "--check"]).status, 0);
});
