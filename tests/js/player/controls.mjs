import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, repository } from "../support.mjs";
import { assertColors, at, frames, reaches, variable } from "./support.mjs";

const POINTING = `(stage (var clicks 0) (var backdrop 0) (var place "") (var box "") (var held 0)
    (script (on-stage-click) (change backdrop 1))
    (script (flag) (forever (set place (join (mouse-x) (join "," (mouse-y))))))
    (script (flag) (wait-until (mouse-down)) (set held 1)))
  (sprite Box (at 100 50) (saved draggable true)
    (script (on-click) (change clicks 1))
    (script (flag) (forever (set box (join (x) (join "," (y)))))))`;

export default function ({ open }) {
  test("the example game is played with the flag, an answer and the arrow keys", async (t) => {
    const root = build(readFileSync(join(repository, "examples/catch.blocks")));
    const { page, errors } = await open(t, root);
    await assertColors(page, [["basket", 0, -13, "#c98a45"]]);
    await page.getByRole("button", { name: "Green flag" }).click();
    await page.getByText("What is your name?").waitFor();
    await page.keyboard.type("Ada L");
    await page.keyboard.press("Enter");
    await page.waitForFunction(() => window.player.getVariable("player", "Basket") === "Ada L");
    // On a busy machine the stars would end the game early, or hide the basket.
    await page.evaluate(() => window.player.setVariable("lives", 1000));
    await page.keyboard.down("ArrowRight");
    await frames(page, 35);
    await page.keyboard.up("ArrowRight");
    await page.getByRole("button", { name: "Stop" }).click();
    await frames(page);
    await assertColors(page, [
      ["where the basket was", 0, -138, "#433579"],
      ["basket", 200, -138, "#c98a45"],
    ]);
    assert.deepEqual(errors, []);
  });

  test("the buttons work by keyboard: start, pause, turbo, stop and full screen", async (t) => {
    const { page, errors } = await open(
      t,
      build(`(stage (var turns 0) (var time 0) (var spaces 0))
        (sprite A
          (script (flag) (forever (turn 1) (change turns 1) (set time (timer))))
          (script (on-key "space") (change spaces 1)))`),
    );
    const button = (name) => page.getByRole("button", { name, exact: true });
    const rest = () =>
      page.evaluate(async () => {
        for (let refresh = 0; refresh < 10; refresh++) await new Promise(requestAnimationFrame);
      });
    await rest();
    assert.equal(+(await variable(page, "turns")), 0, "nothing runs before the start");
    await page.keyboard.press("Enter");
    await frames(page);
    await page.keyboard.press("Space");
    await reaches(page, "spaces", 1);

    await button("Pause").press("Space");
    assert.equal(await button("Pause").getAttribute("aria-pressed"), "true");
    const [turns, time] = [await variable(page, "turns"), await variable(page, "time")];
    await rest();
    assert.equal(await variable(page, "turns"), turns);
    const [resumed, waited] = await page.evaluate(async () => {
      const began = performance.now();
      window.player.paused = false;
      await new Promise((done) => window.player.addEventListener("frame", done));
      return [window.player.getVariable("time"), performance.now() - began];
    });
    assert.ok(resumed - time <= (waited + 2) / 1000, "the timer stood still");

    await button("Turbo mode").press("Enter");
    // On a busy machine a frame's time may be up after one turn, so any of many frames will do.
    const gain = await page.evaluate(async () => {
      let gain = 0;
      for (let frame = 0; frame < 100 && gain <= 1; frame++) {
        const before = window.player.getVariable("turns");
        await new Promise((done) => window.player.addEventListener("frame", done));
        gain = window.player.getVariable("turns") - before;
      }
      return gain;
    });
    assert.ok(gain > 1);

    await button("Stop").press("Enter");
    const last = await variable(page, "turns");
    await frames(page);
    assert.deepEqual([await variable(page, "turns"), await variable(page, "spaces")], [last, 1]);

    await button("Full screen").press("Enter");
    await page.waitForFunction(() => document.fullscreenElement !== null);
    await button("Full screen").press("Enter");
    await page.waitForFunction(() => document.fullscreenElement === null);
    assert.deepEqual(errors, []);
  });

  test("keys are seen however short, and none stays down", async (t) => {
    const { page } = await open(
      t,
      build(
        `(stage (var any 0) (var tapped 0) (var wheel 0) (var typed 0)
          (script (flag) (forever (set any (key "any"))))
          (script (flag) (wait-until (key "q")) (set tapped 1))
          (script (on-key "down arrow") (change wheel 1))
          (script (on-key "z") (change typed 1))
          (script (on-key "enter") (ask "<i>Why?</i>") (set tapped (answer))))`,
        ["--autoplay"],
      ),
    );
    await page.keyboard.press("q");
    await reaches(page, "tapped", 1);

    await page.keyboard.down("Digit1");
    await reaches(page, "any", true);
    await page.keyboard.down("Shift");
    await page.keyboard.up("Digit1");
    await page.keyboard.up("Shift");
    await reaches(page, "any", false);

    await page.keyboard.down("a");
    await reaches(page, "any", true);
    await page.evaluate(() => window.dispatchEvent(new Event("blur")));
    await reaches(page, "any", false);
    await page.keyboard.up("a");

    await page.mouse.move(...at(0, 0));
    await page.mouse.wheel(0, 100);
    await reaches(page, "wheel", 1);

    await page.keyboard.press("Control+z");
    await page.keyboard.press("Enter");
    await page.getByRole("textbox", { name: "<i>Why?</i>" }).waitFor();
    await page.keyboard.type("zz");
    await page.getByRole("button", { name: "Send the answer" }).click();
    await reaches(page, "tapped", "zz");
    assert.equal(+(await variable(page, "typed")), 0, "shortcuts and answers are no key presses");
  });

  test("the mouse and a finger click, and a drag is no click", async (t) => {
    const { page } = await open(t, build(POINTING, ["--autoplay"]), { hasTouch: true });
    await page.touchscreen.tap(...at(-50, -60));
    await reaches(page, "place", "-50,-60");
    await reaches(page, "held", 1);
    await reaches(page, "backdrop", 1);

    // Both in one task, since a press that lasts becomes a drag.
    await page.mouse.move(...at(110, 55));
    await page.locator("canvas").evaluate(
      (canvas, [clientX, clientY]) => {
        for (const type of ["pointerdown", "pointerup"]) {
          canvas.dispatchEvent(
            new PointerEvent(type, { clientX, clientY, bubbles: true, composed: true }),
          );
        }
      },
      at(110, 55),
    );
    await reaches(page, "clicks", 1);
    await page.mouse.down();
    await page.mouse.move(...at(10, -45));
    await reaches(page, "box", "0,-50");
    await page.mouse.up();
    await page.mouse.move(...at(200, 100));
    await reaches(page, "place", "200,100");
    assert.deepEqual([await variable(page, "box"), await variable(page, "clicks")], ["0,-50", 1]);
  });
}
