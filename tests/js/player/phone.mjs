// Playing with no keyboard: the keys on a touch screen, a gamepad, and controls that fit a finger.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "../support.mjs";
import { frames, reaches, variable } from "./support.mjs";

const UPRIGHT = { width: 390, height: 844 };
const SIDEWAYS = { width: 844, height: 390 };
const PHONE = { viewport: UPRIGHT, hasTouch: true, isMobile: true };

/** "held" lists the marks of the keys that are down. */
function watching(keys, more = "") {
  const checks = Object.entries(keys).map(
    ([mark, key]) => `(if (key "${key}") (set now (join now "${mark}")))`,
  );
  return `(stage (var now "") (var held "") (var hats 0) (var mouse "") ${more}
    (script (on-key "space") (change hats 1))
    (script (flag) (forever (set now "") ${checks.join(" ")} (set held now)
      (set mouse (join (mouse-down) (join (mouse-x) (mouse-y)))) (wait 0))))`;
}

const PLATFORMER = watching({
  L: "left arrow",
  R: "right arrow",
  U: "up arrow",
  S: "space",
  X: "x",
});

const shown = (page) =>
  page.locator(".thumb button").evaluateAll((all) => all.map((it) => it.ariaLabel));

async function middleOf(page, name) {
  const { x, y, width, height } = await page
    .getByRole("button", { name, exact: true })
    .boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Gives `touch(type, fingers)`, where the fingers are points by their numbers. */
async function screenOf(page) {
  const session = await page.context().newCDPSession(page);
  return (type, fingers = {}) => {
    const touchPoints = Object.entries(fingers).map(([id, point]) => ({ ...point, id: +id }));
    return session.send("Input.dispatchTouchEvent", { type, touchPoints });
  };
}

async function assertClearOfStage(page, viewport, leastStage) {
  await page.setViewportSize(viewport);
  await frames(page, 4);
  const stage = await page.locator(".stage").boundingBox();
  assert.ok(stage.width >= leastStage, `the stage is ${stage.width} wide`);
  for (const button of await page.locator(".thumb button").all()) {
    const { x, y, width, height } = await button.boundingBox();
    const isApart =
      x + width <= stage.x || x >= stage.x + stage.width || y >= stage.y + stage.height;
    const isInSight =
      x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height;
    const where = `${await button.getAttribute("aria-label")} at ${[x, y, width, height]}`;
    assert.ok(isApart && isInSight && Math.min(width, height) >= 44, where);
  }
}

function edit(root, file, from, to) {
  const text = readFileSync(join(root, file), "utf8");
  assert.ok(text.includes(from));
  writeFileSync(join(root, file), text.replace(from, to));
}

export default function ({ open }) {
  test("a phone shows the project's keys beside the stage, and several fingers hold them", async (t) => {
    const { page, errors } = await open(t, build(PLATFORMER, ["--autoplay"]), PHONE);
    await frames(page, 3);
    assert.deepEqual(await shown(page), ["up arrow", "left arrow", "right arrow", "X", "space"]);
    await assertClearOfStage(page, UPRIGHT, 390);
    await assertClearOfStage(page, SIDEWAYS, 460);

    const touch = await screenOf(page);
    const [left, right, up, space] = await Promise.all(
      ["left arrow", "right arrow", "up arrow", "space"].map((name) => middleOf(page, name)),
    );
    await touch("touchStart", { 1: left });
    await reaches(page, "held", "L");
    await touch("touchStart", { 1: left, 2: space });
    await reaches(page, "held", "LS");
    await page.waitForFunction(() => window.player.getVariable("hats") > 2);
    assert.equal(await variable(page, "mouse"), "false00", "the keys are not the stage");

    const corner = { x: right.x, y: up.y };
    await touch("touchMove", { 1: corner, 2: space });
    await reaches(page, "held", "RUS");
    await touch("touchStart", { 1: corner, 2: space, 3: { x: 422, y: 217 } });
    await reaches(page, "mouse", "true00");
    await touch("touchEnd", { 2: space });
    await reaches(page, "held", "RU");
    await touch("touchCancel");
    await reaches(page, "held", "");

    const hats = await variable(page, "hats");
    await page.getByRole("button", { name: "space" }).tap();
    await page.waitForFunction((hats) => window.player.getVariable("hats") > hats, hats);
    assert.deepEqual(errors, []);
  });

  test("a whole keyboard fits, even when scripts compute the keys", async (t) => {
    const root = build(
      `(stage (var i 0) (var hit 0) (script (flag)
        (for-each i 36 (if (key (letter i "qwertyuiopasdfghjklzxcvbnm0123456789")) (set hit i))))
      (script (on-key "left arrow") (set hit 0)) (script (on-key "up arrow") (set hit 0)))`,
      ["--autoplay"],
    );
    const { page } = await open(t, root, PHONE);
    await page.getByRole("button", { name: "9" }).waitFor();
    assert.equal((await shown(page)).length, 38);
    await assertClearOfStage(page, UPRIGHT, 380);
    await assertClearOfStage(page, SIDEWAYS, 440);
  });

  test("an author chooses the keys or turns them off, and a mouse gets none", async (t) => {
    const root = build(PLATFORMER, ["--autoplay"]);
    const { page } = await open(t, root, PHONE);
    async function keysNow() {
      await page.reload();
      await page.evaluate(() => window.player.ready);
      await frames(page, 3);
      return shown(page);
    }
    edit(root, "project.js", "format: 1,", `format: 1, touchKeys: ["a", "d", "enter"],`);
    assert.deepEqual(await keysNow(), ["A", "D", "enter"]);
    edit(root, "project.js", `"enter"]`, `"w"]`);
    assert.deepEqual(await keysNow(), ["A", "D", "W"], "the key that jumps is on the right");
    edit(root, "index.html", "fill: true", "fill: true, touchKeys: []");
    assert.deepEqual(await keysNow(), []);

    const desktop = await open(t, build(PLATFORMER, ["--autoplay"]));
    await frames(desktop.page, 3);
    assert.deepEqual(await shown(desktop.page), []);
  });

  test("a gamepad starts the project and holds its keys, and a second one has WASD", async (t) => {
    const source = watching({ L: "left arrow", U: "up arrow", S: "space", X: "x", A: "a", D: "d" });
    const prepare = () => {
      const gamepad = () => ({
        axes: [0, 0, 0, 0],
        buttons: Array.from({ length: 16 }, () => ({})),
      });
      window.gamepads = [gamepad(), null, gamepad()];
      navigator.getGamepads = () => window.gamepads;
    };
    const { page } = await open(t, build(source), { prepare });
    for (const [change, held] of [
      ["gamepads[0].buttons[0].pressed = true", "S"],
      ["gamepads[0].buttons[14].pressed = true", "LS"],
      ["gamepads[0].axes = [0.1, -0.9, 0, 0]", "LUS"],
      ["gamepads[2].axes[0] = 1; gamepads[2].buttons[1].pressed = true", "LUSXD"],
      ["gamepads = []", ""],
    ]) {
      await page.evaluate(change);
      await reaches(page, "held", held);
    }
  });

  test("the ask box and a slider fit a finger, and the words are the browser's", async (t) => {
    const root = build(`(stage (var speed 0) (list empty) (monitor empty x 300 y 5)
      (monitor speed mode "slider" x 5 y 5 sliderMin 0 sliderMax 10)
      (script (flag) (ask "Name?")) (script (on-key "space") (set speed 0)))`);
    const { page } = await open(t, root, { ...PHONE, locale: "pt-BR" });
    await page.getByRole("button", { name: "Iniciar" }).tap();
    for (const text of ["tamanho 0", "espaço"]) await page.getByText(text).waitFor();
    const field = page.getByRole("textbox");
    const size = await field.evaluate((it) => parseFloat(getComputedStyle(it).fontSize));
    assert.ok(size >= 16, "a phone zooms in on smaller text");
    const slider = page.getByRole("slider");
    for (const control of [
      field,
      page.getByRole("button", { name: "Enviar a resposta" }),
      slider,
    ]) {
      assert.ok((await control.boundingBox()).height > 43.5);
    }
    const { width } = await slider.boundingBox();
    await slider.tap({ position: { x: width - 2, y: 40 } });
    await reaches(page, "speed", 10);
  });
}
