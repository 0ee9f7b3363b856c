// The command's reading and writing of folders. The compiler decides what may be overwritten.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

/** @import { Answer } from "./compiler.js" */
/** @import { File } from "./types.js" */

const RECORD = ".transpile.json";

/**
 * What is under `root`, less hidden entries and packages. Links are not followed.
 * @param {string} root
 * @param {string} [prefix]
 * @returns {Generator<{ path: string, isFile: boolean }>}
 */
function* walk(root, prefix = "") {
  for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (entry.name === "node_modules" || (entry.name.startsWith(".") && path !== RECORD)) continue;
    if (entry.isDirectory()) yield* walk(root, `${path}/`);
    else yield { path, isFile: entry.isFile() };
  }
}

/** @param {string} root */
export function readFolder(root) {
  return survey(root).present.filter(({ path }) => path !== RECORD);
}

/**
 * The files that a folder holds, and the paths of its links and other things that are no files.
 * @param {string} root
 */
export function survey(root) {
  const entries = existsSync(root) ? [...walk(root)] : [];
  entries.sort((a, b) => (a.path < b.path ? -1 : 1));
  /** @type {{ present: File[], obstacles: File[] }} */
  const found = { present: [], obstacles: [] };
  for (const { path, isFile } of entries) {
    if (isFile) found.present.push({ path, bytes: readFileSync(join(root, path)) });
    else found.obstacles.push({ path, bytes: new Uint8Array() });
  }
  return found;
}

/**
 * Puts a file in place in one step, so that it is never seen half written.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function writeWhole(path, bytes) {
  const staged = join(dirname(path), `.transpile-${process.pid}`);
  try {
    writeFileSync(staged, bytes);
    renameSync(staged, path);
  } finally {
    rmSync(staged, { force: true });
  }
}

/**
 * @param {string} root
 * @param {Answer} plan
 */
export function applyPlan(root, { files, removals, records: [meanwhile, last] }) {
  /** @param {File} file */
  const write = ({ path, bytes }) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeWhole(join(root, path), bytes);
  };
  write(meanwhile);
  for (const path of removals) {
    rmSync(join(root, path));
    let folder = dirname(path);
    for (
      ;
      folder !== "." && readdirSync(join(root, folder)).length === 0;
      folder = dirname(folder)
    ) {
      rmdirSync(join(root, folder));
    }
  }
  [...files, last].forEach(write);
}
