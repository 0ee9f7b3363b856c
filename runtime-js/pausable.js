// What the modules in a project's deep/pausable/ import. They hold twins of the code that may run for
// long without yielding, which a page runs so that it can pause them.
import { offers } from "./engine/turns.js";

export { LOOK, turns } from "./engine/turns.js";
export {
  finish,
  MOST_NESTED,
  restore,
  run,
  runInWarp,
  save,
  unwind,
  unwindIfLate,
} from "./engine/unwinding.js";

/** @import { Script } from "./hats.js" */

/**
 * A function's text but for its indentation. deep.js may have put a wrapper in the function's place.
 * @param {any} code
 */
function textOf(code) {
  return String(code?.readable ?? code).replace(/\r?\n\s*/g, "\n");
}

/**
 * Offers a sprite's twins to the player. They are left unused if any of the code that they stand for
 * has been edited since they were written.
 * @param {{ prototype: Record<string, any>, scripts: Script[] }} sprite The sprite's class.
 * @param {{ prototype: Record<string, any>, scripts: Script[] }} copies That code as it was.
 * @param {Record<string, Function>} methods
 * @param {Script["body"][]} scripts One for each of the copied scripts.
 */
export function offer(sprite, copies, methods, scripts) {
  offers.set(sprite, () => {
    const { prototype } = sprite;
    const names = Object.keys(methods);
    if (names.some((name) => textOf(prototype[name]) !== textOf(copies.prototype[name]))) return;
    // Only a twin calls the twin of a plain method. A generator's takes its place.
    for (const name of names) {
      if (copies.prototype[name].prototype) prototype[name] = methods[name];
    }
    const twins = new Map(copies.scripts.map(({ body }, index) => [textOf(body), scripts[index]]));
    for (const script of sprite.scripts) {
      script.body = twins.get(textOf(script.body)) ?? script.body;
    }
  });
}
