// TurboWarp's dialect and the built-in extensions, in what only a page can show.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support.mjs";
import { assertColors, frames, pixels, reaches, variable } from "./support.mjs";

const AUTOPLAY = ["--autoplay"];
const settings = (json) => `(comment ${JSON.stringify(`${JSON.stringify(json)} // _twconfig_`)})`;

/** Stands in for the camera: red stripes that move to the right while `window.isMoving`. */
function fakeCamera() {
  window.cameras = [];
  navigator.mediaDevices.getUserMedia = async () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 480, height: 360 });
    const context = canvas.getContext("2d");
    let shift = 0;
    setInterval(() => {
      if (window.isMoving) shift++;
      for (let x = 0; x < 480; x++) {
        context.fillStyle = `rgb(${128 + 120 * Math.sin((x - shift) / 40)} 0 200)`;
        context.fillRect(x, 0, 1, 360);
      }
    }, 50);
    window.cameras.push(canvas.captureStream());
    return window.cameras.at(-1);
  };
}

export default function ({ open }) {
  test("TurboWarp's keys reach a project that was made for it", async (t) => {
    const source = `(stage (var log ""))
      (sprite Cat (script (on-key "any") (set log (join log (join (block tw_getLastKeyPressed) ",")))))`;
    const { page } = await open(t, build(source, AUTOPLAY));
    let log = "";
    for (const [key, name] of [
      ["Shift", "shift"],
      ["Control", "control"],
      ["PageUp", "page up"],
      ["Escape", "escape"],
    ]) {
      await page.locator("canvas").press(key);
      await reaches(page, "log", (log += `${name},`));
    }
  });

  test("monitors follow the stage's size, which a project can change, and stay on it", async (t) => {
    const source = `(stage ${settings({ width: 640 })} (var a 1) (var b 2) (monitor a x -80 y 5) (monitor b x 900 y 99))
      (sprite Cat (script (on-message "narrow") (block runtimeoptions_setDimensions #width 360 #height 360)))`;
    const { page } = await open(t, build(source, AUTOPLAY));
    const places = () =>
      page
        .locator(".monitor")
        .evaluateAll(([a, b]) => [a.offsetLeft, a.offsetTop, b.offsetLeft + b.offsetWidth]);
    assert.deepEqual(await places(), [0, 5, 640]);
    await page.evaluate(() => window.player.broadcast("narrow"));
    await frames(page, 3);
    assert.deepEqual(await places(), [0, 5, 360]);
    assert.equal(await page.locator("canvas").evaluate(({ width, height }) => width / height), 1);
  });

  test("a stretched sprite, animated text and the cursor show", async (t) => {
    const source = `(sprite Bar (at 0 100) (look bar 40 40 "#0000ff")
        (script (flag) (block stretch_setStretch #X 400 #Y 50)
          (block MouseCursor_setCur $cur "pointer") (block MouseCursor_setCursorImage $position "50,50" $size "32x32")))
      (sprite Label (script (flag) (block text_setFont =FONT "Marker") (block text_setColor %COLOR "#ff0000")
        (block text_setText $TEXT "WWWWWW") (set-size 300)))`;
    const { page, errors, sent } = await open(t, build(source, AUTOPLAY));
    await frames(page, 3);
    await assertColors(page, [
      ["wide", 75, 100, "#0000ff"],
      ["flat", 0, 115, "#ffffff"],
    ]);
    const row = await pixels(
      page,
      Array.from({ length: 200 }, (_, x) => [x - 100, 20]),
    );
    const red = row.filter((rgb) => rgb.join() === "255,0,0").length;
    assert.ok(red > 40 && red < 190, `${red} red pixels`);
    assert.ok(sent.has("/assets/fonts/Marker.ttf"));
    const cursor = await page
      .locator("canvas")
      .evaluate((canvas) => getComputedStyle(canvas).cursor);
    assert.match(cursor, /^url\("data:image\/png.*\) 16 16, pointer$/);
    assert.deepEqual(errors, []);
  });

  test("local storage outlasts the page, and the stop sign starts its hat", async (t) => {
    const source = `(stage (var visits 0) (var stopped 0)) (sprite Cat
      (script (block lmsMoreEvents_whenStopClicked) (change stopped 1))
      (script (flag) (block localstorage_setProjectId $ID "game")
        (set visits (+ 1 (block localstorage_get $KEY "visits"))) (block localstorage_set $KEY "visits" $VALUE visits)))`;
    const { page } = await open(t, build(source, AUTOPLAY));
    await reaches(page, "visits", 1);
    await page.reload();
    await page.evaluate(() => window.player.ready);
    await reaches(page, "visits", 2);
    assert.equal(+(await variable(page, "stopped")), 0);
    await page.locator(".stop").click();
    await reaches(page, "stopped", 1);
  });

  test("the camera is asked for at the start, shows, senses motion and is let go", async (t) => {
    const source = `(stage (var heading 0) (var moved 0)) (sprite Cat (look spot 120 120 "#00ff00")
      (script (flag) (block videoSensing_videoToggle $VIDEO_STATE "on-flipped") (block videoSensing_setVideoTransparency #TRANSPARENCY 0))
      (script (on-message "off") (block videoSensing_videoToggle $VIDEO_STATE "off"))
      (script (block videoSensing_whenMotionGreaterThan #REFERENCE 10) (set moved 1)
        (set heading (round (block videoSensing_videoOn $ATTRIBUTE "direction" $SUBJECT "Stage")))))`;
    const { page, errors } = await open(t, build(source), { prepare: fakeCamera });
    assert.equal(await page.evaluate(() => window.cameras.length), 0);
    await page.evaluate(() => window.player.start());
    while ((await pixels(page, [[200, 0]]))[0][1] > 9) await frames(page);
    await assertColors(page, [["the sprite is over the video", 0, 0, "#00ff00"]]);
    assert.equal(+(await variable(page, "moved")), 0);
    await page.evaluate(() => (window.isMoving = true));
    await reaches(page, "heading", 90);
    await page.evaluate(() => window.player.broadcast("off"));
    await page.waitForFunction(() => window.cameras.every((stream) => !stream.active));
    await assertColors(page, [["the backdrop is back", 200, 0, "#ffffff"]]);
    assert.deepEqual(errors, []);
  });
}
