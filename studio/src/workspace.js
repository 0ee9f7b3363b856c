// One open project: what it was built from, its folder, and the edits that have been made to that.
import { hasErrors } from "../npm/compiler.js";
import { compiler } from "./compiler.js";
import { areSame, byPath, isModule, listed, toText } from "./files.js";
import * as storage from "./storage.js";

/** @import { Groups } from "../npm/compiler.js" */
/** @import { Diagnostic, File, Options } from "../npm/types.js" */
/** @import { Edits } from "./storage.js" */

/**
 * @typedef {object} ModuleMap One module's part of blocks.map.json.
 * @property {(string | null)[]} lines
 * @property {{ line: number, column: number, length: number, text: string }[]} notes
 */
/**
 * @typedef {object} Base The project as it was opened.
 * @property {string} name
 * @property {Groups} [source] What Scratch saved. A folder that was opened as code has none.
 * @property {Options} options
 * @property {File[]} files
 * @property {Record<string, ModuleMap>} [map] By path, in the order of the sprites.
 */

/** Sends "change" when files have changed, and "unsaved" when the browser would not keep them. */
export class Workspace extends EventTarget {
  /** @type {Edits} */
  #edits;
  #isStored;
  #closing = new AbortController();

  /**
   * @param {Base} base
   * @param {Edits} [edits]
   * @param {string} [id] The name under which all this is stored already.
   */
  constructor(base, edits = new Map(), id) {
    super();
    this.base = base;
    this.id = id ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
    this.original = byPath(base.files);
    this.files = byPath(base.files);
    this.#edits = edits;
    this.#isStored = id !== undefined;
    this.#apply(edits);
    const { signal } = this.#closing;
    navigator.locks?.request(
      this.id,
      () => new Promise((end) => signal.addEventListener("abort", end)),
    );
  }

  /**
   * @param {string} name
   * @param {Groups} source
   * @param {Options} [options]
   * @returns {Promise<{ workspace?: Workspace, diagnostics: Diagnostic[] }>}
   */
  static async open(name, source, options) {
    options = { title: name, ...options };
    const answer = await compiler.ask({ job: "open", options: { ...options, map: true } }, source);
    const { files, diagnostics, isBuilt } = answer;
    if (hasErrors(answer)) return { diagnostics };
    // The map would not fit the code once that is edited, so it is kept out of the folder.
    const [map] = isBuilt
      ? []
      : files.splice(
          files.findIndex(({ path }) => path === "blocks.map.json"),
          1,
        );
    const base = {
      name,
      options,
      files,
      ...(map && { source, map: JSON.parse(toText(map.bytes)).modules }),
    };
    return { workspace: new Workspace(base), diagnostics };
  }

  /** A project that another tab has open comes as a copy, so that neither overwrites the other. @param {string} id */
  static async restore(id) {
    const stored = await storage.load(id);
    // After a reload, the page that is going may hold the lock for a moment.
    const waited = navigator.locks?.request(id, { signal: AbortSignal.timeout(1500) }, () => true);
    const isFree = (await waited?.catch(() => false)) ?? true;
    if (!stored || isFree) return stored && new Workspace(stored.base, stored.edits, id);
    return new Workspace({ ...stored.base, name: `${stored.base.name} (copy)` }, stored.edits);
  }

  get isEdited() {
    return this.#edits.size > 0;
  }

  get isClosed() {
    return this.#closing.signal.aborted;
  }

  /** The modules that an author edits: the sprites in alphabetical order, and project.js last. */
  get modules() {
    const isOwn = (/** @type {string} */ path) =>
      isModule(path) && !/^(runtime[^/]*|deep|data|libraries)\//.test(path);
    const paths = [...this.files.keys()].filter((path) => isOwn(path) && path !== "project.js");
    return [...paths.sort((a, b) => a.localeCompare(b)), "project.js"];
  }

  /** The files that may hold an author's work, which in a folder of unknown past is nearly all. */
  get edited() {
    const changed = this.base.source ? this.#edits.keys() : this.files.keys();
    return [...changed].filter((path) => !/^(runtime\/|deep\/|shapes\.)/.test(path));
  }

  /** @param {Edits} edits */
  #apply(edits) {
    for (const [path, bytes] of edits) {
      if (bytes) this.files.set(path, bytes);
      else this.files.delete(path);
    }
  }

  /** Changes files, and stores them at once. @param {Edits} edits */
  write(edits) {
    this.#apply(edits);
    edits.forEach((bytes, path) => this.#edits.set(path, bytes));
    const saved = this.#isStored
      ? storage.save(this.id, this.base.name, edits)
      : storage.save(this.id, this.base.name, this.#edits, this.base);
    this.#isStored = true;
    saved.catch(() => {
      this.#isStored = false;
      this.dispatchEvent(new Event("unsaved"));
    });
    this.dispatchEvent(new Event("change"));
  }

  /** Does what `transpile refresh` does, and gives what only the author can mend. @returns {Promise<Diagnostic[]>} */
  async refresh() {
    const before = new Map(this.files);
    const answer = await compiler.ask({ job: "refresh" }, { folder: listed(before) });
    if (hasErrors(answer)) return answer.diagnostics;
    /** @type {Edits} */
    const edits = byPath(answer.files);
    for (const path of answer.removals) edits.set(path, undefined);
    // What was typed in the meantime must not be overwritten.
    if ([...this.files].some(([path, bytes]) => !areSame(bytes, before.get(path))))
      return this.refresh();
    if (edits.size > 0) this.write(edits);
    return answer.diagnostics;
  }

  close() {
    this.#closing.abort();
  }
}
