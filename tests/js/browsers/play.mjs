// Plays folders and single files in Firefox and WebKitGTK. run.sh gives them a screen and speakers.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { serveFolder } from "../player/support.mjs";
import { build } from "../support.mjs";
import { startFirefox, startWebKit, until } from "./drivers.mjs";

const GAME = `(stage (look sky 480 360 "#0000ff") (var keys 0) (var clicks 0) (var name "") (list log "a")
    (monitor keys mode "slider") (monitor log x 370 y 5))
  (sprite Box (look box 80 80 "#ff0000") (sound "beep" 30 440)
    (script (flag) (play "beep") (pen-color "#00ff00") (pen-size 20) (go-xy -100 0) (pen-down)
      (go-xy 0 0) (say "Hello") (set-effect "BRIGHTNESS" -50))
    (script (on-key "k") (change keys 1))
    (script (on-click) (change clicks 1) (ask "Name?") (set name (answer))))`;
const MUSIC = `(stage) (sprite A (script (flag) (instrument 3) (forever (note 69 1))))`;
const ROOT = `document.querySelector("main > div").shadowRoot`;

/** Listens to what the sound server plays. `isHeard` tells whether anything has been loud since. */
function listen(t) {
  const format = ["--format=u8", "--channels=1", "--latency-msec=100"];
  const recorder = spawn("parec", ["--device=@DEFAULT_MONITOR@", ...format]);
  const ear = { isHeard: false };
  recorder.stdout.on(
    "data",
    (bytes) => (ear.isHeard ||= bytes.some((it) => Math.abs(it - 128) > 5)),
  );
  t.after(() => recorder.kill());
  return ear;
}

for (const [name, start] of Object.entries({ Firefox: startFirefox, WebKitGTK: startWebKit })) {
  describe(name, () => {
    let browser;
    before(async () => console.log((browser = await start()).version));
    after(() => browser?.close());
    const holds = (code) => until(code, () => browser.evaluate(code).catch(() => false));

    async function open(t, source, flags, isSingle) {
      await browser.goto("about:blank");
      const path = isSingle
        ? build(source, [...flags, "--single-file"], "a.html")
        : build(source, flags);
      const server = isSingle ? undefined : await serveFolder(path);
      t.after(() => server?.close());
      await browser.goto(server?.url ?? pathToFileURL(path).href);
    }

    async function clickStage() {
      const box = await browser.evaluate(
        `${ROOT}.querySelector("canvas").getBoundingClientRect().toJSON()`,
      );
      await browser.click(Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2));
    }

    for (const isSingle of [false, true]) {
      const form = isSingle ? "a single file" : "a folder";

      test(`${form} draws, sounds, and takes keys, clicks and answers`, async (t) => {
        await open(t, GAME, [], isSingle);
        await holds(`!${ROOT}.querySelector(".start").hidden`);
        const ear = listen(t);
        await clickStage();
        await until("the sound is heard", () => ear.isHeard);
        await browser.key("k");
        await holds(`player.getVariable("keys") == 1`);
        await clickStage();
        await holds(`!${ROOT}.querySelector(".ask").hidden`);
        await browser.key("z");
        if (process.env.SCREENSHOTS) {
          writeFileSync(
            join(process.env.SCREENSHOTS, `${name} ${form}.png`),
            await browser.screenshot(),
          );
        }
        await browser.evaluate(`${ROOT}.querySelector(".send").click()`);
        await holds(`player.getVariable("name") === "z"`);
        const colors = await browser.evaluate(`[0, -80, -200].map((x) => {
          const copy = Object.assign(document.createElement("canvas"), { width: 480, height: 360 });
          copy.getContext("2d").drawImage(${ROOT}.querySelector("canvas"), 0, 0, 480, 360);
          const pixel = copy.getContext("2d").getImageData(240 + x, 180, 1, 1).data;
          return [...pixel.slice(0, 3)].map((level) => Math.round(level / 127)).join("");
        })`);
        assert.deepEqual(colors, ["100", "020", "002"], "the sprite, the pen and the backdrop");
      });

      test(`${form} with music and no sounds is heard from the first click`, async (t) => {
        await open(t, MUSIC, ["--autoplay"], isSingle);
        await sleep(3000);
        const ear = listen(t);
        await sleep(1000);
        t.diagnostic(ear.isHeard ? "the browser allowed sound at once" : "silent before the click");
        await browser.click(300, 300);
        await until("the music is heard", () => ear.isHeard);
      });
    }
  });
}
