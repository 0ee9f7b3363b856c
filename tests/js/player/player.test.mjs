// One browser, and mostly one page, serves all the topics, since starting them costs more than most tests.
import { after } from "node:test";
import { collectErrors, launchChromium } from "../support.mjs";
import audio from "./audio.mjs";
import controls from "./controls.mjs";
import drawing from "./drawing.mjs";
import embedding from "./embedding.mjs";
import extensions from "./extensions.mjs";
import loading from "./loading.mjs";
import longScripts from "./long-scripts.mjs";
import mistakes from "./mistakes.mjs";
import mounting from "./mounting.mjs";
import orientation from "./orientation.mjs";
import pen from "./pen.mjs";
import phone from "./phone.mjs";
import pointer from "./pointer.mjs";
import replay from "./replay.mjs";
import samples from "./samples.mjs";
import serve from "./serve.mjs";
import { serveFolder, VIEWPORT } from "./support.mjs";
import text from "./text.mjs";
import tutorial from "./tutorial.mjs";
import voice from "./voice.mjs";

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

for (const topic of [
  drawing,
  pen,
  text,
  orientation,
  controls,
  pointer,
  phone,
  audio,
  samples,
  voice,
  extensions,
  embedding,
  mounting,
  loading,
  longScripts,
  replay,
  serve,
  mistakes,
  tutorial,
]) {
  topic({ open, newPage });
}
