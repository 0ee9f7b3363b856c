// Talks to the compiler's wasm. src/web/message.rs describes the bytes that cross.
import { loadFont } from "#fonts";

/** @import { Diagnostic, File } from "./types.js" */

/**
 * @typedef {{ job: string } & Record<string, unknown>} Request One of src/web/requests.rs.
 * @typedef {Record<string, File[]>} Groups
 * @typedef {{ diagnostics: Diagnostic[], report: string[], files: File[] } & Record<string, any>} Answer
 *   `report` has the diagnostics as text.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(size: number) => number} compiler_request
 * @property {() => number} compiler_answer
 */

/** A wasm's memory never shrinks, so an instance that has grown past this is let go. */
const MOST_BYTES_KEPT = 512 << 20;

/**
 * The runtime borrows some of `Math`. The zip library asks for chance as well, but only to encrypt,
 * which the compiler never does.
 * @param {WebAssembly.Module} module
 * @param {object} host
 */
function importsOf(module, host) {
  /** @type {any} */
  const imports = { Math, host };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    (imports[from] ??= {})[name] ??= () => {
      throw new Error(`the compiler called ${name}`);
    };
  }
  return imports;
}

/** Ends a request that needs Scratch's fonts before they have been loaded. */
class FontsNeeded {
  /** @param {string[]} names */
  constructor(names) {
    this.names = names;
  }
}

export class Compiler {
  /** @type {Promise<Exports> | undefined} */
  #instance;
  #module;
  #remembers;
  /** @type {Uint8Array[] | undefined} */
  #fonts;

  /**
   * @param {WebAssembly.Module} module
   * @param {boolean} [remembers] Whether later requests depend on earlier ones.
   */
  constructor(module, remembers = false) {
    this.#module = module;
    this.#remembers = remembers;
  }

  /**
   * Whatever goes wrong in the compiler comes back as a diagnostic.
   * @param {Request} request
   * @param {Groups} [groups]
   * @returns {Promise<Answer>}
   */
  async ask(request, groups = {}) {
    // Waiting for the fonts takes a new instance, which would forget the earlier requests.
    if (this.#remembers && !this.#fonts) await this.#answer(encode({ job: "loadFonts" }, {}));
    return this.#answer(encode(request, groups));
  }

  /**
   * @param {Uint8Array[]} parts
   * @returns {Promise<Answer>}
   */
  async #answer(parts) {
    const used = (this.#instance ??= this.#instantiate());
    const wasm = await used;
    // A request that was ahead of this one may have spoilt the instance.
    if (used !== this.#instance) return this.#answer(parts);
    try {
      const size = parts.reduce((sum, part) => sum + part.length, 0);
      write(wasm.memory, wasm.compiler_request(size), parts);
      const start = wasm.compiler_answer() >>> 0;
      const { buffer } = wasm.memory;
      if (!this.#remembers && buffer.byteLength > MOST_BYTES_KEPT) this.#instance = undefined;
      return decode(new Uint8Array(buffer, start));
    } catch (error) {
      this.#instance = undefined;
      if (!(error instanceof FontsNeeded)) return crash(error, wasm.memory);
      return Promise.all(error.names.map(loadFont)).then(
        (fonts) => ((this.#fonts = fonts), this.#answer(parts)),
        (cause) => failure("Io", `the fonts did not load (${cause.message})`, "Try again."),
      );
    }
  }

  /** @returns {Promise<Exports>} */
  async #instantiate() {
    /** @param {number} names @param {number} length @param {number} destination */
    const copyFonts = (names, length, destination) => {
      if (this.#fonts) return write(wasm.memory, destination, this.#fonts);
      const text = new Uint8Array(wasm.memory.buffer, names >>> 0, length);
      throw new FontsNeeded(new TextDecoder().decode(text).split(" "));
    };
    const imports = importsOf(this.#module, { copy_fonts: copyFonts });
    /** @type {Exports} */
    const wasm = /** @type {any} */ (
      (await WebAssembly.instantiate(this.#module, imports)).exports
    );
    return wasm;
  }
}

/**
 * @param {WebAssembly.Memory} memory
 * @param {number} address As a signed number.
 * @param {Uint8Array[]} parts
 */
function write(memory, address, parts) {
  let at = address >>> 0;
  for (const part of parts) {
    new Uint8Array(memory.buffer).set(part, at);
    at += part.length;
  }
}

/**
 * The answer to a request that failed before the compiler could word the cause.
 * @param {string} code
 * @param {string} message
 * @param {string} hint
 * @returns {Answer}
 */
export function failure(code, message, hint) {
  const report = [`error: ${message}\nhint: ${hint}`];
  return { diagnostics: [{ severity: "error", code, message, hint }], report, files: [] };
}

/** @param {{ diagnostics: Diagnostic[] }} answer */
export function hasErrors({ diagnostics }) {
  return diagnostics.some(({ severity }) => severity === "error");
}

/**
 * @param {unknown} error
 * @param {WebAssembly.Memory} memory
 */
function crash(error, memory) {
  const hint = "The installed `transpile` program has more room, so try that.";
  if (/call stack|recursion/.test(String(error))) {
    return failure("TooDeep", "the project is nested too deeply for this engine's stack", hint);
  }
  // Rust traps alike for a panic and for memory that it cannot get, so the size has to tell.
  if (memory.buffer.byteLength > 2 ** 30) {
    return failure("OutOfMemory", "building the project ran out of memory", hint);
  }
  return failure("Bug", `transpile crashed on this project (${error})`, "Please report it.");
}

/**
 * @param {Request} value
 * @param {Groups} groups
 */
function encode(value, groups) {
  /** @param {File} file */
  const entry = ({ path, bytes }) => [path, bytes.length];
  const listed = Object.entries(groups).map(([name, files]) => [name, files.map(entry)]);
  const json = JSON.stringify({ value, groups: Object.fromEntries(listed) }, (_, part) =>
    typeof part === "string" ? part.toWellFormed() : part,
  );
  const header = new TextEncoder().encode(json);
  const length = new Uint8Array(4);
  new DataView(length.buffer).setUint32(0, header.length, true);
  return [length, header, ...Object.values(groups).flatMap((it) => it.map(({ bytes }) => bytes))];
}

/**
 * @param {Uint8Array} bytes
 * @returns {Answer}
 */
function decode(bytes) {
  let at = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const { value, groups } = JSON.parse(new TextDecoder().decode(bytes.subarray(4, at)));
  /** @param {[string, number]} entry */
  const file = ([path, size]) => ({ path, bytes: bytes.slice(at, (at += size)) });
  for (const name in groups) value[name] = groups[name].map(file);
  return { files: [], ...value };
}
