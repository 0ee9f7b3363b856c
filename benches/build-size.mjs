#!/usr/bin/env node
// Times `transpile build` on made-up projects of two sizes, to show that time grows in proportion.
// Needs `cargo build --release --bins --examples`.
import { assemble, folder, transpile } from "../tests/js/support.mjs";

const BLOCKS_IN_A_PART = 30;
const RUNS = 5;

/** A variable, a warp block that calls the one before it, and a script: 30 blocks in all. */
const part = (n) => `(var v${n} 0)
  (warp (f${n} a)
    (repeat a
      (set v${n} (+ (* a 2) (item items (mod v${n >> 1} 7))))
      (if-else (> v${n} 9) (then (call f${n >> 1} (- a 1))) (else (add items (join "x" v${n}))))))
  (script (on-message "m${n}")
    (until (touching "_edge_") (move (random 1 v${n})) (turn 1) (call f${n} 3)) (hide))`;

const repeated = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join("\n");

const SHAPES = {
  "ten sprites": (parts) =>
    repeated(10, (n) => `(sprite S${n} (list items) ${repeated(parts / 10, part)})`),
  "one sprite": (parts) => `(sprite S (list items) ${repeated(parts, part)})`,
  "one script": (parts) => {
    const step = (n) => `(if (> v ${n}) (set v (+ v (item items v))))`;
    const steps = repeated((parts * BLOCKS_IN_A_PART) / 8, step);
    return `(sprite S (var v 0) (list items) (script (flag) ${steps}))`;
  },
};

for (const [shape, make] of Object.entries(SHAPES)) {
  const medians = [15_000, 150_000].map((blocks) => {
    const cwd = folder({ "game.sb3": assemble(make(blocks / BLOCKS_IN_A_PART)) });
    const times = Array.from({ length: RUNS }, (_, run) => {
      const start = performance.now();
      const { status, stderr } = transpile(["build", "game.sb3", "-o", `out${run}`], { cwd });
      if (status !== 0) throw new Error(stderr);
      return performance.now() - start;
    });
    return `${blocks} blocks ${times.sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms`;
  });
  console.log(`${shape.padEnd(12)} ${medians.join(", ")}`);
}
