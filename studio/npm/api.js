// The package's API. types.d.ts describes it.
import { loadWasm } from "#wasm";
import { Compiler } from "./compiler.js";

/** @type {Promise<Compiler> | undefined} */
let compiler;

/** @type {typeof import("./types.js").transpile} */
export async function transpile(project, options = {}) {
  const { libraries = [], fonts = [], icon, singleFile, pwa, ...rest } = options;
  /** @param {string} path @param {unknown} bytes */
  const file = (path, bytes) => {
    if (bytes instanceof ArrayBuffer) return { path, bytes: new Uint8Array(bytes) };
    if (ArrayBuffer.isView(bytes)) {
      return { path, bytes: new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) };
    }
    throw new TypeError(`transpile() needs the bytes of ${path}, such as readFile() gives`);
  };
  const groups = {
    saved: [file("the project", project)],
    libraries: libraries.map(({ path, bytes }) => file(path, bytes)),
    fonts: fonts.map(({ path, bytes }) => file(path, bytes)),
    icon: icon ? [file("the icon", icon)] : [],
  };
  compiler ??= loadWasm().then((module) => new Compiler(module));
  const request = { job: "build", options: rest, singleFile, pwa };
  const { files, diagnostics } = await (await compiler).ask(request, groups);
  return { files, diagnostics };
}
