// One browser, and mostly one page, serves all the topics, since starting them costs more than most tests.
import { after } from "node:test";
import { collectErrors, launchChromium } from "../support.mjs";
import audio from "./audio.mjs";
import controls from "./controls.mjs";
import drawing from "./drawing.mjs";
import embedding from "./embedding.mjs";
import loading from "./loading.mjs";
import orientation from "./orientation.mjs";
import replay from "./replay.mjs";
import serve from "./serve.mjs";
import { serveFolder, VIEWPORT } from "./support.mjs";

const browser = await launchChromium();
after(() => browser.close());

async function createPage(options) {
  const page = await browser.newPage({ viewport: VIEWPORT, ...options });
  page.setDefaultTimeout(60_000);
  return page;
}

const shared = await createPage();

/** A page, with the errors and warnings that it logs. With options it is the test's own. */
async function newPage(t, options) {
  const page = options ? await createPage(options) : shared;
  t.after(async () => {
    if (options) return page.close();
    await page.removeAllListeners("console").removeAllListeners("pageerror");
    await page.evaluate(() => window.player?.destroy());
  });
  const warnings = [];
  page.on("console", (message) => message.type() === "warning" && warnings.push(message.text()));
  return { page, errors: collectErrors(page), warnings };
}

/** Opens a built folder. `options.prepare` runs in the page before the page's own scripts. */
async function open(t, root, options) {
  const server = await serveFolder(root);
  t.after(server.close);
  const opened = await newPage(t, options);
  if (options?.prepare) await opened.page.addInitScript(options.prepare);
  await opened.page.goto(server.url);
  await opened.page.evaluate(() => window.player.ready);
  return { ...opened, ...server };
}

for (const topic of [drawing, orientation, controls, audio, embedding, loading, replay, serve]) {
  topic({ open, newPage });
}
