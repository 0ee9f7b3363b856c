import type { Plugin } from "vite";

export interface Options {
  /** The path of the `transpile` binary. By default the one on the PATH, or else the wasm. */
  binary?: string;
  /** More arguments for `transpile build`. Paths in them are relative to Vite's root. */
  args?: string[];
}

export default function transpile(options?: Options): Plugin;
