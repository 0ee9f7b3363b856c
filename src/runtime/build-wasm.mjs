#!/usr/bin/env node
// Rebuilds the wasm files in runtime-js; needs `rustup target add wasm32-unknown-unknown`.
// With --check it builds nothing, and fails if the sources have changed since the last build.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));
const sources = join(root, "src/runtime");
const stampFile = join(sources, "wasm.sha256");
const TARGET = "wasm32-unknown-unknown";
const BUILDS = { "core.wasm": "", "core-paint.wasm": "paint", "headless/maths.wasm": "maths" };

/** Unit tests are no part of the build, so a file named tests.rs does not count. */
function hashOfSources() {
  const names = readdirSync(sources, { recursive: true, encoding: "utf8" })
    .map((name) => name.replaceAll("\\", "/"))
    .filter((name) => name.endsWith(".rs") && !name.endsWith("tests.rs"));
  const hash = createHash("sha256");
  for (const name of [...names.sort(), "../maths/mod.rs"]) {
    hash.update(`${name}\0${readFileSync(join(sources, name), "utf8").replaceAll("\r\n", "\n")}\0`);
  }
  return `${hash.digest("hex")}\n`;
}

function build() {
  const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
  const remapped = [`${root}=`, `${cargoHome}=cargo`].map((it) => `--remap-path-prefix=${it}`);
  const flags = [...remapped, "-Clink-arg=--strip-all"];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  for (const [file, features] of Object.entries(BUILDS)) {
    const command = `rustc --lib --crate-type cdylib --profile wasm --target ${TARGET}`.split(" ");
    const options = ["--target-dir", "target", "--no-default-features", "--features", features];
    execFileSync("cargo", [...command, ...options], { cwd: root, env, stdio: "inherit" });
    copyFileSync(
      join(root, "target", TARGET, "wasm/sb3_transpile.wasm"),
      join(root, "runtime-js", file),
    );
  }
  writeFileSync(stampFile, hashOfSources());
}

if (!process.argv.includes("--check")) {
  build();
} else if (readFileSync(stampFile, "utf8").trim() !== hashOfSources().trim()) {
  console.error("The wasm is older than src/runtime. Run: node src/runtime/build-wasm.mjs");
  process.exitCode = 1;
}
