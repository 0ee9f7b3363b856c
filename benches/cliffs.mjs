#!/usr/bin/env node
// Pins the cliffs of V8 that projects have fallen from. Each row runs two small projects in Chromium
// that do the same work, one of them in the way that V8 finds hard, and fails if that one takes more
// than `most` times the processor time. A row with no `most` is a cliff that is still open, and is only
// measured. Words as arguments choose rows by name.
// Needs `cargo build --release --bins --examples`.
import { serveFolder } from "../tests/js/player/support.mjs";
import { build, launchChromium } from "../tests/js/support.mjs";

const FRAMES = 40;
const RUNS = 3;

/** A sprite that calls `step` this many times in each frame, while `n` counts up from 2. */
const project = (turns, fields, step) => `(stage)
(sprite Bench (var n 0) ${fields}
  (warp (step) ${step})
  (warp (frame) (set n 0) (repeat ${turns} (change n 2) (call step)))
  (script (flag) (forever (call frame) (wait 0))))`;

const range = (length) => Array.from({ length }, (_, index) => index);
const each = (length, form) => range(length).map(form).join(" ");
const variables = (count) => each(count, (index) => `(var v${index} 0)`);
const sums = (count, term) => each(count, (index) => `(set v${index} (+ ${term} ${index}))`);

const CLIFFS = [
  {
    name: "200 variables, against 20",
    most: 1.5,
    pair: [20, 200].map((count) => project(200_000, variables(count), sums(12, "n"))),
  },
  {
    name: "fractions in variables, against whole numbers",
    most: 1.5,
    pair: [3, 0.3].map((factor) => project(200_000, variables(12), sums(12, `(* n ${factor})`))),
  },
  {
    name: "a negative divisor, against a positive one",
    most: 1.5,
    pair: [2, -2].map((divisor) =>
      project(1, variables(40), `(repeat 5000 (change n 2) ${sums(40, `(/ n ${divisor})`)})`),
    ),
  },
  {
    name: "mod of fractions, against whole numbers",
    most: 1.5,
    pair: [1000, 1000.5].map((offset) =>
      project(
        100_000,
        variables(8),
        each(8, (i) => `(set v${i} (mod (- n ${offset}) ${i + 7}))`),
      ),
    ),
  },
  {
    name: "casts of what may be NaN, against none",
    most: 2,
    pair: ['(math "abs" (- n 3))', "(- n 3)"].map((value) =>
      project(
        100_000,
        `${variables(12)} (var x 0)`,
        `(set x (math "sqrt" ${value})) ${sums(12, "(* x x)")}`,
      ),
    ),
  },
  {
    name: "replacing fractions beside a list of text, against alone",
    most: 2,
    pair: ["1.5", '"word"'].map((item) =>
      project(
        100_000,
        `(list xs ${each(64, (i) => i + 0.5)}) (list other ${item} ${item})
         (script (flag) (repeat 30 (replace other (random 1 2) ${item})))`,
        each(4, (i) => `(replace xs (+ (mod n 60) ${i + 1}) (* n 0.3))`),
      ),
    ),
  },
  {
    // V8 looks for a negative index as for a name. Only a test at each read would avoid that.
    name: "reading before the start of a list, against after its end",
    pair: [9, -7].map((offset) =>
      project(
        100_000,
        `${variables(4)} (list xs ${each(16, (i) => i)})`,
        sums(4, `(item xs (+ (mod n 16) ${offset}))`),
      ),
    ),
  },
  {
    name: "a pen colour as text, against a number",
    most: 3,
    pair: ["(+ 3368601 0)", '"#336699"'].map((color) =>
      project(50_000, "", `(pen-color ${color}) (change-pen "brightness" -5) (pen-down) (pen-up)`),
    ),
  },
];

/** Runs in the page, and leaves a function there that plays the project with no screen. */
async function load(frames) {
  const { default: project } = await import("/project.js");
  const { coreFile, loadCore } = await import("/runtime/core.js");
  const { replay, replayEngine } = await import("/runtime/headless/replay.js");
  const read = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());
  const core = await loadCore(await read(`/runtime/${coreFile(project)}`));
  const engine = replayEngine(project, { frames }, { core, shapes: await read("/shapes.bin") });
  window.play = () => replay(engine, { frames });
}

/** The processor time of the page's thread, in ms. */
async function measure(browser, url) {
  const page = await browser.newPage();
  await page.goto(`${url}package.json`);
  await page.evaluate(load, FRAMES);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const spent = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "ThreadTime").value * 1000;
  };
  const before = await spent();
  await page.evaluate(() => window.play());
  const time = (await spent()) - before;
  await page.close();
  return time;
}

const words = process.argv.slice(2);
const chosen = CLIFFS.filter(({ name }) => !words.length || words.some((it) => name.includes(it)));
const browser = await launchChromium();
try {
  for (const { name, most, pair } of chosen) {
    const servers = await Promise.all(pair.map((source) => serveFolder(build(source))));
    const times = [Infinity, Infinity];
    for (let run = 0; run < RUNS; run++) {
      for (const [side, { url }] of servers.entries()) {
        times[side] = Math.min(times[side], await measure(browser, url));
      }
    }
    servers.forEach((server) => server.close());
    const [easy, hard] = times;
    const figures = `${hard.toFixed(0)} ms against ${easy.toFixed(0)} ms, ${(hard / easy).toFixed(1)}x`;
    const verdict = most === undefined ? "open" : hard > most * easy ? "FELL" : "ok";
    console.log(`${verdict.padEnd(4)} ${name}: ${figures}`);
    if (verdict === "FELL") process.exitCode = 1;
  }
} finally {
  await browser.close();
}
