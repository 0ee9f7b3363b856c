// Opens, plays and ships a project in the studio, in Firefox. It needs `npm run studio:build`.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { serveStudio } from "../studio/support.mjs";
import { assemble } from "../support.mjs";
import { startFirefox, until } from "./drivers.mjs";

const GREETER = assemble(`(sprite Cat (script (flag) (say (join "Hello " (+ 1 2)))))`);
const SAID = `document.querySelector("main > div").shadowRoot.textContent.includes("Hello 3")`;

test("the studio opens, plays and ships in Firefox", async (t) => {
  const [server, browser] = await Promise.all([serveStudio(), startFirefox()]);
  t.after(() => browser.close().then(server.close));
  const holds = (code, where = browser.evaluate) =>
    until(code, () => where(code).catch(() => false));
  const click = (selector) => browser.evaluate(`document.querySelector('${selector}').click()`);

  await browser.goto(server.url);
  await browser.evaluate(`((dataTransfer) => {
    dataTransfer.items.add(new File([new Uint8Array([${[...GREETER]}])], "greeter.sb3"));
    const input = document.querySelector("#project-file");
    input.files = dataTransfer.files;
    return input.dispatchEvent(new Event("change"));
  })(new DataTransfer())`);
  await holds(SAID, browser.evaluateInFrame);
  await holds(`document.querySelector("#read-code").textContent.includes("extends Sprite")`);

  await click("[data-view=ship]");
  await click("[name=autoplay]");
  await click("button[value=page]");
  const page = join(browser.downloads, "greeter.html");
  await until("it is saved", () => existsSync(page) && readFileSync(page).length > 0);
  await browser.goto(pathToFileURL(page).href);
  await holds(SAID);
  assert.equal(await browser.evaluate("document.title"), "greeter");
});
