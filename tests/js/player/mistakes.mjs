// A learner's mistakes under `serve`: each shows its own line, in the page and in the terminal.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "../support.mjs";
import { startServer } from "./serve.mjs";

const GAME = `(stage (var score 0) (var time 9))
  (sprite Cat
    (define (greet name) (say name))
    (script (flag) (change score 1) (change time -1) (move 7))
    (script (on-key "space") (move 8)))`;
const FIRST = "this.move(7);";

/** Statements that are warned of before the project runs. All go into one save, a line each. */
const SLIPS = [
  ["changeY(-5);", "this.changeY"],
  ["score += 1;", "this.globals.score"],
  ["this.say(greaterThen(1, 2));", "greaterThan"],
  ["thsi.vars;", "`this`"],
  ['this.startSond("pop");', "startSound"],
  ["this.stage.vars.scor += 1;", "`score`"],
  ["this.sise = 50;", "`size`"],
  ["this.hide;", "this.hide()"],
  ["this.goTo(-145);", "this.goTo(x, y)"],
  ['this.touchingColor("red");', "#ff0000"],
  ["if (this.stage.vars.score = 10) this.show();", "==="],
  ["while (this.stage.vars.time !== 0) this.move(1);", "yield;"],
];

/** `[file, old, new, a part of the hint]`. The first line that differs is the one to be shown. */
const EDITS = [
  ["Cat.js", "static scripts", "static script", "static scripts ="],
  ["Cat.js", "whenKeyPressed(", "whenKeyPresed(", "whenKeyPressed"],
  ["Cat.js", FIRST, 'this.say("hi);', 'Add the "'],
  ["Cat.js", "extends Sprite", "extends Sprit", "extends Sprite"],
  ["Cat.js", "runtime/index.js", "runtime/indx.js", "runtime/index.js"],
  ["Cat.js", FIRST, 'this.stage.vars.score = "high";', "delete its `type`"],
  ["Cat.js", "export default", 'import "confetti"; export default', "Copy its code"],
  [
    "project.js",
    "sprites: [",
    'monitors: [{ kind: "variable", name: "scroe" }], sprites: [',
    '"score"',
  ],
  [
    "project.js",
    "class: Cat,",
    'class: Cat, sounds: [{ name: "pop", file: "pop.wav" }],',
    "Check the path",
  ],
  // These are found only as they run. The first is in a module that has to be mended.
  ["Cat.js", FIRST, "this.wait(0); [].first.length;", "has no value"],
  ["Cat.js", "export default", "[].first(); export default", "what is called"],
];

export default function ({ newPage }) {
  test("under serve, each mistake shows its own line and a way out", async (t) => {
    const root = build(GAME, ["--autoplay"]);
    const read = (file) => readFileSync(join(root, file), "utf8");
    const built = { "Cat.js": read("Cat.js"), "project.js": read("project.js") };
    const { url, terminal } = await startServer(t, root);
    let printed = "";
    terminal.setEncoding("utf8").on("data", (text) => (printed += text));
    const { page } = await newPage(t, {});
    await page.goto(url);
    const panel = page.locator("body > aside");

    /** Saves one edit of the built folder, and gives the number of the first line that it changes. */
    function save(file, old, edited) {
      assert.ok(built[file].includes(old), `no ${old} in\n${built[file]}`);
      printed = "";
      for (const [name, code] of Object.entries(built)) {
        const wanted = name === file ? code.replace(old, edited) : code;
        if (read(name) !== wanted) writeFileSync(join(root, name), wanted);
      }
      return built[file].split(old)[0].split("\n").length;
    }

    async function shows(file, line, hint) {
      const quoted = hint.replace(/[^\w\s]/g, "\\$&");
      const problem = new RegExp(`--> ${file}:${line}:(?:(?!hint:)[^])*hint: .*${quoted}`);
      await panel.filter({ hasText: problem }).waitFor();
      while (!problem.test(printed)) await once(terminal, "data");
    }

    // They are in the script of a key that is never pressed, so the loop does not freeze the page.
    const first = save("Cat.js", "this.move(8);", SLIPS.map(([code]) => code).join("\n"));
    for (const [index, [, hint]] of SLIPS.entries()) await shows("Cat.js", first + index, hint);
    await panel.getByRole("button", { name: "Hide" }).click();
    await panel.waitFor({ state: "detached" });

    for (const [file, old, edited, hint] of EDITS) await shows(file, save(file, old, edited), hint);

    // Neither of these is a mistake.
    save("Cat.js", FIRST, 'this.visible = false; this.visible = true; this.greet("Ada");');
    await page.getByText("Ada", { exact: true }).waitFor();
    assert.equal(await panel.count(), 0);
  });
}
