#!/usr/bin/env node
// Measures the script time of a frame that draws 20,000 pen lines in Chromium: all that the page's
// thread does for it, from the project's scripts to the WebGL calls. Fails at 8 ms or more.
// Needs `cargo build --release --bins --examples`.
import { serveFolder, VIEWPORT } from "../tests/js/player/support.mjs";
import { build, collectErrors, launchChromium } from "../tests/js/support.mjs";

const LIMIT = 8;
const WARM_UP = 15;
const FRAMES = 45;

// 100 waves of 200 lines. Each wave has its own colour, and all move in every frame.
const PROJECT = `(stage)
(sprite Pen (saved visible false) (var phase 0) (var row 0) (var column 0)
  (warp (draw)
    (erase)
    (set row -150)
    (repeat 100
      (set column -200)
      (change-pen "color" 1)
      (go-xy column row)
      (pen-down)
      (repeat 200
        (change column 2)
        (go-xy column (+ row (* 20 (math "sin" (+ column phase))))))
      (pen-up)
      (change row 3)))
  (script (flag) (set phase 0) (forever (call draw) (change phase 5))))`;

/** Runs in the page. The player does all of a frame's work in one animation callback. */
function timeFrames(count) {
  const times = [];
  let hasStepped = false;
  window.player.addEventListener("frame", () => (hasStepped = true));
  const request = window.requestAnimationFrame;
  return new Promise((resolve) => {
    window.requestAnimationFrame = (callback) =>
      request((now) => {
        const began = performance.now();
        hasStepped = false;
        callback(now);
        if (hasStepped && times.push(performance.now() - began) === count) resolve(times);
      });
    window.player.start();
  });
}

const server = await serveFolder(build(PROJECT));
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: VIEWPORT });
  const errors = collectErrors(page);
  await page.goto(server.url);
  await page.evaluate(() => window.player.ready);
  const all = await page.evaluate(timeFrames, WARM_UP + FRAMES);
  if (errors.length > 0) throw new Error(errors.join("\n"));
  const times = all.slice(WARM_UP).sort((a, b) => a - b);
  const [median, slowest] = [times[FRAMES >> 1], times.at(-1)];
  console.log(`20,000 pen lines: median ${median.toFixed(1)} ms, slowest ${slowest.toFixed(1)} ms`);
  process.exitCode = median < LIMIT ? 0 : 1;
} finally {
  await browser.close();
  server.close();
}
