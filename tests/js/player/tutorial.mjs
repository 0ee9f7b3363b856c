// Follows docs/tutorial.md as its reader would: each edit is taken from the page itself.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, repository, transpile } from "../support.mjs";
import { startServer } from "./serve.mjs";

const TEXT = readFileSync(join(repository, "docs/tutorial.md"), "utf8");
const CODE = "\\n\\n```\\w+\\n([^]*?)\\n```";
const STEP = new RegExp(
  `\`([\\w./]+)\`,? (with|add at the top|find the line)${CODE}(?:\\n\\nand (change it to|add below it)${CODE})?`,
  "g",
);

/** Makes the edits of one section, and gives how many there were. */
function follow(root, heading) {
  const steps = [...TEXT.split(`## ${heading}`)[1].split("\n## ")[0].matchAll(STEP)];
  for (const [, name, verb, code, change, added] of steps) {
    const path = join(root, name);
    const old = verb === "with" ? "" : readFileSync(path, "utf8");
    if (change) assert.equal(old.split(code).length, 2, `${name} has one ${code}`);
    const edit = change === "change it to" ? added : `${code}\n${added}`;
    writeFileSync(path, change ? old.replace(code, edit) : `${code}\n${old}`);
  }
  return steps.length;
}

export default function ({ newPage }) {
  test("the tutorial's three edits do what it says", async (t) => {
    const cwd = folder();
    const root = join(cwd, "game");
    transpile(["build", join(repository, "examples/catch.sb3"), "-o", root]);
    const counts = ["1. ", "2. ", "3. "].map((heading) => follow(root, heading));
    assert.deepEqual(counts, [1, 4, 4]);

    const { url, terminal } = await startServer(t, root);
    let printed = "";
    terminal.on("data", (text) => (printed += text));
    const { page, errors } = await newPage(t, {});
    const play = async () => {
      await page.goto(url);
      await page.evaluate(async () => (await window.player.ready, window.player.start()));
    };
    await play();
    await page.evaluate(async () => {
      (await import("/Basket.js")).default.prototype.steer = function (speed) {
        Object.assign(window, { basket: this, speed });
      };
    });
    await page.getByRole("textbox").press("Enter");
    // The basket is moved under each star, as a good player would.
    await page.waitForFunction(() => {
      const { basket, speed } = window;
      if (!basket) return false;
      basket.x = basket.actor.engine.layers().find((actor) => actor.clone === 1)?.x ?? 0;
      const moon = basket.sprite("Moon");
      return speed === 20 && moon.x > -200 && moon.y === 130 && basket.globals.best > 0;
    });
    await page.getByText("best", { exact: true }).waitFor();
    await page.waitForFunction(() => Object.values(localStorage).join().includes('"best"'));
    await play();
    const [best, score] = await page.evaluate(() =>
      ["best", "score"].map((name) => window.player.getVariable(name)),
    );
    assert.deepEqual([best > 0, score, errors], [true, 0, []]);
    assert.doesNotMatch(printed, /warning|error/);
    assert.equal(
      transpile(["build", "game", "--single-file", "-o", "my-game.html"], { cwd }).status,
      0,
    );
  });
}
