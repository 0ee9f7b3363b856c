#!/usr/bin/env node
// Measures what the studio loads before an example plays, and how long each project takes from its
// drop until it plays. It needs `npm run studio:build`.
// usage: studio.mjs PROJECT...
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";
import { button, drop, serveStudio } from "../tests/js/studio/support.mjs";
import { launchChromium } from "../tests/js/support.mjs";

const [server, browser] = await Promise.all([serveStudio(), launchChromium()]);
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
await page.goto(server.url);
await page.getByRole("button", { name: "Catch" }).click();
await page.getByText("Playing Catch").waitFor();
const bytes = [...server.sent.values()].reduce((sum, file) => sum + gzipSync(file).length, 0);
console.log(`${(bytes / 1e6).toFixed(2)} MB, gzipped, before an example plays`);

// The page's own clock leaves out the time that it takes to hand it a file.
await page.evaluate(() => {
  const status = /** @type {HTMLElement} */ (document.querySelector("#status"));
  addEventListener("drop", () => performance.mark("dropped"), { capture: true });
  const note = () => status.textContent?.startsWith("Playing") && performance.mark("playing");
  new MutationObserver(note).observe(status, { childList: true });
});

/** @type {[number, string][]} */
const times = [];
for (const path of process.argv.slice(2)) {
  await button(page, "Open").click();
  await page.evaluate(() => performance.clearMarks());
  await drop(page, "body", { [basename(path)]: readFileSync(path) });
  await page.waitForFunction(() => performance.getEntriesByName("playing").length > 0);
  const ms = await page.evaluate(() => performance.measure("", "dropped", "playing").duration);
  times.push([Math.round(ms), basename(path)]);
}
times.sort((a, b) => a[0] - b[0]);
if (times.length > 0) {
  console.log(`median ${times[times.length >> 1][0]} ms, slowest ${times.at(-1)?.join(" ms: ")}`);
}
await browser.close();
server.close();
