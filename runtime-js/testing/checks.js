// The checks that a test file declares.
import { demand, Mistake, oneOf } from "./problems.js";

/** @import { Body, CheckOptions } from "./api.js" */

/**
 * @typedef {object} Check
 * @property {string} name
 * @property {number} points
 * @property {string} [hint]
 * @property {number[]} seeds
 * @property {CheckOptions["settings"]} settings
 * @property {Body} body
 */

const MOST_SEEDS = 1000;

/** In the order of the file. It is frozen once the file has loaded. @type {Check[]} */
export const checks = [];

/**
 * @param {string} name
 * @param {CheckOptions | Body} options
 * @param {Body} [body]
 */
export function test(name, options, body) {
  if (Object.isFrozen(checks)) throw new Mistake("test() cannot be called inside another test()");
  demand(typeof name === "string" && name.trim() !== "", "test() needs a name first", name);
  if (typeof options === "function") {
    if (body !== undefined) throw new Mistake("test() takes its options before its function");
    [options, body] = [{}, options];
  }
  demand(options?.constructor === Object, "test() needs options or a function", options);
  demand(typeof body === "function", "test() needs a function last", body);
  if (checks.some((check) => check.name === name)) {
    throw new Mistake(`there are two checks called ${JSON.stringify(name)}`);
  }
  for (const key of Object.keys(options))
    oneOf(key, ["points", "hint", "seeds", "settings"], "option");
  const { points = 1, hint, seeds = 1, settings = "scratch" } = options;
  oneOf(String(settings), ["scratch", "project"], "choice of settings");
  demand(Number.isFinite(points) && points >= 0, "points must be a number from 0 up", points);
  demand(hint === undefined || typeof hint === "string", "a hint must be text", hint);
  checks.push({ name, points, hint, seeds: seedList(seeds), settings, body });
}

/** @param {unknown} seed */
export function isSeed(seed) {
  return Number.isSafeInteger(seed) && Number(seed) >= 0;
}

/** @param {number | number[]} seeds */
function seedList(seeds) {
  const count = Array.isArray(seeds) ? seeds.length : seeds;
  const isSound =
    isSeed(count) && count >= 1 && count <= MOST_SEEDS && [seeds].flat().every(isSeed);
  demand(
    isSound,
    `seeds must be a count from 1 to ${MOST_SEEDS}, or a list of whole numbers`,
    seeds,
  );
  return Array.isArray(seeds) ? seeds : Array.from({ length: seeds }, (_, index) => index + 1);
}
