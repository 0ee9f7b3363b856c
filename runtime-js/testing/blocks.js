// Answers a test's questions about the blocks themselves.
import { outline } from "./outline.js";
import { demand, Mistake, unknown } from "./problems.js";
import { read } from "./readings.js";
import { show } from "./words.js";

/** @import { Named } from "./readings.js" */

/**
 * Counts blocks in the scripts that can run.
 * @param {unknown} what A kind of block, a block's words, or the first of its words.
 * @param {{ sheet: number, sprite: Named }} [within] By default the whole project.
 */
export function countBlocks(what = "", within) {
  demand(typeof what === "string", 'blocks are named by text, such as "loop"', what);
  if (!outline) throw new Mistake("this project is JavaScript, and has no blocks to count");
  const { routines, vocabulary } = outline;
  const words = what.toLowerCase().replace(/[:?,]/g, " ").trim().replace(/\s+/g, " ");
  const isExact = words === "" || vocabulary.includes(words);
  const keys = isExact ? [words] : vocabulary.filter((known) => known.startsWith(`${words} `));
  if (keys.length === 0) throw unknown(`there is no block called ${show(what)}`, words, vocabulary);

  let total = 0;
  for (const { sheet, counts } of routines) {
    if (within && sheet !== within.sheet) continue;
    for (const key of keys) total += counts[key] ?? 0;
  }
  const blocks = `${words && `${show(words)} `}blocks${within ? " of %" : ""} that can run`;
  return read(within?.sprite, `the number of ${blocks}`, total);
}
