// A script that runs for long, or for ever, leaves the page alive.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, transpile } from "../support.mjs";
import { frames, reaches, variable } from "./support.mjs";

const PROJECT = `(stage (var turns 0) (var result 0) (var other 0))
  (sprite Cat
    (warp (climb) (until (not (touching "_edge_")) (change turns 1) (change-y 1)))
    (script (on-message "stuck") (go-xy 0 175) (call climb) (set result "escaped"))
    (script (on-message "quick") (change other 1))
    (script (on-message "edited") (move 7)))`;

const send = (page, message) => page.evaluate((it) => window.player.broadcast(it), message);

export default function longScripts({ open }) {
  test("an endless loop is named in a notice, and the stop sign ends it", async (t) => {
    const root = build(PROJECT, ["--autoplay"]);
    const module = join(root, "Cat.js");
    const code = readFileSync(module, "utf8");
    writeFileSync(module, code.replace("this.move(7);", "while (this.x < 1000) this.changeX(1);"));
    assert.equal(transpile(["refresh", root]).status, 0);
    const { page, errors } = await open(t, root);

    for (const [index, message] of ["stuck", "edited"].entries()) {
      await send(page, message);
      await page.getByText(`Sprite "Cat", script "when I receive [${message}]"`).waitFor();
      await page.locator("button.stop").click();
      await page.locator(".notice").waitFor({ state: "hidden" });
      const turns = await variable(page, "turns");
      await send(page, "quick");
      await reaches(page, "other", index + 1);
      await frames(page);
      assert.equal(await variable(page, "turns"), turns);
    }
    assert.equal(await variable(page, "result"), 0);
    assert.deepEqual(errors, []);
  });
}
