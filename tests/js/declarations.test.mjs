import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { build, folder, repository, transpile } from "./support.mjs";

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
const node = (args, cwd) => spawnSync(process.execPath, args, { cwd, encoding: "utf8" });
const source = (path) => readFileSync(join(repository, path), "utf8");

/** What strict `tsc` says of a built folder. */
function typeErrors(out) {
  const flags = "--ignoreConfig --allowJs --checkJs --strict --noEmit --module nodenext".split(" ");
  const { stdout, stderr, status } = node(
    [join(typescript, "bin/tsc"), ...flags, "project.js"],
    out,
  );
  assert.equal(status === 0, stdout + stderr === "");
  return stdout + stderr;
}

test("the declarations are up to date", () => {
  const { status, stderr } = node(["src/edited/declarations.mjs", "--check"], repository);
  assert.equal(status, 0, stderr);
});

test("tsc accepts generated code", () => {
  for (const name of ["recursion-warp", "warp-lost", "lists", "values-compare", "edge-hats"]) {
    assert.equal(typeErrors(build(source(`tests/cases/core/${name}.blocks`))), "", name);
  }
  assert.equal(typeErrors(build(source("examples/catch.blocks"))), "");
});

test("a script knows its sprite's own members", () => {
  const out = join(folder(), "out");
  transpile(["build", join(repository, "examples/orchard"), "-o", out]);
  assert.equal(typeErrors(out), "");
  const code = readFileSync(join(out, "Tree.js"), "utf8");
  writeFileSync(join(out, "Tree.js"), code.replace("this.eraseAll()", "this.toEachSid()"));
  assert.match(typeErrors(out), /Did you mean 'toEachSide'/);
});
