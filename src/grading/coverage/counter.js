// The library that counts how often each block is reached. runtime-js/headless/job.js sends the counts.

/** @type {number[]} */
const counts = [];

export function setup() {
  Object.assign(globalThis, { blocksReached: counts });
}

/** @param {{ NUMBER: number }} inputs */
export function reached({ NUMBER }) {
  counts[NUMBER] = (counts[NUMBER] ?? 0) + 1;
}

export const blocks = {
  coverage_reached: { run: reached, inputs: { NUMBER: "number" } },
};
