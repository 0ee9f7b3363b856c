#!/usr/bin/env node
// Builds the compiler as studio/npm/compiler.wasm.
import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { TARGET, wasmEnvironment } from "./toolchain.mjs";

/** The passes recurse as deeply as blocks nest. Only the part that is used takes up memory. */
const STACK_BYTES = 64 << 20;

const root = fileURLToPath(new URL("..", import.meta.url));
const cargoHome = process.env.CARGO_HOME ?? join(homedir(), ".cargo");
const env = {
  ...wasmEnvironment(),
  CARGO_ENCODED_RUSTFLAGS: `--remap-path-prefix=${cargoHome}=cargo`,
};
const command = `rustc --lib --crate-type cdylib --profile web --target ${TARGET} --locked
  --no-default-features --features web -- -Clink-arg=-zstack-size=${STACK_BYTES}`;
execFileSync("cargo", command.split(/\s+/), { cwd: root, env, stdio: ["ignore", 2, 2] });
const built = resolve(
  root,
  process.env.CARGO_TARGET_DIR ?? "target",
  TARGET,
  "web/sb3_transpile.wasm",
);
cpSync(built, join(root, "studio/npm/compiler.wasm"), { preserveTimestamps: true });
