import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname, join } from "node:path";
import { after, before, test } from "node:test";
import { assemble, build, launchChromium, transpile } from "./support.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const game = (version) => `
  (stage (var version ""))
  (sprite |größe #1| (sound "100% ♪" 0.05 440)
    (script (flag) (play-wait "100% ♪") (set version "${version}")))`;

/** Serves a folder under /game/, as hosts do that redirect index.html and let files be cached. */
async function host(t, root) {
  const site = { isUp: true, url: "" };
  const server = createServer((request, response) => {
    if (!site.isUp) return request.socket.destroy();
    const path = decodeURIComponent(new URL(request.url, site.url).pathname.slice("/game/".length));
    if (path === "index.html") return response.writeHead(308, { location: "/game/" }).end();
    readFile(join(root, path || "index.html"), (error, bytes) => {
      const type = TYPES[extname(path || "index.html")] ?? "application/octet-stream";
      const headers = { "content-type": type, "cache-control": "max-age=600" };
      response.writeHead(error ? 404 : 200, headers).end(bytes);
    });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  site.url = `http://127.0.0.1:${server.address().port}/game/`;
  return site;
}

async function playedVersion(page, url) {
  await page.goto(url);
  await page.waitForFunction(() => window.player);
  await page.evaluate(() => window.player.ready);
  await page.waitForFunction(() => window.player.getVariable("version") !== "");
  return page.evaluate(() => window.player.getVariable("version"));
}

/** Waits until the only cache is that of the build in the folder. */
async function copied(page, root) {
  const [, version] = /"version": "(\w+)"/.exec(
    readFileSync(join(root, "service-worker.js"), "utf8"),
  );
  await page.evaluate(async (version) => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const isDone = (names) => names.length === 1 && names[0].endsWith(version);
    while (!isDone(await caches.keys()) || registration.active.state !== "activated") {
      await new Promise((resume) => setTimeout(resume, 20));
    }
  }, version);
}

test("an app plays offline, and a new build replaces it", { timeout: 240_000 }, async (t) => {
  const root = build(game("first"), ["--pwa", "--autoplay", "--title", "My <game>"]);
  const site = await host(t, root);
  const page = await browser.newPage();
  t.after(() => page.close());
  const tools = await page.context().newCDPSession(page);
  async function offlineVersion(url) {
    await copied(page, root);
    await tools.send("Network.clearBrowserCache");
    site.isUp = false;
    return playedVersion(page, url).finally(() => (site.isUp = true));
  }

  assert.equal(await playedVersion(page, site.url), "first");
  const manifest = await tools.send("Page.getAppManifest");
  assert.deepEqual([manifest.errors, JSON.parse(manifest.data).name], [[], "My <game>"]);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  const faults = installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito");
  assert.deepEqual(faults, []);
  assert.equal(await offlineVersion(`${site.url}index.html`), "first");
  assert.equal(await playedVersion(page, site.url), "first");

  const cwd = dirname(root);
  writeFileSync(join(cwd, "project.sb3"), assemble(game("second")));
  const rebuild = ["build", "project.sb3", "-o", root, "--pwa", "--autoplay"];
  assert.equal(transpile(rebuild, { cwd }).status, 0);
  assert.equal(await playedVersion(page, site.url), "second");
  assert.equal(await offlineVersion(`${site.url}?from=home`), "second");

  const [, name] = /import (?!Stage)\S+ from "(.*)"/.exec(
    readFileSync(join(root, "project.js"), "utf8"),
  );
  const module = join(root, decodeURIComponent(name));
  writeFileSync(module, readFileSync(module, "utf8").replace('"second"', '"edited"'));
  assert.equal(transpile(["refresh", root]).status, 0);
  assert.equal(await offlineVersion(site.url), "edited");
});
