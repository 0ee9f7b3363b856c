// Keeps edited projects in the browser. A key is [id, "about"], [id, "base"] or [id, "file", path].
import { createStore, delMany, get, getMany, keys, setMany } from "idb-keyval";

/** @import { Base } from "./workspace.js" */

/**
 * @typedef {{ format: 1, id: string, name: string, editedAt: number }} About
 * @typedef {Map<string, Uint8Array | undefined>} Edits `undefined` stands for a removed file.
 */

const store = createStore("transpile-studio", "projects");
let unsaved = 0;

addEventListener("beforeunload", (event) => unsaved > 0 && event.preventDefault());

/** @param {(key: string[]) => boolean} isWanted */
async function keysWhere(isWanted) {
  return /** @type {string[][]} */ (await keys(store)).filter(isWanted);
}

/** The edited projects, the latest first. @returns {Promise<About[]>} */
export async function list() {
  const all = await getMany(await keysWhere(([, kind]) => kind === "about"), store);
  return all.sort((a, b) => b.editedAt - a.editedAt);
}

/**
 * Stores all of this or none. After a failure the page asks before it is closed.
 * @param {string} id
 * @param {string} name
 * @param {Edits} edits
 * @param {Base} [base]
 */
export async function save(id, name, edits, base) {
  /** @type {[string[], unknown][]} */
  const entries = Array.from(edits, ([path, bytes]) => [[id, "file", path], bytes]);
  entries.push([[id, "about"], { format: 1, id, name, editedAt: Date.now() }]);
  if (base) entries.push([[id, "base"], base]);
  unsaved++;
  await setMany(entries, store);
  unsaved--;
}

/**
 * @param {string} id
 * @returns {Promise<{ base: Base, edits: Edits } | undefined>}
 */
export async function load(id) {
  const base = await get([id, "base"], store);
  const files = await keysWhere(([owner, kind]) => owner === id && kind === "file");
  const contents = await getMany(files, store);
  return base && { base, edits: new Map(files.map(([, , path], at) => [path, contents[at]])) };
}

/** @param {string} id */
export async function forget(id) {
  await delMany(await keysWhere(([owner]) => owner === id), store);
}
