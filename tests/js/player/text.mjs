// A project's text in bubbles, monitors and the ask box.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "../support.mjs";
import { frames, reaches, variable } from "./support.mjs";

export default function ({ open }) {
  test("each text runs in its own direction", async (t) => {
    const { page } = await open(
      t,
      build(
        `(stage (var |نقاط| "مرحبا!") (list words "جملة طويلة جدا لا تتسع في الصف" "plain")
          (monitor |نقاط|) (monitor words x 300 y 5) (script (flag) (ask "שלום, Ada?")))
        (sprite A (script (flag) (say "اكتب Enter.")))`,
        ["--autoplay"],
      ),
    );
    await page.getByRole("textbox").fill("أنا Ada");
    const direction = (it) => it.evaluate((element) => getComputedStyle(element).direction);
    for (const text of ["نقاط", "مرحبا!", "جملة طويلة", "שלום", "اكتب"]) {
      assert.equal(await direction(page.getByText(text)), "rtl", text);
    }
    assert.equal(await direction(page.getByRole("textbox")), "rtl");
    assert.equal(await direction(page.getByText("plain")), "ltr");
  });

  test("a long value wraps at the stage's edge, and a short one stays whole", async (t) => {
    const { page } = await open(
      t,
      build(`(stage (var words "${"a few words ".repeat(12)}") (var word "${"x".repeat(150)}")
        (var score 1234567) (monitor words x 150 y 5) (monitor word mode "large" x 300 y 100)
        (monitor score x 420 y 300))`),
    );
    const box = (name) => page.getByRole("group", { name, exact: true }).boundingBox();
    for (const name of ["words", "word"]) {
      const { x, width, height } = await box(name);
      assert.ok(Math.abs(x + width - 480) < 1 && height > 36, `${name}: ${[x, width, height]}`);
    }
    assert.ok((await box("score")).height < 30);
  });

  test("monitors with no saved place stand apart", async (t) => {
    const root = build(`(stage (var a 1) (var b 2) (var c 3) (monitor a x 7 y 7) (monitor b x 7 y 7)
      (monitor c x 5 y 5))`);
    const manifest = join(root, "project.js");
    writeFileSync(manifest, readFileSync(manifest, "utf8").replaceAll(", x: 7, y: 7", ""));
    const { page } = await open(t, root);
    const box = (name) => page.getByRole("group", { name, exact: true }).boundingBox();
    const [c, a, b] = [await box("c"), await box("a"), await box("b")];
    assert.ok(a.y >= c.y + c.height && b.y >= a.y + a.height, `${[c.y, a.y, b.y]}`);
  });

  test("an answer that is sent during a pause waits for its end", async (t) => {
    const source = `(stage (var got "") (script (flag) (ask "Who?") (set got (answer))))`;
    const { page } = await open(t, build(source, ["--autoplay"]));
    const answerInPause = async (text) => {
      await page.getByRole("textbox").fill(text);
      await page.getByRole("button", { name: "Pause" }).click();
      await page.getByRole("textbox").press("Enter");
      assert.equal(await page.getByRole("textbox").inputValue(), text);
    };
    await answerInPause("Bo");
    await page.getByRole("button", { name: "Green flag" }).click();
    await frames(page, 3);
    assert.equal(await variable(page, "got"), "", "a new start drops it");
    await answerInPause("Ada");
    await page.getByRole("button", { name: "Pause" }).click();
    await reaches(page, "got", "Ada");
  });
}
