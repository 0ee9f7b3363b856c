// Files as the compiler takes them, and the ways in which they reach the page.

/** @import { File as Saved } from "../npm/types.js" */

/** @typedef {{ path: string, blob: Blob }} Picked A file that is read only when it is needed. */

/** @param {string} text */
export const toBytes = (text) => new TextEncoder().encode(text);
/** @param {Uint8Array} bytes */
export const toText = (bytes) => new TextDecoder().decode(bytes);
/** @param {string} path */
export const isModule = (path) => /\.m?js$/.test(path);

/**
 * @param {Uint8Array | undefined} a
 * @param {Uint8Array | undefined} b
 */
export function areSame(a, b) {
  return a === b || (!!a && a.length === b?.length && a.every((byte, at) => byte === b[at]));
}

/** @param {Saved[]} files */
export function byPath(files) {
  return new Map(files.map(({ path, bytes }) => [path, bytes]));
}

/** @param {Map<string, Uint8Array>} files */
export function listed(files) {
  return Array.from(files, ([path, bytes]) => ({ path, bytes }));
}

/** @param {Picked} picked @returns {Promise<Saved>} */
export async function read({ path, blob }) {
  return { path, bytes: new Uint8Array(await blob.arrayBuffer()) };
}

/** @param {string} name */
const isClutter = (name) => name.startsWith(".") || name === "node_modules" || name === "__MACOSX";

/**
 * Calls `take` with what is chosen in a file input.
 * @param {HTMLInputElement} input
 * @param {(picked: Picked[]) => void} take
 */
export function onPick(input, take) {
  input.addEventListener("change", () => {
    const picked = Array.from(input.files ?? [], (blob) => ({
      path: blob.webkitRelativePath || blob.name,
      blob,
    }));
    // Without this, choosing the same file again would be no change.
    input.value = "";
    if (picked.length > 0) take(picked.filter(({ path }) => !path.split("/").some(isClutter)));
  });
}

/**
 * The files of a drop, with those in its folders.
 * @param {DataTransfer} drop
 * @returns {Promise<Picked[]>}
 */
export async function dropped(drop) {
  const items = [...drop.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, blob] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? within(entry) : blob ? [{ path: blob.name, blob }] : [];
  });
  return (await Promise.all(found)).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Picked[]>}
 */
async function within(entry) {
  if (isClutter(entry.name)) return [];
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    return [{ path: entry.fullPath.slice(1), blob: await new Promise(file.file.bind(file)) }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  const found = [];
  // A reader gives a folder's entries some at a time.
  for (let some; (some = await new Promise(reader.readEntries.bind(reader))).length > 0;) {
    found.push(...(await Promise.all(some.map(within))).flat());
  }
  return found;
}
