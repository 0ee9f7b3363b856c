// The page's side of a compiler that runs in a worker.
import brotli from "brotli-dec-wasm";
import { failure } from "../npm/compiler.js";
import PACKED from "../packed/compiler.bin?url";

/** @import { Answer, Groups, Request } from "../npm/compiler.js" */

/** A static host would gzip the wasm at best, and as Brotli it is a quarter smaller than that. */
export const wasm = Promise.all([brotli, fetch(PACKED).then((it) => it.arrayBuffer())]).then(
  ([{ decompress }, packed]) =>
    WebAssembly.compile(/** @type {BufferSource} */ (decompress(new Uint8Array(packed)))),
);

export class Compiler {
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #remembers;

  /** @param {boolean} [remembers] Whether later requests depend on earlier ones. */
  constructor(remembers = false) {
    this.#remembers = remembers;
  }

  /**
   * Requests are answered in order. One that fails or takes too long gets a diagnostic.
   * @param {Request} request
   * @param {Groups} [groups]
   * @param {number} [seconds]
   */
  ask(request, groups = {}, seconds = 120) {
    const answer = this.#queue
      .then(() => this.#send(request, groups, seconds))
      .catch((error) => {
        this.end();
        return failure("Io", `the compiler did not load (${error.message})`, "Reload the page.");
      });
    this.#queue = answer;
    return answer;
  }

  /**
   * @param {Request} request
   * @param {Groups} groups
   * @param {number} seconds
   * @returns {Promise<Answer>}
   */
  async #send(request, groups, seconds) {
    const module = await wasm;
    const worker = (this.#worker ??= new Worker(new URL("./compiler-worker.js", import.meta.url), {
      type: "module",
    }));
    /** @type {ReturnType<typeof setTimeout>} */
    let timer;
    return new Promise((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message ?? "its worker is missing"));
      worker.postMessage({ module, remembers: this.#remembers, request, groups });
      timer = setTimeout(() => {
        this.end();
        const message = `building the project was stopped at the time limit of ${seconds} s`;
        resolve(failure("Timeout", message, "Look for a very intricate costume."));
      }, seconds * 1000);
    }).finally(() => clearTimeout(timer));
  }

  /** Ends the worker. The next request starts another. */
  end() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

/** The compiler of the open project. */
export const compiler = new Compiler();
