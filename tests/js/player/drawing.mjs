import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "../support.mjs";
import { assertColors, BAR, frames, reaches } from "./support.mjs";

const [RED, GREEN, BLUE, YELLOW, WHITE] = ["#ff0000", "#00ff00", "#0000ff", "#ffff00", "#ffffff"];

/** 40 by 40: red and green above, blue and yellow below. */
const QUARTERS = `(svg "quarters" 20 20 "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40' width='40' height='40'>
  <path d='M0 0h20v20H0z' fill='#f00'/><path d='M20 0h20v20H20z' fill='#0f0'/>
  <path d='M0 20h20v20H0z' fill='#00f'/><path d='M20 20h20v20H20z' fill='#ff0'/></svg>")`;

const sprite = (name, x, y, blocks) =>
  `(sprite ${name} (at ${x} ${y}) ${QUARTERS} (script (flag) ${blocks}))`;

export default function ({ open }) {
  async function play(t, source, options) {
    const opened = await open(t, build(source, ["--autoplay"]), options);
    await frames(opened.page);
    return opened;
  }

  test("sprites are placed, layered and shown with each of the seven effects", async (t) => {
    const { page, errors } = await play(
      t,
      `(stage)
      ${sprite("Plain", -200, 100, "(show)")}
      ${sprite("Turned", -100, 100, "(point 180)")}
      ${sprite("Mirrored", 0, 100, '(rotation-style "left-right") (point -90)')}
      ${sprite("Hidden", 100, 100, "(hide)")}
      ${sprite("Front", 200, 100, '(go-layer "front")')}
      ${sprite("Large", 200, 100, "(set-size 200)")}
      ${sprite("Color", -200, 0, '(set-effect "COLOR" 100)')}
      ${sprite("Dark", -100, 0, '(set-effect "BRIGHTNESS" -50)')}
      ${sprite("Ghost", 0, 0, '(set-effect "GHOST" 50)')}
      ${sprite("Mosaic", 100, 0, '(set-effect "MOSAIC" 10)')}
      ${sprite("Pixelate", 200, 0, '(set-effect "PIXELATE" 300)')}
      ${sprite("Whirl", -200, -100, '(set-effect "WHIRL" 360)')}
      (sprite Fisheye (at -100 -100)
        (svg "dot" 20 20 "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 40 40' width='40' height='40'>
          <circle cx='20' cy='20' r='5' fill='#f00'/></svg>")
        (script (flag) (set-effect "FISHEYE" 200)))`,
    );
    await assertColors(page, [
      ["top left", -210, 110, RED],
      ["bottom right", -190, 90, YELLOW],
      ["just outside", -220.5, 110, WHITE],
      ["turned clockwise", -90, 110, RED],
      ["mirrored", 10, 110, RED],
      ["hidden", 110, 110, WHITE],
      ["enlarged", 165, 135, RED],
      ["colour", -210, 10, "#00ffff"],
      ["brightness", -110, 10, "#800000"],
      ["ghost", -10, 10, "#ff8080"],
      ["mosaic", 95, 5, YELLOW],
      ["pixelate", 205, -5, RED],
      ["whirl, a quarter turn halfway out", -207, -93, GREEN],
      ["fisheye", -90, -100, RED],
    ]);
    assert.deepEqual(errors, []);
  });

  test("lines and stamps lie in order between the backdrop and the sprites", async (t) => {
    const { page } = await play(
      t,
      `(stage (look night 480 360 "#000000"))
      (sprite Pen ${QUARTERS}
        (script (flag)
          (go-xy 0 150) (stamp) (erase)
          (pen-size 10) (pen-color "#ffffff")
          (go-xy -100 10) (pen-down) (go-xy 100 10) (pen-up)
          (go-xy 0 0) (stamp)
          (set-pen "transparency" 50) (go-xy -10 -50) (pen-down) (go-xy -10 -5) (pen-up)
          (go-xy 100 0))
        (script (on-message "erase") (erase)))`,
    );
    await assertColors(page, [
      ["erased", -10, 160, "#000000"],
      ["line", -50, 10, WHITE],
      ["round cap", -103.5, 10, WHITE],
      ["beside the cap", -104.5, 14.5, "#000000"],
      ["stamp over line", 10, 10, GREEN],
      ["clear line over stamp", -10, -12, "#8080ff"],
      ["sprite over line", 90, 10, RED],
    ]);
    await page.evaluate(() => window.player.broadcast("erase"));
    await frames(page);
    await assertColors(page, [["erased later", -50, 10, "#000000"]]);
  });

  test("costumes and the pen stay sharp when the stage grows or loses its context", async (t) => {
    const { page, errors } = await play(
      t,
      `(stage) ${sprite("A", 0, 0, `(pen-size 10) (pen-color "#000000") (pen-down) (go-xy 100 0)`)}`,
      { deviceScaleFactor: 2, viewport: { width: 120, height: 90 + BAR } },
    );
    await page.setViewportSize({ width: 480, height: 360 + BAR });
    await frames(page, 3);
    const edges = [
      ["left of a costume's edge", 99.75, 10, RED],
      ["right of it", 100.25, 10, GREEN],
      ["within a line", 40, 4.75, "#000000"],
      ["beside it", 40, 5.75, WHITE],
    ];
    assert.equal(await page.locator("canvas").evaluate(({ width }) => width), 960);
    await assertColors(page, edges);

    await page.locator("canvas").evaluate(async (canvas) => {
      const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
      canvas.addEventListener("webglcontextlost", () =>
        setTimeout(() => extension.restoreContext()),
      );
      extension.loseContext();
      await new Promise((done) => canvas.addEventListener("webglcontextrestored", done));
    });
    await frames(page);
    await assertColors(page, edges);
    assert.deepEqual(errors, []);
  });

  test("the pen keeps more strokes than its list holds", async (t) => {
    const { page } = await play(
      t,
      `(stage (var done 0))
      (sprite Pen (saved visible false)
        (warp (scribble)
          (pen-size 10) (go-xy -100 0) (pen-down) (pen-up)
          (pen-size 1) (go-xy 250 0) (repeat 132000 (pen-down)) (pen-up)
          (pen-size 10) (go-xy 100 0) (pen-down))
        (script (flag) (call scribble) (set done 1)))`,
    );
    await reaches(page, "done", 1);
    await assertColors(page, [
      ["first", -100, 0, BLUE],
      ["last", 100, 0, BLUE],
    ]);
  });

  test("a bitmap is drawn by its resolution and centre", async (t) => {
    const root = build(`(stage) (sprite A ${QUARTERS})`);
    const { page } = await open(t, root);
    const png = await page.evaluate(() => {
      const canvas = Object.assign(document.createElement("canvas"), { width: 80, height: 40 });
      canvas.getContext("2d").fillRect(0, 0, 80, 40);
      return canvas.toDataURL().split(",")[1];
    });
    writeFileSync(join(root, "50% #1.png"), Buffer.from(png, "base64"));
    const costume = `{ name: "b", file: "50% #1.png", resolution: 2, center: [0, 40] }`;
    const html = readFileSync(join(root, "index.html"), "utf8");
    const change = `project.sprites[0].costumes[0] = ${costume}; window.player =`;
    writeFileSync(join(root, "index.html"), html.replace("window.player =", change));
    await page.reload();
    await page.evaluate(() => window.player.ready);
    await assertColors(page, [
      ["near corner", 0.5, 0.5, "#000000"],
      ["far corner", 39.5, 19.5, "#000000"],
      ["beyond it", 40.5, 19.5, WHITE],
      ["below", 0.5, -0.5, WHITE],
    ]);
  });

  test("bubbles show text as text, beside the sprite and within the stage", async (t) => {
    const { page } = await play(
      t,
      `(stage)
      ${sprite("A", 0, 0, '(say "<b>hi</b>")')}
      ${sprite("B", 220, 170, '(think "far in the corner")')}
      ${sprite("C", 0, -100, '(say "unseen") (hide)')}`,
    );
    const said = await page.getByText("<b>hi</b>").boundingBox();
    assert.deepEqual([Math.round(said.x / 4), said.y + said.height < BAR + 160], [260 / 4, true]);
    const thought = await page.getByText("far in the corner").boundingBox();
    assert.ok(thought.x + thought.width <= 442 && thought.y === BAR, JSON.stringify(thought));
    assert.equal(await page.locator(".bubble").count(), 2);
    await page.getByRole("button", { name: "Stop" }).click();
    await page.locator(".bubble").first().waitFor({ state: "detached" });
  });

  test("monitors follow values, sliders set them, and a long list has few rows", async (t) => {
    const { page, errors } = await play(
      t,
      `(stage (var speed 5) (var third 0) (var late 1) (var i 0) (list numbers)
        (monitor speed mode "slider" x 5 y 5 sliderMin 0 sliderMax 10)
        (monitor third mode "large" x 5 y 60)
        (monitor numbers x 300 y 5)
        (warp (fill) (repeat 100000 (change i 1) (add numbers (join "n" i))))
        (script (flag) (set third (/ 1 3)) (call fill) (show-variable late))
        (script (on-message "hide") (hide-variable third)))`,
    );
    const monitor = (name) => page.getByRole("group", { name });
    assert.equal(await monitor("third").innerText(), "0.333333");
    await page.getByRole("slider", { name: "speed" }).press("ArrowRight");
    await reaches(page, "speed", 6);
    await page.getByRole("slider").click({ position: { x: 2, y: 8 } });
    await reaches(page, "speed", 0);
    assert.ok(await page.locator("canvas:focus").isVisible(), "the keys go to the project again");

    await monitor("numbers").getByText("length 100000").waitFor();
    await page.locator(".rows").evaluate((rows) => (rows.scrollTop = rows.scrollHeight));
    await page.getByText("n100000").waitFor();
    assert.ok((await page.locator(".rows .line").count()) < 12);

    const [late, third] = [
      await monitor("late").boundingBox(),
      await monitor("third").boundingBox(),
    ];
    assert.ok(late.y >= third.y + third.height, "a new monitor covers no other");
    await page.evaluate(() => window.player.broadcast("hide"));
    await monitor("third").waitFor({ state: "hidden" });
    assert.deepEqual(errors, []);
  });
}
