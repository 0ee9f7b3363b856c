// The studio's five jobs in Chromium, from the built site.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { assemble, folder, launchChromium, repository, transpile } from "../support.mjs";
import {
  addBelow,
  button,
  download,
  drop,
  line,
  PATIENCE,
  serveStudio,
  stageOf,
} from "./support.mjs";

const [server, browser] = await Promise.all([serveStudio(), launchChromium()]);
after(() => browser.close().then(server.close));

const GREETER = assemble(`(stage (var score 0))
  (sprite Cat
    (define (count n) (if (> n 0) (change score 1) (call count (- n 1))))
    (script (flag) (call count 3) (move (answer)) (say (join "Hello " (+ score (answer))))))`);

async function visit(t, options) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const errors = [];
  const page = await context.newPage();
  page.on("pageerror", (error) => errors.push(error.stack));
  t.after(() => context.close().then(() => assert.deepEqual(errors, [])));
  await page.goto(server.url);
  return page;
}

async function withGreeter(t, view) {
  const page = await visit(t);
  await drop(page, "body", { "greeter.sb3": GREETER });
  await stageOf(page).getByText("Hello 3").waitFor();
  await button(page, view).click();
  return page;
}

test("open: an example plays from the site's own files, and again offline", async (t) => {
  const page = await visit(t, { serviceWorkers: "allow" });
  const asked = [];
  page.context().on("request", (request) => asked.push(request.url()));
  await page.getByRole("button", { name: "Catch" }).click();
  await stageOf(page).getByText("What is your name?").waitFor();
  assert.deepEqual(
    asked.filter((url) => !url.startsWith(server.url) && !/^(blob|data):/.test(url)),
    [],
  );

  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.context().setOffline(true);
  await page.reload();
  await page.getByRole("button", { name: "Factors" }).click();
  await stageOf(page).getByRole("textbox").waitFor();
  await button(page, "Edit").click();
  await line(page, "edit", "extends Sprite").waitFor();
});

test("open: the first visit loads under 3 MB, and text in a costume brings the fonts", async (t) => {
  server.sent.clear();
  const page = await visit(t);
  await page.getByRole("button", { name: "Catch" }).click();
  await stageOf(page).getByText("What is your name?").waitFor();
  const assets = join(repository, "studio/dist/assets");
  const first = readdirSync(assets).filter((name) => !/\.[ot]tf$/.test(name));
  const sizes = first.map((name) => gzipSync(readFileSync(join(assets, name))).length);
  assert.ok(sizes.reduce((a, b) => a + b) < 3_000_000);
  const fonts = () => [...server.sent.keys()].filter((path) => /\.[ot]tf$/.test(path));
  assert.deepEqual(fonts(), []);

  const svg =
    "<svg xmlns='http://www.w3.org/2000/svg' width='90' height='40'><text y='30' font-family='Marker'>Hi</text></svg>";
  await drop(page, "body", {
    "sign.sb3": assemble(`(sprite Sign (svg "sign" 45 20 "${svg}") (script (flag) (say "drawn")))`),
  });
  await stageOf(page).getByText("drawn").waitFor();
  assert.equal(fonts().length, 7);
});

test("open: what is wrong with a file is said, and unsupported blocks can be left out", async (t) => {
  const page = await visit(t);
  await drop(page, "body", { "notes.sb3": "my homework" });
  await page.getByText("This is not a Scratch project").waitFor();
  const robot = `(sprite "<img src=x>" (script (flag) (block robot_dance) (say "after")))`;
  await drop(page, "body", { "robot.sb3": assemble(robot) });
  await page.locator("#open-problems").getByText("<img src=x>: when flag clicked").waitFor();
  await button(page, "Open it without those blocks").click();
  await stageOf(page).getByText("after").waitFor();
});

