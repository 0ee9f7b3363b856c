import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, collectErrors, launchChromium, repository } from "./support.mjs";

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
