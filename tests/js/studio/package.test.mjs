// The npm package, packed and installed outside the checkout, on a PATH with no `transpile` program.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  appendFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { binary, folder, repository, transpile } from "../support.mjs";

const example = (name) => readFileSync(join(repository, "examples", name));
const cwd = folder({
  "package.json": '{"type": "module"}',
  "catch.sb3": example("catch.sb3"),
  "tree.sb3": example("tree.sb3"),
  "poem.sb3": example("libraries/poem.sb3"),
  "words.js": example("libraries/words.js"),
  "index.html":
    '<script type="module">import game from "./tree.sb3"; game.mount(document.body);</script>',
  "vite.config.js":
    'import transpile from "sb3-transpile/vite"; export default { plugins: [transpile()] };',
  "api.js": `import { readFileSync } from "node:fs";
    import { transpile } from "sb3-transpile";
    const { files } = await transpile(readFileSync("tree.sb3"), { settings: { frameRate: 60 } });
    const refusals = [await transpile(new Uint8Array(3)), await transpile(readFileSync("tree.sb3"), { titel: "" })];
    const manifest = new TextDecoder().decode(files.find((file) => file.path === "project.js").bytes);
    console.log(manifest.match(/frameRate: \\d+/)[0], ...refusals.map((it) => it.diagnostics[0].code));`,
});
const npm = (args, cwd) =>
  execFileSync("npm", [...args, "--ignore-scripts", "--silent"], { cwd, encoding: "utf8" }).trim();
npm(["install", "--offline", npm(["pack", repository], cwd)], cwd);
symlinkSync(join(repository, "node_modules/vite"), join(cwd, "node_modules/vite"));
mkdirSync(join(cwd, "only-node"));
symlinkSync(process.execPath, join(cwd, "only-node/node"));

function run([command, ...args], ...folders) {
  const PATH = [join(cwd, "node_modules/.bin"), join(cwd, "only-node"), ...folders].join(delimiter);
  return spawnSync(command, args, { cwd, env: { PATH }, encoding: "utf8" });
}

function contents(path) {
  const names = readdirSync(join(cwd, path), { recursive: true }).sort();
  const files = names.filter((name) => statSync(join(cwd, path, name)).isFile());
  return new Map(files.map((name) => [name, readFileSync(join(cwd, path, name), "base64")]));
}

test("its command writes the bytes that the program writes, and they run", () => {
  const switches =
    "--title Mine --autoplay --turbo --no-fencing --frame-rate 60 --clone-limit none --stage-size 640x360";
  for (const [index, line] of [
    `catch.sb3 ${switches} --storage-key best --touch-keys space,a --expose score --map`,
    "poem.sb3 --lib words.js --no-optimize",
    "tree.sb3 --pwa",
    "tree.sb3 --single-file",
  ].entries()) {
    const { status, stderr } = run([
      "transpile",
      "build",
      ...line.split(" "),
      "-o",
      `wasm-${index}/`,
    ]);
    assert.equal(status, 0, stderr);
    transpile(["build", ...line.split(" "), "-o", `native-${index}/`], { cwd });
    const [ours, theirs] = [contents(`wasm-${index}`), contents(`native-${index}`)];
    assert.deepEqual([...ours.keys()], [...theirs.keys()], line);
    assert.deepEqual(
      [...ours.keys()].filter((name) => ours.get(name) !== theirs.get(name)),
      [],
      line,
    );
  }
  assert.match(run(["node", "wasm-1"]).stdout, /^Poet: 3 words/);
});

test("its command knows the flags of the program's build", () => {
  const flags = (help) =>
    new Set(help.replace(/--\[no-\](\w+)/g, "--$1 --no-$1").match(/--[a-z-]+/g));
  const ours = flags(run(["transpile", "--help"]).stdout);
  const lacking = [...flags(transpile(["build", "--help"]).stdout)].filter(
    (flag) => !ours.has(flag),
  );
  assert.deepEqual(lacking.sort(), [
    "--engine",
    "--help",
    "--max-memory",
    "--plain",
    "--timeout",
    "--watch",
  ]);
});

test("its command spares an edited file, and ends with the program's exit codes", () => {
  run(["transpile", "tree.sb3"]);
  appendFileSync(join(cwd, "tree/Tree.js"), "// mine\n");
  const refused = run(["transpile", "tree.sb3"]);
  assert.deepEqual([refused.status, /Tree\.js has been edited/.test(refused.stderr)], [1, true]);
  assert.match(readFileSync(join(cwd, "tree/Tree.js"), "utf8"), /mine/);
  assert.equal(run(["transpile", "catch.sb3", "-o", "tree", "--force"]).status, 0);
  assert.ok(!contents("tree").has("Tree.js"));
  assert.equal(run(["transpile", "missing.sb3"]).status, 1);
  assert.equal(run(["transpile", "tree.sb3", "--frame-rate", "999"]).status, 2);
  assert.equal(run(["transpile", "run", "tree.sb3"]).status, 2);
});

test("transpile() gives files and diagnostics", () => {
  const { stdout, stderr } = run(["node", "api.js"]);
  assert.equal(stdout, "frameRate: 60 NotAProject Usage\n", stderr);
});

const VITE = ["node", "node_modules/vite/bin/vite.js", "build"];

test("the Vite plugin uses the wasm where there is no program", () => {
  const { status, stderr } = run(VITE);
  assert.equal(status, 0, stderr);
  assert.ok([...contents("dist").keys()].some((name) => name.endsWith(".wasm")));
});

test("a copy from Git has no wasm, and hands over to the program", () => {
  rmSync(join(cwd, "node_modules/sb3-transpile/studio/npm/compiler.wasm"));
  assert.match(run(VITE).stderr, /no compiler in it/);
  assert.equal(run(VITE, dirname(binary)).status, 0);
  assert.match(
    run(["transpile", "run", "poem.sb3", "--lib", "words.js"], dirname(binary)).stdout,
    /^Poet/,
  );
});