test("read: a block and its line mark each other, and a recurse and a cast explain themselves", async (t) => {
  const page = await withGreeter(t, "Read");
  await page.locator("#read-blocks text", { hasText: "steps" }).hover({ force: true });
  assert.match(await page.locator("#read-code .marked").innerText(), /^\s*this\.move\(/);
  await line(page, "read", "this.say(").hover();
  assert.match(await page.locator("#read-blocks .marked").textContent(), /^say/);
  await page.locator(".explained", { hasText: "recurse" }).first().hover();
  await page.locator("#read-note", { hasText: "part of a recursion" }).waitFor();
  await page.locator(".explained", { hasText: "toNumber" }).first().hover();
  await page.locator("#read-note", { hasText: "makes a number" }).waitFor();
});

test("edit: it completes, checks, mends, and leads from an error to its line", async (t) => {
  const page = await withGreeter(t, "Edit");
  await addBelow(page, "this.say(", "this.");
  await page.keyboard.type("turnRi");
  await page.getByRole("option", { name: "turnRight" }).waitFor();
  await page.keyboard.insertText("gth(5);");
  await page.locator("#problems").getByText("Did you mean turnRight?").waitFor();
  await page.keyboard.press("Control+Shift+K");

  await addBelow(page, "this.say(", 'this.wait(0.1);\nthis.say("edited");\nJSON.parse("{");');
  await button(page, "Run").click();
  await line(page, "edit", "yield* this.wait(0.1);").waitFor();
  await stageOf(page).getByText("edited").waitFor();
  await page.locator("#problems .error").getByRole("button").click();
  assert.match(await page.locator("#edit .cm-activeLine").innerText(), /JSON\.parse/);
});

test("edit: a picture that is added can be a costume", async (t) => {
  const page = await withGreeter(t, "Edit");
  const svg =
    "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'><rect width='8' height='8'/></svg>";
  const file = { name: "box.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) };
  await page.getByLabel("Add a picture or sound").setInputFiles(file);
  await page.getByText("Added assets/box.svg").waitFor();
  await addBelow(page, "this.say(", "this.say(this.costumeName);");
  await button(page, "project.js").click();
  await addBelow(page, "assets/Cat/", 'costumes: [{ name: "my box", file: "assets/box.svg" }],');
  await button(page, "Run").click();
  await stageOf(page).getByText("my box").waitFor();
});

test("edit: edits outlast a reload, another project and a closed tab", async (t) => {
  const page = await withGreeter(t, "Edit");
  await addBelow(page, "this.say(", 'this.say("kept");');
  await button(page, "Open").click();
  await button(page, "Carry on with greeter").waitFor();
  await page.reload();
  await stageOf(page).getByText("kept").waitFor();
  await drop(page, "body", { "greeter.sb3": GREETER });
  await stageOf(page).getByText("Hello 3").waitFor();

  const next = await page.context().newPage();
  await page.close();
  await next.goto(server.url);
  await button(next, "Carry on with greeter").click();
  await stageOf(next).getByText("kept").waitFor();
});

test("a project's code reaches neither the studio nor the network, and cannot freeze the page", async (t) => {
  const page = await withGreeter(t, "Edit");
  const attempts = `const tried = [() => parent.document, () => indexedDB.open("a"), () => fetch("${server.url}probe")];
    Promise.allSettled(tried.map(async (attempt) => attempt())).then((all) => this.say(all.map((it) => it.status).join()));`;
  await addBelow(page, "this.say(", attempts);
  await button(page, "Run").click();
  await stageOf(page).getByText("rejected,rejected,rejected").waitFor();

  await addBelow(page, "this.move(", "while (this.x < 1000) this.turnRight(1);");
  await button(page, "Run").click();
  await stageOf(page).getByRole("alert").filter({ hasText: "Cat" }).waitFor();
  await button(page, "Ship").click();
  await page.getByLabel("Title").waitFor();
});

test("ship: the page plays, and the command and the studio both open the zip", async (t) => {
  const page = await withGreeter(t, "Ship");
  await page.getByLabel("Title").fill("<Mine>");
  await page.getByLabel("Start without a click").check();
  const cwd = folder({ "greeter.sb3": GREETER });
  transpile(["build", "greeter.sb3", "--single-file", "--title", "<Mine>", "--autoplay"], { cwd });
  const unedited = (await download(page, "Download the HTML file")).bytes.toString();
  assert.ok(readFileSync(join(cwd, "greeter.html"), "utf8").startsWith(unedited));

  await button(page, "Edit").click();
  await addBelow(page, "this.say(", 'this.say("shipped");');
  await button(page, "Ship").click();
  const shipped = await page.context().newPage();
  await shipped.goto(pathToFileURL((await download(page, "Download the HTML file")).path).href);
  await shipped.getByText("shipped").waitFor();
  assert.equal(await shipped.title(), "<Mine>");
  await shipped.close();

  const zip = await download(page, "Download the zip");
  assert.equal(transpile(["run", zip.path]).stdout, "Cat: Hello 3\nCat: shipped\n");
  await drop(page, "body", { "again.zip": zip.bytes });
  await page.getByText("Playing again").waitFor();
  await stageOf(page).getByText("shipped").waitFor();
});

test("grade: the verdicts are the command's, also for a broken file and one that fills memory", async (t) => {
  const sprite = (blocks) => assemble(`(sprite Cat (var text "x") (script (flag) ${blocks}))`);
  const files = {
    "ada.sb3": sprite('(forever (if (key "right arrow") (change-x 5)))'),
    "bo.sb3": sprite("(say 1)"),
    "cy.sb3": "not a project",
    "di.sb3": sprite("(repeat 40 (set text (join text text)))"),
  };
  const tests = {
    "walk.json": JSON.stringify({ frames: 45, expect: [{ name: "is quiet", said: { not: 1 } }] }),
    "walk.test.js": `import { test, expect } from "sb3-transpile/test";
      test("steers", (game) => {
        game.hold("right arrow");
        game.run(2);
        expect(game.sprite("cat").x).toBeGreaterThan(0);
      });`,
  };
  const page = await visit(t);
  await button(page, "Grade").click();
  await drop(page, "[data-takes=class]", files);
  await drop(page, "[data-takes=test]", tests);
  await button(page, "Grade the class").click();
  await page.frameLocator("#report iframe").getByText("ada").first().waitFor();
  assert.match((await download(page, "Save the report")).bytes.toString(), /data:image\/png/);

  const cwd = folder({ ...files, ...tests });
  transpile(
    [
      "test",
      ...Object.keys(files),
      ...Object.keys(tests).flatMap((name) => ["--scenario", name]),
      "--csv",
      "grades.csv",
    ],
    { cwd },
  );
  const verdicts = (csv) =>
    csv
      .toString()
      .replaceAll('"', "")
      .match(/^\w+\.sb3(,\w+){6}/gm);
  const ours = verdicts((await download(page, "Save the CSV")).bytes);
  assert.deepEqual(
    ours.map((row) => row.split(",")[1]),
    ["passed", "failed", "error", "memory"],
  );
  assert.deepEqual(ours, verdicts(readFileSync(join(cwd, "grades.csv"))));
});

test("grade: a submission that hangs is stopped, and a mistake in the test is the teacher's", async (t) => {
  const page = await visit(t);
  await page.clock.install();
  await button(page, "Grade").click();
  const endless =
    "(sprite Cat (var n 0) (warp (spin) (repeat 1e15 (change n 1))) (script (flag) (call spin)))";
  await drop(page, "[data-takes=class]", { "eve.sb3": assemble(endless) });
  await drop(page, "[data-takes=test]", { "typo.test.js": "\nconst = 1;" });
  await button(page, "Grade the class").click();
  await page.locator("#grade-problems").getByText("typo.test.js, line 2").waitFor();

  await drop(page, "[data-takes=test]", { "runs.json": '{"frames": 5}' });
  await button(page, "Grade the class").click();
  await page.waitForEvent("worker", (worker) => worker.url().startsWith("blob:"));
  await page.clock.fastForward(30_000);
  assert.match((await download(page, "Save the CSV")).bytes.toString(), /^"eve\.sb3","timeout"/m);
});

test("it fits a laptop and a tablet, and every control has a name", async (t) => {
  const page = await visit(t);
  await drop(page, "body", { "catch.sb3": readFileSync(join(repository, "examples/catch.sb3")) });
  await page.getByText("Playing catch").waitFor();
  for (const [width, height] of [
    [1366, 768],
    [768, 1024],
  ]) {
    await page.setViewportSize({ width, height });
    for (const view of ["Open", "Read", "Edit", "Ship", "Grade"]) {
      await button(page, view).press("Enter");
      const overflow = await page
        .locator("main")
        .evaluate((main) => main.scrollWidth - main.clientWidth);
      assert.equal(overflow, 0, `${view} at ${width}`);
      const nameless = (await page.locator("body").ariaSnapshot()).match(
        /- (button|textbox|combobox|checkbox|spinbutton)(?! ")/g,
      );
      assert.equal(nameless, null, view);
    }
  }
});
