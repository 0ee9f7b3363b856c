// Loads one of Scratch's fonts in Node.
import { readFile } from "node:fs/promises";

/** @param {string} name */
export function loadFont(name) {
  return readFile(new URL(`../../src/media/fonts/${name}`, import.meta.url));
}
