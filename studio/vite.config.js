// Builds the studio into studio/dist, as a static site that works under any path.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants } from "node:zlib";
import { defineConfig } from "vite";

/** @param {string} path */
const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

const NOTICES = ["../LICENSE-MIT", "../src/media/fonts/LICENSES.md", "../src/media/fonts/OFL.txt"];

/** Compresses the compiler for src/compiler.js, which takes half a minute. @type {import("vite").Plugin} */
const packed = {
  name: "packed",
  buildStart() {
    const wasm = new URL("npm/compiler.wasm", import.meta.url);
    const target = new URL("packed/compiler.bin", import.meta.url);
    if (statSync(wasm).mtimeMs < (statSync(target, { throwIfNoEntry: false })?.mtimeMs ?? 0))
      return;
    const params = { [constants.BROTLI_PARAM_LGWIN]: constants.BROTLI_MAX_WINDOW_BITS };
    mkdirSync(new URL(".", target), { recursive: true });
    writeFileSync(target, brotliCompressSync(readFileSync(wasm), { params }));
  },
};

/** Adds the licences, and a service worker that knows every file of the site. @type {import("vite").Plugin} */
const offline = {
  name: "offline",
  generateBundle: {
    order: "post",
    handler(_options, bundle) {
      const packages = bundle["licences.txt"];
      if (packages?.type === "asset")
        packages.source = [...NOTICES.map(read), packages.source].join("\n\n");
      const files = Object.keys(bundle)
        .filter((name) => name !== "index.html")
        .sort();
      const version = createHash("sha256")
        .update(files.join())
        .update(read("index.html"))
        .digest("hex");
      const source = read("service-worker.js")
        .replace('"FILES_OF_THE_BUILD"', () => JSON.stringify(JSON.stringify(files)))
        .replace("VERSION_OF_THE_BUILD", version.slice(0, 16));
      this.emitFile({ type: "asset", fileName: "service-worker.js", source });
    },
  },
};

export default defineConfig({
  root: fileURLToPath(new URL(".", import.meta.url)),
  base: "./",
  plugins: [packed, offline],
  worker: { format: "es" },
  build: {
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 1000,
    license: { fileName: "licences.txt" },
  },
  preview: { host: "127.0.0.1" },
});
