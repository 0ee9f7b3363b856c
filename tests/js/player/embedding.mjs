import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, folder } from "../support.mjs";
import { frames, reaches, variable, withCloud } from "./support.mjs";

const COUNTER = `(stage (var count (json 0)) (var keys (json 0)) (list names "a"))
  (sprite Cat (var lives 9)
    (script (on-message "Add") (change count 1))
    (script (on-key "k") (change keys 1)))`;

const PAGE = `<!doctype html><link rel="icon" href="data:,">
<div id="one" style="width: 200px"></div><div id="two" style="width: 120px"></div><input>
<script type="module">
  import project from "./game/project.js";
  import { mount } from "./game/runtime/player/index.js";
  window.player = mount(project, document.querySelector("#one"), { autoplay: true });
  window.other = mount(project, document.querySelector("#two"), { controls: false });
  try { other.start(); } catch (error) { window.tooEarly = error.message; }
</script>`;

function edit(root, file, from, to) {
  const text = readFileSync(join(root, file), "utf8");
  assert.notEqual(text.replace(from, to), text);
  writeFileSync(join(root, file), text.replace(from, to));
}

export default function ({ open }) {
  test("a page drives two projects, each with its own state and keys", async (t) => {
    const site = folder({ "index.html": PAGE });
    cpSync(build(COUNTER, ["--expose", "names"]), join(site, "game"), { recursive: true });
    const { page, errors } = await open(t, site);
    assert.match(await page.evaluate(() => window.tooEarly), /await player.ready/);
    await page.evaluate(async () => {
      await window.other.ready;
      window.player.setVariable("count", 10);
      window.player.setList("names", ["b", 2]);
      window.player.define("extra", "new");
      window.player.broadcast("add");
      window.other.start();
    });
    await reaches(page, "count", 11);
    await page.locator("#one canvas").press("k");
    await page.locator("body > input").press("k");
    await frames(page, 3);
    const states = await page.evaluate(() =>
      [window.player, window.other].map((player) => [
        player.getVariable("count"),
        player.getVariable("keys"),
        player.getList("names"),
        +player.getVariable("lives", "Cat"),
      ]),
    );
    assert.deepEqual(states, [
      [11, 1, ["b", 2], 9],
      [0, 0, ["a"], 9],
    ]);
    assert.equal(await variable(page, "extra"), "new");
    const { width, height } = await page.locator("#two").boundingBox();
    assert.deepEqual([width, height], [120, 90]);

    await assert.rejects(variable(page, "lives"), /there is no variable "lives" for all sprites/);
    const setting = page.evaluate(() => window.player.setVariable("count", {}));
    await assert.rejects(setting, /TypeError: the variable "count" must be/);
    await page.evaluate(() => window.other.destroy());
    assert.equal(await page.locator("canvas").count(), 1);
    await frames(page);
    assert.deepEqual(errors, []);
  });

  test("a script that throws stops alone, and is reported once", async (t) => {
    const root = build(
      `(stage (var turns 0) (script (flag) (forever (change turns 1) (broadcast "go") (wait 0))))
      (sprite Cat (script (on-message "go") (say "here")))`,
      ["--autoplay"],
    );
    edit(root, "Cat.js", "this.say(", "this.sey(");
    const { page, errors } = await open(t, root);
    await page.getByText(/Sprite "Cat", script ".*go.*": this.sey is not a function/).waitFor();
    const turns = await variable(page, "turns");
    const sprite = await page.evaluate(
      () =>
        new Promise((done) => window.player.addEventListener("error", (e) => done(e.error.sprite))),
    );
    await frames(page);
    assert.ok((await variable(page, "turns")) > turns);
    assert.deepEqual([sprite, errors.length], ["Cat", 1]);
  });

  test("cloud variables outlast the page, apart for each project", async (t) => {
    const source = (step) => `(stage (var best 0) (script (flag) (change best ${step})))`;
    const site = folder();
    for (const [name, step] of [
      [".", 1],
      ["other", 100],
    ]) {
      cpSync(withCloud(build(source(step), ["--autoplay"]), "☁ best"), join(site, name), {
        recursive: true,
      });
    }
    const { page, url, warnings } = await open(t, site);
    async function visit(path, best) {
      await page.goto(url + path);
      await page.evaluate(() => window.player.ready);
      await reaches(page, "☁ best", best);
    }
    await reaches(page, "☁ best", 1);
    const [[key, text]] = await page.evaluate(() => Object.entries(localStorage));
    assert.match(key, /^transpile:[\da-f]+:cloud$/);
    assert.equal(text, '{"version":1,"variables":{"☁ best":1}}');
    await visit("other/", 100);
    await visit("", 2);

    const later = '{"version":2,"variables":{"☁ best":7}}';
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), [key, later]);
    await visit("", 1);
    assert.equal(await page.evaluate((key) => localStorage.getItem(key), key), later);
    assert.ok(warnings.some((warning) => warning.includes("version 2")));
  });
}
