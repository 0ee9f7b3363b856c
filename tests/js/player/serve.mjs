import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { assemble, binary, build, folder, transpile } from "../support.mjs";

const saying = (text) => `(stage) (sprite Cat (script (flag) (say "${text}")))`;

/** Starts `transpile serve`, and gives the address that it prints. */
async function serve(t, ...args) {
  return (await startServer(t, ...args)).url;
}

/** The same, and gives `{ url, terminal }`: the address, and the stream of its messages. */
export async function startServer(t, ...args) {
  const child = spawn(binary, ["serve", "--port", "0", ...args]);
  t.after(() => child.kill());
  const ended = once(child, "exit").then(() => ["it ended"]);
  const [line] = await Promise.race([once(child.stdout, "data"), ended]);
  assert.match(`${line}`, /^http:\/\/127\.0\.0\.1:\d+\/\n$/);
  return { url: `${line}`.trim(), terminal: child.stderr };
}

export default function ({ newPage }) {
  test("serve reloads the page after each save, and shows a build's errors", async (t) => {
    const file = join(folder({ "game.sb3": "not a project" }), "game.sb3");
    const save = (bytes) => {
      writeFileSync(`${file}.new`, bytes);
      renameSync(`${file}.new`, file);
    };
    const { page, errors } = await newPage(t, {});
    await page.goto(await serve(t, file, "--autoplay"));
    const failure = page.getByText(/error.*game\.sb3/);
    await failure.waitFor();

    save(assemble(saying("first")));
    await page.getByText("first").waitFor();
    assert.equal(await page.title(), "game");
    save("broken again");
    await failure.waitFor();
    assert.ok(await page.getByText("first").isVisible(), "the last good build plays on");
    save(assemble(saying("second")));
    await page.getByText("second").waitFor();
    assert.deepEqual([await failure.count(), errors], [0, []]);
  });

  test("serve follows edits to a built folder, and gives nothing else away", async (t) => {
    const root = build(saying("built"), ["--autoplay"]);
    writeFileSync(join(root, ".hidden"), "");
    const url = await serve(t, root);
    const { page } = await newPage(t, {});
    await page.goto(url);
    await page.getByText("built").waitFor();
    const module = join(root, "Cat.js");
    writeFileSync(module, readFileSync(module, "utf8").replace('"built"', '"edited"'));
    await page.getByText("edited").waitFor();

    const index = join(root, "index.html");
    const markup = readFileSync(index, "utf8");
    writeFileSync(index, markup.replace("</style>", "</styel>"));
    await page.getByText("edited").waitFor({ state: "detached" });
    writeFileSync(index, markup);
    await page.getByText("edited").waitFor();
    assert.equal(await page.evaluate(() => document.compatMode), "CSS1Compat");

    const status = async (options) =>
      (await once(get(url, options), "response"))[0].resume().statusCode;
    assert.equal(await status({ path: "/Cat.js" }), 200);
    assert.equal(await status({ path: "/../project.sb3" }), 404);
    assert.equal(await status({ path: "/.hidden" }), 404);
    assert.equal(await status({ method: "POST" }), 405);
    const post = { method: "POST", path: "/.serve/thrown" };
    assert.equal(await status({ ...post, headers: { origin: "http://elsewhere.test" } }), 405);
    assert.equal(await status({ ...post, headers: { origin: new URL(url).origin } }), 400);
    assert.equal(await status({ headers: { host: "elsewhere.test" } }), 403);

    const { port } = new URL(url);
    const second = transpile(["serve", root, "--port", port], { timeout: 60_000 });
    assert.match(second.stderr, new RegExp(`cannot listen on port ${port}`));
  });
}
