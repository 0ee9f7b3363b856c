// The mouse: where it is before the start, its three buttons, and what lies under it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support.mjs";
import { at, frames, reaches, variable } from "./support.mjs";

const SOURCE = `(stage (var first "") (var place "") (var down false) (var clicks 0) (var primary false)
    (var shown 1) (monitor shown x 5 y 5))
  (sprite Wall (look wall 480 360 "#00ff00")
    (script (on-click) (change clicks 1))
    (script (flag) (set first (join (mouse-x) (join "," (mouse-y))))
      (forever (set down (mouse-down)) (set place (join (mouse-x) (join "," (mouse-y))))
        (set primary (block tw_getButtonIsDown $MOUSE_BUTTON 0)))))`;

export default function ({ open }) {
  test("the pointer is where it is from the first frame, and after a pause", async (t) => {
    const { page } = await open(t, build(SOURCE));
    await page.mouse.click(...at(-100, 50));
    await reaches(page, "first", "-100,50");
    await page.evaluate(() => (window.player.paused = true));
    await page.mouse.move(...at(30, -20));
    await page.evaluate(() => (window.player.paused = false));
    await reaches(page, "place", "30,-20");

    await page.mouse.click(22, 22);
    await reaches(page, "first", "-218,180");
    assert.equal(+(await variable(page, "clicks")), 0, "the flag is no part of the stage");
  });

  test("any button presses and releases, and a monitor takes its own clicks", async (t) => {
    const { page } = await open(t, build(SOURCE, ["--autoplay"]));
    await page.mouse.move(...at(0, 0));
    for (const [action, button, expected] of [
      ["down", "right", "true,false,1"],
      ["down", "left", "true,true,1"],
      ["up", "right", "false,true,1"],
      ["down", "middle", "true,true,2"],
      ["up", "left", "false,false,2"],
      ["up", "middle", "false,false,2"],
    ]) {
      await page.mouse[action]({ button });
      await frames(page, 3);
      const state = ["down", "primary", "clicks"].map((name) => variable(page, name));
      assert.equal((await Promise.all(state)).join(), expected, `${button} ${action}`);
    }

    await page.mouse.click(...at(-220, 165));
    await reaches(page, "place", "-220,165");
    await frames(page, 3);
    assert.equal(+(await variable(page, "clicks")), 2);
  });
}
