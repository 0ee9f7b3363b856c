// Loads the compiler in a browser. Bundlers know this form of URL, and ship the file with the page.

export function loadWasm() {
  return WebAssembly.compileStreaming(fetch(new URL("./compiler.wasm", import.meta.url)));
}
