#!/usr/bin/env node
// Finds or installs a Rust that can build for wasm. As a command, it runs its arguments with that.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const TARGET = "wasm32-unknown-unknown";
/** Where conda-forge's toolchain is kept, on a machine on which rustup cannot download. */
const FALLBACK = join(
  process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
  "transpile/rust-wasm",
);

/** The environment in which `cargo` has the target. */
export function wasmEnvironment() {
  if (!existsSync(join(FALLBACK, "lib/rustlib", TARGET))) {
    if (spawnSync("rustup", ["target", "add", TARGET]).status === 0) return process.env;
    const create = ["create", "--quiet", "--yes", "--prefix", FALLBACK, "--channel", "conda-forge"];
    const packages = ["rust=1.96", `rust-std-${TARGET}=1.96`];
    if (
      spawnSync("micromamba", [...create, ...packages], { stdio: ["ignore", 2, 2] }).status !== 0
    ) {
      throw new Error(`Rust cannot build for wasm yet. Run: rustup target add ${TARGET}`);
    }
  }
  return { ...process.env, PATH: join(FALLBACK, "bin") + delimiter + process.env.PATH };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [command, ...rest] = process.argv.slice(2);
  process.exitCode =
    spawnSync(command, rest, { env: wasmEnvironment(), stdio: "inherit" }).status ?? 1;
}
