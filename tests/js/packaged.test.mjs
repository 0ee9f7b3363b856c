// What TurboWarp's packager makes of a project builds to the same code as the project itself.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { test } from "node:test";
import { assemble, folder, transpile } from "./support.mjs";

const require = createRequire(import.meta.url);
const Packager = require("@turbowarp/packager");
const JSZip = createRequire(require.resolve("@turbowarp/packager"))("@turbowarp/jszip");

// The list is hard to compress, so that the page has several pieces of data.
const noise = Array.from({ length: 12_000 }, (_, i) => Math.sin(i)).join(" ");
const sprite = `(sprite Cat (sound "pop" 0.1 440) (script (flag) (play-wait "pop") (say (item noise 2))))`;
const saved = assemble(`(stage (list noise ${noise})) ${sprite}`);

async function pack(target, options = {}, project = saved) {
  const packager = new Packager.Packager();
  packager.project = await Packager.loadProject(project);
  Object.assign(packager.options, { target }, options);
  return Buffer.from((await packager.package()).data);
}

async function unzip(bytes) {
  const files = Object.values((await JSZip.loadAsync(bytes)).files).filter((file) => !file.dir);
  const entries = files.map(async (file) => [file, await file.async("nodebuffer")]);
  return Object.fromEntries((await Promise.all(entries)).map(([file, it]) => [file.name, it]));
}

function zip(files, prefix) {
  const archive = new JSZip();
  for (const [name, bytes] of Object.entries(files)) archive.file(prefix + name, bytes);
  return archive.generateAsync({ type: "nodebuffer" });
}

/** Builds a file or, given an object, a folder. */
function build(input) {
  const inside = ([name, bytes]) => [`game/${name}`, bytes];
  const isFile = Buffer.isBuffer(input);
  const cwd = folder(
    isFile ? { game: input } : Object.fromEntries(Object.entries(input).map(inside)),
  );
  const { status, stderr } = transpile(["build", "game", "-o", "out", "--quiet"], { cwd });
  return { status, stderr, read: (path) => readFileSync(join(cwd, "out", path), "utf8") };
}

const html = await pack("html");
const site = await pack("zip");
const siteWithOneFile = await pack("zip-one-asset");
const forms = {
  "the HTML file": html,
  "the HTML file with a byte-order mark and CRLF": Buffer.from(
    `\ufeff${html.toString().replaceAll("\n", "\r\n")}`,
  ),
  "the HTML file in a zip": await zip({ "My Game.html": html }, ""),
  "the zip": site,
  "the zip, unpacked": await unzip(site),
  "the zip with the project as one file": siteWithOneFile,
  "that zip, unpacked": await unzip(siteWithOneFile),
  "the zip as it lies in an Electron app": await zip(await unzip(site), "game/resources/app/"),
};
const original = build(saved);
const comparable = (code) => code.replace(/hash: .*(\s+settings: {[^}]*},)?/, "");

for (const [name, input] of Object.entries(forms)) {
  test(`${name} builds as the project does`, () => {
    const built = build(input);
    assert.deepEqual([built.status, built.stderr], [0, ""]);
    for (const path of ["Cat.js", "data/Stage/noise.js", "assets/Cat/pop.wav", "project.js"]) {
      assert.equal(comparable(built.read(path)), comparable(original.read(path)), path);
    }
  });
}

const chosen = { turbo: true, framerate: 60, maxClones: Infinity, fencing: false, stageWidth: 640 };

for (const target of ["html", "zip"]) {
  test(`the settings chosen in the packager come with its ${target} format`, async () => {
    const code = build(await pack(target, chosen)).read("project.js");
    const settings = [
      "turboWarp: true",
      "turbo: true",
      "frameRate: 60",
      "cloneLimit: Infinity",
      "fencing: false",
    ];
    for (const setting of [...settings, "width: 640"]) assert.ok(code.includes(setting), code);
  });
}

test("a settings comment overrides them, as in the packaged player", async () => {
  const comment = JSON.stringify('{"framerate":45} // _twconfig_');
  const project = assemble(`(stage (script (flag) (comment ${comment} (wait 1))))`);
  const code = build(await pack("html", chosen, project)).read("project.js");
  assert.match(code, /turbo: true,\s+frameRate: 45/);
});

test("custom JavaScript is named in a warning, and is in no file", async () => {
  const built = build(await pack("html", { custom: { css: "", js: "window.custom = 1;" } }));
  assert.equal(built.status, 0);
  assert.match(built.stderr, /custom JavaScript, which is left out/);
  assert.doesNotMatch(built.read("index.html"), /window.custom/);
});

test("a page that lacks its project, or part of it, says so", async () => {
  const cases = [
    [html.subarray(0, html.length - 20_000), /cut short/],
    [(await unzip(site))["index.html"], /Name the whole zip/],
    [Buffer.from("<!doctype html><p>Hello"), /holds nothing from TurboWarp's packager/],
  ];
  for (const [input, message] of cases) {
    const { status, stderr } = build(input);
    assert.notEqual(status, 0);
    assert.match(stderr, message);
  }
});
