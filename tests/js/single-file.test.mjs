import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, collectErrors, folder, launchChromium, repository, transpile } from "./support.mjs";

let browser;
before(async () => (browser = await launchChromium()));
after(() => browser.close());

const singleFile = (source, ...flags) => build(source, ["--single-file", ...flags], "game.html");

/** Opens a file offline, and checks when the test ends that it asked for nothing and logged nothing. */
async function open(t, file) {
  const page = await browser.newPage({ offline: true, viewport: { width: 480, height: 400 } });
  const errors = collectErrors(page);
  const requests = [];
  page.on(
    "request",
    (request) => /^(blob|data):/.test(request.url()) || requests.push(request.url()),
  );
  t.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
    assert.deepEqual(requests, [pathToFileURL(file).href]);
  });
  await page.goto(pathToFileURL(file).href);
  await page.waitForFunction(() => window.player);
  await page.evaluate(() => window.player.ready);
  return page;
}

test("the example game is one small file that plays from file://", async (t) => {
  const file = singleFile(readFileSync(join(repository, "examples/catch.blocks")), "--turbo");
  assert.deepEqual(readdirSync(dirname(file)).sort(), ["game.html", "project.sb3"]);
  assert.ok(statSync(file).size < 300_000, `${statSync(file).size} bytes`);

  const page = await open(t, file);
  await page.evaluate(() => window.player.start());
  await page.getByRole("textbox").fill("Ada");
  await page.keyboard.press("Enter");
  await page.waitForFunction(() => window.player.getVariable("player", "Basket") === "Ada");
  // A star has either been caught or hit the ground, so clones, collisions and sound all work.
  await page.waitForFunction(
    () => window.player.getVariable("score") > 0 || window.player.getVariable("lives") < 3,
  );
});

test("long lists, colours, sounds and names in any script are all inside", async (t) => {
  const items = Array.from({ length: 5000 }, (_, i) => i).join(" ");
  const source = `
    (stage (look "青い 空" 480 360 "#0000ff") (var result "") (list long ${items}))
    (sprite |größe 猫 #1?| (sound "100% ♪" 0.1 440)
      (script (flag) (play-wait "100% ♪") (note 60 0.1)
        (set result (join (item long 5000) (touching-color "#0000ff")))))`;
  const page = await open(t, singleFile(source, "--autoplay"));
  await page.waitForFunction(() => window.player.getVariable("result") !== "");
  assert.equal(await page.evaluate(() => window.player.getVariable("result")), "4999true");
});

test("the project's text stays text", async (t) => {
  const text = `</title></script><!--<script type="module">window.ran = 1</script>\u2028\${x}`;
  const quoted = JSON.stringify(text);
  const source = `
    (stage (var kept ""))
    (sprite |</script><b>| (script (flag) (comment ${quoted} (set kept ${quoted}))))`;
  const page = await open(t, singleFile(source, "--autoplay", "--title", text));
  await page.waitForFunction(() => window.player.getVariable("kept") !== "");
  assert.equal(await page.evaluate(() => window.player.getVariable("kept")), text);
  assert.equal(await page.title(), text);
  assert.equal(await page.evaluate(() => window.ran), undefined);
});

/** Packs a built folder after `edit` has been given a function that changes one of its files. */
function editedSingleFile(source, edit) {
  const root = build(source, ["--autoplay"]);
  edit((path, change) => {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, typeof change === "string" ? change : change(readFileSync(file, "utf8")));
  });
  const { status, stderr } = transpile(["build", root, "--single-file", "-o", `${root}.html`]);
  assert.equal(status, 0, stderr);
  return `${root}.html`;
}

test("what an edited page refers to is inside, with the author's own data", async (t) => {
  const file = editedSingleFile("(stage)", (write) => {
    write("logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="7"/>');
    write("css/a.css", '@import "b.css"; p { background: url(../logo.svg) }');
    write("css/b.css", '#note::after { content: "größe" }');
    write("classic.js", 'window.order = ["größe"];');
    write("second.js", "order.push(typeof player);");
    write("level-config.json", '{"lives":3}');
    write("world.map", "#..#");
    const markup = `<link rel=stylesheet href="css/a.css?v=2"><p id=note><img src=logo.svg>
      <img srcset="logo.svg?v=1 1x"><script src=classic.js></script>
      <script type=module src=second.js></script></body>`;
    write("index.html", (page) => page.replace("</body>", markup));
  });
  const page = await open(t, file);
  await page.waitForFunction(() => window.order.length === 2);
  const seen = await page.evaluate(async () => ({
    order: window.order,
    widths: Array.from(document.images, (image) => image.naturalWidth),
    note: getComputedStyle(document.querySelector("#note"), "::after").content,
    level: await (await fetch("level-config.json")).json(),
    world: await (await fetch("./world.map")).text(),
  }));
  const data = { level: { lives: 3 }, world: "#..#" };
  assert.deepEqual(seen, { order: ["größe", "object"], widths: [7, 7], note: '"größe"', ...data });
});

test("a member that is reached by a computed name is inside", async (t) => {
  const source = `(stage (var result "")) (sprite Cat (script (flag) (set result "old")))`;
  const code = '"" + this[["tem", "po"].join("")] + this[["costume", "Number"].join("")]';
  const file = editedSingleFile(source, (write) =>
    write("Cat.js", (module) => module.replace('"old"', code)),
  );
  const page = await open(t, file);
  await page.waitForFunction(() => window.player.getVariable("result") === "601");
});

test("a file that is cut short or damaged says so", async (t) => {
  const whole = readFileSync(singleFile("(stage)"), "latin1");
  const middle = whole.length >> 1;
  const cases = [
    [whole.slice(0, whole.indexOf("</title>") + 20), /cut short/],
    [whole.slice(0, middle), /cut short/],
    [whole.slice(0, whole.lastIndexOf("</script>") - 5), /cut short/],
    [`${whole.slice(0, middle)}AAAAA${whole.slice(middle + 5)}`, /damaged/],
  ];
  const page = await browser.newPage();
  t.after(() => page.close());
  for (const [text, message] of cases) {
    const root = folder({ "game.html": Buffer.from(text, "latin1") });
    await page.goto(pathToFileURL(join(root, "game.html")).href);
    assert.match(await page.getByRole("alert").innerText(), message);
  }
});
test("the example tree is at most 70 KB, and draws", async (t) => {
  const file = singleFile(readFileSync(join(repository, "examples/tree.blocks")), "--turbo");
  t.diagnostic(`${statSync(file).size} bytes`);
  assert.ok(statSync(file).size <= 70_000, `${statSync(file).size} bytes`);
  const page = await open(t, file);
  await page.evaluate(() => window.player.start());
  await page.getByText(/\d+ blossoms/).waitFor();
});
