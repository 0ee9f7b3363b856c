import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as runtime from "../../../runtime-js/index.js";
import { repository } from "../support.mjs";

function unlisted(names, file) {
  const listed = readFileSync(join(repository, "src/emit", file), "utf8").split(/\s+/);
  return names.filter((name) => !listed.includes(name));
}

test("no custom block can be named as a member of Sprite", () => {
  const members = Object.keys(new runtime.Sprite({ isStage: true }));
  for (let it = runtime.Sprite.prototype; it; it = Object.getPrototypeOf(it)) {
    members.push(...Object.getOwnPropertyNames(it));
  }
  assert.deepEqual(unlisted(members, "sprite_members.txt"), []);
});

test("no class or argument can be named as an export of the runtime", () => {
  assert.deepEqual(unlisted(Object.keys(runtime), "runtime_exports.txt"), []);
});
