// Gives Node's `Math` the last digits that Chromium's has. src/maths says why.
import { readFileSync } from "node:fs";
// This has to load first, because it keeps Node's own sine for where ten decimals are enough.
import "../operators.js";

const wasm = new WebAssembly.Module(readFileSync(new URL("./maths.wasm", import.meta.url)));
for (const [name, value] of Object.entries(new WebAssembly.Instance(wasm).exports)) {
  if (name.startsWith("math_")) Object.assign(Math, { [name.slice("math_".length)]: value });
}
