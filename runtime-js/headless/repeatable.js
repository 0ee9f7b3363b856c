// Makes `Math.random` and `Date` follow a replay, for hand-written code and for tests.
import { REPLAY_EPOCH } from "../engine/clock.js";

/** @import { Engine } from "../engine/engine.js" */

/** What the two read once `makeRepeatable` has been called. A replay sets both members. */
export const sources = { random: randomStream(0n), now: () => REPLAY_EPOCH };

/**
 * Fractions from 0 to below 1, by Mulberry32. The stream is apart from that of `pick random`, so
 * that a call of `Math.random` does not change what the blocks draw.
 * @param {bigint} seed
 */
export function randomStream(seed) {
  // Multiplying spreads the small seeds that people choose over all the bits.
  let state = Number(BigInt.asUintN(64, seed * 0x9e3779b97f4a7c15n) >> 32n);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Call it before the project's modules are loaded, since their top level may draw too. */
export function makeRepeatable() {
  Math.random = () => sources.random();
  const RealDate = Date;
  RealDate.now = () => sources.now();
  globalThis.Date = RealDate.prototype.constructor = new Proxy(RealDate, {
    apply: () => new RealDate(sources.now()).toString(),
    construct: (_, parts, subclass) =>
      Reflect.construct(RealDate, parts.length > 0 ? parts : [sources.now()], subclass),
  });
}

/** From now on, the two follow this replay's seed and clock. @param {Engine} engine */
export function follow({ host, project, clock }) {
  sources.random = randomStream(host.seed ?? BigInt(`0x${project.hash ?? 0}`));
  sources.now = () => clock.instant;
}
