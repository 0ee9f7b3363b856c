import assert from "node:assert/strict";
import { appendFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { build } from "../support.mjs";
import { assertColors, frames, reaches } from "./support.mjs";

const PLAIN = `(stage (var n 0) (monitor n)) (sprite Cat (script (flag) (say "Hi") (stamp)))`;

export default function ({ open }) {
  test("the runtime that a plain project loads is at most 100 KB gzipped", async (t) => {
    const { page, sent } = await open(t, build(PLAIN, ["--autoplay"]));
    await frames(page);
    const runtime = [...sent].filter(([path]) => path.startsWith("/runtime/"));
    const size = runtime.reduce((sum, [, bytes]) => sum + gzipSync(bytes, { level: 9 }).length, 0);
    t.diagnostic(`${runtime.length} files, ${size} bytes`);
    assert.ok(sent.has("/runtime/core.wasm") && !sent.has("/runtime/player/audio/sounds.js"));
    assert.ok(size <= 100_000, `it is ${size} bytes`);
  });

  test("a missing costume gets a placeholder, a bad sound is silent, and both warn", async (t) => {
    const root = build(
      `(stage (var done 0))
      (sprite Cat (sound "beep" 0.05 440) (script (flag) (play-wait "beep") (set done 1)))`,
      ["--autoplay"],
    );
    const assets = join(root, "assets/Cat");
    for (const name of readdirSync(assets)) {
      if (name.endsWith(".svg")) rmSync(join(assets, name));
      else writeFileSync(join(assets, name), "not a sound");
    }
    const { page, warnings } = await open(t, root);
    await reaches(page, "done", 1);
    await assertColors(page, [["placeholder", -25, 0, "#cccccc"]]);
    for (const ending of ["svg", "wav"]) {
      assert.ok(warnings.some((warning) => warning.includes(`.${ending} did not load`)));
    }
  });

  test("a page that cannot start says why", async (t) => {
    const root = build(PLAIN);
    const { page, url } = await open(t, root, {});
    const says = (reason) => page.getByText(reason).waitFor();
    rmSync(join(root, "shapes.bin"));
    await page.reload();
    await says("shapes.bin did not load: the server answered 404");

    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    await page.reload();
    await says("This browser has no WebGL 2");

    appendFileSync(join(root, "Cat.js"), "}");
    await page.goto(url);
    await says(/SyntaxError.*Cat\.js, line \d+/);

    await page.goto(pathToFileURL(join(root, "index.html")).href);
    await says("Play the project with “transpile serve”");
  });

  test("a browser that lacks something says so, and plays on if that is only sound", async (t) => {
    const source = `(stage (var done 0) (script (flag) (note 60 0.1) (set done 1)))`;
    const prepare = () => delete window.AudioContext;
    const { page } = await open(t, build(source, ["--autoplay"]), { prepare });
    await reaches(page, "done", 1);
    await page.getByText("This browser has no Web Audio").waitFor();
    await page.addInitScript(() => delete window.WebAssembly);
    await page.reload();
    await page.getByText("cannot start. This browser has no WebAssembly").waitFor();
  });

  test("a bar shows how much has loaded", async (t) => {
    const { page } = await open(t, build(PLAIN), {});
    const held = new Promise((hold) => page.route("**/shapes.bin", hold));
    await page.reload();
    await page.locator("progress[value='0.75']").waitFor();
    assert.ok(await page.getByRole("button", { name: "Green flag" }).isDisabled());
    await (await held).continue();
    await page.getByRole("progressbar").waitFor({ state: "hidden" });
  });
}
