// Where a player can be put, and what several players in one page share.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, folder } from "../support.mjs";
import { withCloud } from "./support.mjs";

const SCORER = `(stage (var best 0) (var score 0) (var turns 0)
  (script (flag) (forever (change turns 1) (if (> score best) (set best score)) (wait 0))))`;

/** `play(folder, element, options)` mounts a project, and `soon(player)` waits for three frames. */
const PAGE = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script type="module">
  window.play = async (folder, element, options, runtime = folder) => {
    const { default: project } = await import("./" + folder + "/project.js");
    const { mount } = await import("./" + runtime + "/runtime/player/index.js");
    element ??= document.body.appendChild(document.createElement("div"));
    const player = mount(project, element, { autoplay: true, ...options });
    await player.ready;
    return player;
  };
  window.soon = async (player) => {
    for (let n = 0; n < 3; n++) await new Promise((done) => player.addEventListener("frame", done));
  };
  window.player = { destroy() {} };
</script>`;

/** Copies of one project with a cloud variable. Those in `bare/` have no hash. */
function site() {
  const built = withCloud(build(SCORER, ["--expose", "best", "--expose", "score"]), "best");
  const manifest = readFileSync(join(built, "project.js"), "utf8");
  const root = folder({ "index.html": PAGE });
  for (const name of ["game", "bare/a", "bare/b"]) {
    const text = name === "game" ? manifest : manifest.replace(/hash: .*/, "");
    cpSync(built, join(root, name), { recursive: true });
    writeFileSync(join(root, name, "project.js"), text);
  }
  return root;
}

export default function ({ open }) {
  test("players of one project share its cloud variables, and others do not", async (t) => {
    const { page, errors } = await open(t, site(), {});
    const seen = await page.evaluate(async () => {
      const { play, soon } = window;
      const score = async (player, points) => {
        player.setVariable("score", points);
        await soon(player);
        return +player.getVariable("best");
      };
      const [first, second] = [await play("game"), await play("game")];
      const twice = [await score(first, 5), await score(second, 1)];
      twice.push(JSON.parse(Object.values(localStorage)[0]).variables.best);

      const bare = [await score(await play("bare/a"), 7), await score(await play("bare/b"), 2)];
      bare.push(await score(await play("bare/a"), 0));

      const kept = new Map();
      const storage = { getItem: (key) => kept.get(key), setItem: (key, it) => kept.set(key, it) };
      await score(await play("game", null, { storageKey: "own", host: { storage } }), 9);
      return { twice, bare, hosted: [...kept], local: localStorage.length };
    });
    assert.deepEqual(seen, {
      twice: [5, 5, 5],
      bare: [7, 2, 7],
      hosted: [["transpile:own:cloud", '{"version":1,"variables":{"best":9}}']],
      local: 3,
    });

    const inherited = await page.evaluate(async () => {
      localStorage.clear();
      localStorage.setItem("transpile::cloud", '{"version":1,"variables":{"best":12}}');
      return (await window.play("bare/a")).getVariable("best");
    });
    assert.equal(inherited, 12, "what version 0.1 stored with no hash is still read");
    assert.deepEqual(errors, []);
  });

  test("a player gives way to a new one, has a size in any parent, and knows its own projects", async (t) => {
    const { page } = await open(t, site());
    const ended = await page.evaluate(async () => {
      document.body.innerHTML = "<main><div></div></main><aside></aside>";
      const [main, inner, aside] = document.querySelectorAll("main, div, aside");
      const players = [];
      for (const [name, place] of [
        ["game", aside],
        ["game", inner],
        ["bare/a", inner],
        ["game", main],
      ]) {
        players.push(await window.play(name, place));
      }
      const hasEnded = async (player) => player.paused;
      return Promise.all(players.map((player) => hasEnded(player).catch(() => true)));
    });
    assert.deepEqual(ended, [false, true, true, false]);

    for (const [parent, own, fill, least] of [
      ["display: flex", "max-width: 480px", false, 480],
      ["display: flex; width: 300px", "max-width: 480px", false, 300],
      ["display: grid; place-items: center", "", false, 480],
      ["", "", true, 400],
      ["display: flex", "", true, 400],
    ]) {
      await page.evaluate(
        async ([parent, own, fill]) => {
          document.body.innerHTML = `<div style="${parent}"><div id="game" style="${own}"></div></div>`;
          window.player.destroy();
          window.player = await window.play("game", document.querySelector("#game"), { fill });
        },
        [parent, own, fill],
      );
      const { width } = await page.locator(".stage").boundingBox();
      const outer = await page.locator("body > div").boundingBox();
      assert.ok(
        width >= least && width <= outer.width && outer.height > width * 0.75,
        `${[parent, fill, width]}`,
      );
    }

    const mixed = page.evaluate(() => window.play("game", null, {}, "bare/a"));
    await assert.rejects(mixed, /another folder's runtime/);
    await page.getByText("another folder's runtime").waitFor();
    await page.goto("about:blank");
  });
}
