// Opens built projects in Chromium, served on loopback.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { transpile } from "../support.mjs";

const TYPES = {
  ".html": "text/html",
  ".svg": "image/svg+xml",
  ".js": "text/javascript",
  ".json": "application/json",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** The height of the player's buttons, and a window in which a stage unit is one CSS pixel. */
export const BAR = 44;
export const VIEWPORT = { width: 480, height: 360 + BAR };

/** Serves a folder, and gives `{ url, sent, close }`. `sent` maps each path asked for to its bytes. */
export async function serveFolder(root) {
  const sent = new Map();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const path = decodeURIComponent(pathname).replace(/\/$/, "/index.html");
    const bytes = await readFile(join(root, path)).catch(() => undefined);
    if (bytes) sent.set(path, bytes);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(bytes ? 200 : 404, { "Content-Type": type }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/`, sent, close };
}

/** Makes a built folder's variable `best` a cloud variable, which the notation cannot say. */
export function withCloud(root, name) {
  const manifest = join(root, "project.js");
  const vars = `class: Stage, vars: { best: { name: "${name}", cloud: true } },`;
  const code = readFileSync(manifest, "utf8").replace(/^ +vars: .*$/m, "");
  writeFileSync(manifest, code.replace("class: Stage,", vars));
  const { status, stderr } = transpile(["refresh", root]);
  assert.equal(status, 0, stderr);
  return root;
}

/** Waits until the project has run this many more frames. */
export function frames(page, count = 2) {
  return page.evaluate(async (count) => {
    while (count-- > 0) {
      await new Promise((done) => window.player.addEventListener("frame", done, { once: true }));
    }
  }, count);
}

export function variable(page, name) {
  return page.evaluate((name) => window.player.getVariable(name), name);
}

/** Waits until a variable reads as this text. */
export async function reaches(page, name, value) {
  const holds = ([name, value]) => String(window.player.getVariable(name)) === String(value);
  await page.waitForFunction(holds, [name, value]).catch(async () => {
    assert.fail(`"${name}" is ${await variable(page, name)}, and never became ${value}`);
  });
}

/** Where a point of the stage is in a window of the size VIEWPORT. */
export function at(x, y) {
  return [240 + x, BAR + 180 - y];
}

/** The canvas's `[red, green, blue]` at each `[x, y]` of the stage. */
export function pixels(page, points) {
  return page.locator("canvas").evaluate((canvas, points) => {
    const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    copy.drawImage(canvas, 0, 0);
    const density = canvas.width / 480;
    return points.map(([x, y]) => {
      const [left, top] = [240 + x, 180 - y].map((side) => Math.floor(side * density));
      return [...copy.getImageData(left, top, 1, 1).data.slice(0, 3)];
    });
  }, points);
}

/** Checks rows of `[what, x, y, "#rrggbb"]`, to within 3 in each channel. */
export async function assertColors(page, rows) {
  const points = rows.map(([, x, y]) => [x, y]);
  const wrong = (await pixels(page, points)).flatMap((rgb, index) => {
    const [what, , , hex] = rows[index];
    const wanted = Buffer.from(hex.slice(1), "hex");
    const isNear = rgb.every((level, channel) => Math.abs(level - wanted[channel]) <= 3);
    return isNear ? [] : [`${what}: #${Buffer.from(rgb).toString("hex")}, not ${hex}`];
  });
  assert.deepEqual(wrong, []);
}
