import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import transpile from "sb3-transpile/vite";
import { build, createLogger, createServer, preview } from "vite";
import { assemble, binary, collectErrors, folder, launchChromium, repository } from "./support.mjs";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const UNSUPPORTED = assemble(`(sprite Cat (script (flag) (block robot_dance)))`);

/** Sets `result` to the word and "4999true", which takes the wasm, the shapes and a list's data. */
const game = (word) =>
  assemble(`
    (stage (var result "") (list long ${Array.from({ length: 5000 }, (_, i) => i).join(" ")}))
    (sprite Wall (sound "long beep" 1 440))
    (sprite |größe 猫| (script (flag) (set result (join "${word}" (join (item long 5000) (touching "Wall"))))))`);

function app(project, options) {
  const root = folder({
    "package.json": "{}",
    "index.html": `<link rel="icon" href="data:,"><script type="module" src="/main.js"></script>`,
    "main.js": `
      import game from "./my game.sb3";
      const player = game.mount(document.body, { autoplay: true });
      await player.ready;
      window.player = player;`,
    "my game.sb3": project,
  });
  const warnings = [];
  const customLogger = createLogger("silent");
  customLogger.warn = customLogger.warnOnce = (message) => warnings.push(message);
  const plugins = [transpile({ binary, ...options })];
  const address = { host: "127.0.0.1", port: 0 };
  const config = { root, plugins, customLogger, server: address, preview: address };
  return { root, warnings, config: { ...config, logLevel: "warn", configFile: false } };
}

async function visit(t, server) {
  const page = await browser.newPage({ viewport: { width: 240, height: 220 } });
  t.after(() => page.close().then(() => server.close()));
  const errors = collectErrors(page);
  await page.goto(server.resolvedUrls.local[0]);
  return { page, errors };
}

const played = (page, word) =>
  page.waitForFunction((want) => window.player?.getVariable("result") === want, `${word}4999true`);

test("in development a project plays, and saving it again reloads the page", async (t) => {
  const { root, config, warnings } = app(game("first"));
  const { page, errors } = await visit(t, await (await createServer(config)).listen());
  await played(page, "first");
  writeFileSync(join(root, "my game.sb3"), game("second"));
  await played(page, "second");
  assert.deepEqual([...errors, ...warnings], []);
});

test("in development a broken project shows its error, and mending it recovers", async (t) => {
  const { root, config } = app(UNSUPPORTED);
  const { page } = await visit(t, await (await createServer(config)).listen());
  await page.locator("vite-error-overlay").getByText("robot_dance").first().waitFor();
  writeFileSync(join(root, "my game.sb3"), game("mended"));
  await played(page, "mended");
});

test("in development a project is followed after it, or its folder, was deleted", async (t) => {
  const { root, config } = app("");
  const main = join(root, "main.js");
  writeFileSync(main, readFileSync(main, "utf8").replace("./my game", "./games/my game"));
  const file = join(root, "games/my game.sb3");
  const save = (word) => {
    mkdirSync(join(root, "games"), { recursive: true });
    writeFileSync(file, game(word));
  };
  save("first");
  const { page } = await visit(t, await (await createServer(config)).listen());
  await played(page, "first");
  for (const [gone, word] of [
    [file, "second"],
    [join(root, "games"), "third"],
  ]) {
    rmSync(gone, { recursive: true });
    await page.waitForFunction(() => !window.player);
    save(word);
    await played(page, word);
  }
});

test("in development a change to a library reloads the page", async (t) => {
  const library = (word) => `
    export function dance() { return "${word}4999true"; }
    export const blocks = { robot_dance: { run: dance, returns: "string" } };`;
  const source = `(stage (var result "") (script (flag) (set result (block robot_dance))))`;
  const { root, config } = app(assemble(source), { args: ["--lib=robot.js"] });
  writeFileSync(join(root, "robot.js"), library("jig"));
  const { page } = await visit(t, await (await createServer(config)).listen());
  await played(page, "jig");
  writeFileSync(join(root, "robot.js"), library("reel"));
  await played(page, "reel");
});

test("a production build plays under a base path, with nothing but dist", async (t) => {
  const { root, config, warnings } = app(game("built"));
  await build({ ...config, base: "/play/" });
  rmSync(join(root, "node_modules"), { recursive: true });
  const { page, errors } = await visit(t, await preview({ ...config, base: "/play/" }));
  await played(page, "built");
  // An SVG that Vite has inlined has lost the size that the player reads from it.
  const assets = readdirSync(join(root, "dist/assets"));
  const code = assets
    .filter((name) => name.endsWith(".js"))
    .map((name) => readFileSync(join(root, "dist/assets", name), "utf8"));
  assert.ok(
    assets.some((name) => name.endsWith(".svg")) &&
      !code.join().includes("data:image/svg+xml,%3csvg"),
  );
  assert.deepEqual([...errors, ...warnings], []);
});

test("an error fails the build, and arguments reach the binary", async () => {
  await assert.rejects(build(app(UNSUPPORTED).config), /Cat[^]*robot_dance|robot_dance[^]*Cat/);

  const { root, config, warnings } = app(UNSUPPORTED, { args: ["--allow-unsupported"] });
  await build(config);
  assert.match(warnings.join("\n"), /robot_dance/);
  assert.match(readFileSync(join(root, "dist/index.html"), "utf8"), /assets\/index-.*\.js/);
});

test("a missing binary is named, with what to do", async () => {
  const { config } = app(UNSUPPORTED, { binary: "./no-such-binary" });
  await assert.rejects(build(config), /Cannot find "\.\/no-such-binary"\. Install it/);
});

test("the declared types of an import are the player's own", () => {
  const runtime = (file) => JSON.stringify(join(repository, "runtime-js", file));
  const cwd = folder({
    "main.ts": `
      /// <reference path=${runtime("vite/client.d.ts")} />
      import type { Options, Player } from "./game.sb3";
      import old from "./game.sb2";
      import { mount } from ${runtime("player/index.js")};
      declare const options: Required<Options>;
      mount(null!, document.body, { ...options }) satisfies Player;
      options satisfies Required<NonNullable<Parameters<typeof mount>[2]>>;
      const player: Player = old.mount(document.body, { host: { random: () => 0.5 } });
      player.addEventListener("error", (event) => event.error.sprite.length);
      // @ts-expect-error
      player.addEventListener("error", (event) => event.error.sprit);`,
  });
  const flags = "--strict --allowJs --noEmit --module preserve main.ts".split(" ");
  const tsc = fileURLToPath(new URL("bin/tsc", import.meta.resolve("typescript/package.json")));
  const { status, stdout } = spawnSync(process.execPath, [tsc, ...flags], {
    cwd,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});
