// Runs a project's code in a frame that has no origin. It can reach neither the studio's page, nor
// its storage, nor the network.
import LOADER from "../sandbox/loader.js?raw";
import { element } from "./dom.js";

/** @import { File } from "../npm/types.js" */

/**
 * @typedef {{ code: string } | { specifier: string } | "dynamicImport" | "importMeta"} Piece
 * @typedef {object} Load
 * @property {Record<string, Piece[]>} modules
 * @property {File[]} files What the modules can fetch.
 * @property {string} entry The module whose default export is called, with `input` and a port.
 * @property {unknown} input
 * @property {string} [workerCode] Makes the frame run all this in a worker.
 */

const POLICY = [
  "default-src blob: data:",
  "script-src blob: 'unsafe-inline' 'wasm-unsafe-eval'",
  "style-src blob: 'unsafe-inline'",
  "form-action 'none'",
].join("; ");

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>Stage</title><style>body { margin: 0; background: #16181f; color: #e8eaf2 } main { height: 100vh }</style>
<main></main><script>${LOADER}</script>`;

/** The name under which the studio's own module joins a folder. */
export const ENTRY = ".studio.js";

export class Sandbox {
  #channel = new MessageChannel();

  /**
   * @param {HTMLElement} parent
   * @param {Omit<Load, "entry" | "workerCode">} load
   * @param {{ title: string, inWorker?: boolean }} options
   */
  constructor(parent, load, { title, inWorker = false }) {
    this.port = this.#channel.port1;
    this.frame = element("iframe", {
      title,
      srcdoc: PAGE,
      allow: "autoplay *; fullscreen *; gamepad *",
    });
    this.frame.sandbox.add("allow-scripts", "allow-forms");
    const message = { ...load, entry: ENTRY, workerCode: inWorker ? LOADER : undefined };
    const send = () => this.frame.contentWindow?.postMessage(message, "*", [this.#channel.port2]);
    this.frame.addEventListener("load", send, { once: true });
    parent.append(this.frame);
  }

  /** Whether the process of a frame that runs a worker is still alive. @returns {Promise<boolean>} */
  answers() {
    const { port1, port2 } = new MessageChannel();
    this.frame.contentWindow?.postMessage(null, "*", [port2]);
    return new Promise((resolve) => {
      port1.onmessage = () => resolve(true);
      setTimeout(resolve, 3000, false);
    });
  }

  end() {
    this.port.close();
    this.frame.remove();
  }
}
