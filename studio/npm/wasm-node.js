// Loads the compiler in Node.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";

const WASM = new URL("compiler.wasm", import.meta.url);

/** The wasm is built and not committed, so a package from a Git URL has none. */
export function hasWasm() {
  return existsSync(WASM);
}

export async function loadWasm() {
  if (!hasWasm()) {
    throw new Error(
      "This copy of sb3-transpile has no compiler in it, as it comes from Git. " +
        "Install a release of the package, or the `transpile` program.",
    );
  }
  return WebAssembly.compile(await readFile(WASM));
}
