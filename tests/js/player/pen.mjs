// The pen's fills, which must look in every window as they do at the stage's own size.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support.mjs";
import { BAR, frames, pixels, reaches } from "./support.mjs";

const line = (dx, dy) => `(pen-down) (go-xy (+ (x) ${dx}) (+ (y) ${dy})) (pen-up)`;
const rows = (left, step, count, stroke) =>
  `(set i 0) (repeat ${count} (go-xy (+ ${left} i) -40) ${stroke} (change i ${step}))`;
const dots = (step) => `(repeat ${80 / step} (pen-down) (pen-up) (change-y ${step}))`;

/** Each fills an area round the point (x, 0). */
const FILLS = [
  ["lines of size 1", -210, `(pen-size 1) ${rows(-230, 1, 40, line(0, 80))}`],
  ["lines between pixels", -160, `(pen-size 1) ${rows(-180.3, 1, 40, line(0, 80))}`],
  ["lines of size 2", -110, `(pen-size 2) ${rows(-130, 2, 20, line(0, 80))}`],
  ["dots of size 1", -60, `(pen-size 1) ${rows(-80, 1, 40, dots(1))}`],
  ["dots of size 2", -10, `(pen-size 2) ${rows(-30, 2, 20, dots(2))}`],
  ["lines of size 8", 45, `(pen-size 8) ${rows(28, 8, 5, line(0, 80))}`],
  ["slanted lines", 150, `(pen-size 1) ${rows(80, 1, 60, line(80, 80))}`],
];

export default function ({ open }) {
  test("a translucent pen fill is even, and the same in a window of any size", async (t) => {
    const source = `(stage (var done 0)) (sprite Pen (saved visible false) (var i 0)
      (warp (fill) ${FILLS.map(([, , blocks]) => blocks).join(" ")})
      (script (flag) (pen-color "#0000ff") (set-pen "transparency" 50) (call fill) (set done 1)))`;
    const { page, errors } = await open(t, build(source, ["--autoplay"]), {});
    await reaches(page, "done", 1);
    const across = Array.from({ length: 40 }, (_, step) => step * 0.37 - 7);
    /** The least and the most red in each fill. */
    async function measure() {
      await frames(page);
      const ranges = {};
      for (const [name, x] of FILLS) {
        const points = across.map((offset) => [x + offset, offset * 0.6]);
        const reds = (await pixels(page, points)).map(([red]) => red);
        ranges[name] = [Math.min(...reds), Math.max(...reds)];
      }
      return ranges;
    }

    const exact = await measure();
    assert.ok(Math.abs(exact["lines of size 1"][0] - 128) <= 1, "no line overlaps the next");
    for (const width of [480, 700, 1280, 420, 600]) {
      await page.setViewportSize({ width, height: Math.ceil(width * 0.75) + BAR });
      await page.waitForFunction(
        (width) => document.querySelector("main").clientWidth === width,
        width,
      );
      for (const [name, range] of Object.entries(await measure())) {
        const isSame = range.every((red) => Math.abs(red - exact[name][0]) <= 2);
        assert.ok(isSame, `${name} at ${width} px: ${range}, not ${exact[name][0]}`);
      }
    }
    assert.deepEqual(errors, []);
  });
}
