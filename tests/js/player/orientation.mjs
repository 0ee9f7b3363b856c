import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folder, transpile } from "../support.mjs";
import { assertColors } from "./support.mjs";

const ORIENTATIONS = [1, 2, 3, 4, 5, 6, 7, 8];
const xOf = (orientation) => 60 * orientation - 270;

/** 96 by 64 pixels, with a colour for each quarter. */
function drawJpeg() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 96, height: 64 });
  const context = canvas.getContext("2d");
  for (const [index, color] of ["red", "lime", "blue", "yellow"].entries()) {
    context.fillStyle = color;
    context.fillRect(48 * (index % 2), 32 * (index >> 1), 48, 32);
  }
  return canvas.toDataURL("image/jpeg", 1).split(",")[1];
}

/** Adds an Exif segment that has the one tag. Odd and even values take the two byte orders. */
function oriented(jpeg, value) {
  const tiff =
    value % 2
      ? `4d4d002a 00000008 0001 0112 0003 00000001 000${value}0000 00000000`
      : `49492a00 08000000 0100 1201 0300 01000000 0${value}000000 00000000`;
  const segment = Buffer.from(`ffe1 0022 457869660000 ${tiff}`.replaceAll(" ", ""), "hex");
  return Buffer.concat([jpeg.subarray(0, 2), segment, jpeg.subarray(2)]);
}

/** An unpacked project, since the notation has no bitmaps. */
function unpacked(jpeg) {
  const files = { "blank.svg": "<svg xmlns='http://www.w3.org/2000/svg' width='2' height='2'/>" };
  const targets = [
    { isStage: true, name: "Stage", costumes: [{ name: "a", md5ext: "blank.svg" }] },
  ];
  for (const value of ORIENTATIONS) {
    files[`${value}.jpg`] = oriented(jpeg, value);
    const costumes = [{ name: "a", md5ext: `${value}.jpg`, bitmapResolution: 2 }];
    targets.push({ isStage: false, name: `Photo${value}`, x: xOf(value), y: 0, costumes });
  }
  return folder({ ...files, "project.json": JSON.stringify({ targets }) });
}

async function colorsOfPng([base64, points]) {
  const image = await createImageBitmap(await (await fetch(`data:;base64,${base64}`)).blob());
  const context = new OffscreenCanvas(480, 360).getContext("2d");
  context.drawImage(image, 0, 0);
  return points.map(([x, y]) => [...context.getImageData(240 + x, 180 - y, 1, 1).data.slice(0, 3)]);
}

export default function ({ open, newPage }) {
  test("a JPEG's orientation turns it alike in the page and in the runtime", async (t) => {
    const { page: blank } = await newPage(t);
    const source = unpacked(Buffer.from(await blank.evaluate(drawJpeg), "base64"));
    const cwd = folder({ "once.json": '{"frames": 1}' });
    for (const args of [
      ["build", source, "-o", "out"],
      ["run", source, "--scenario", "once.json", "--screenshot", "end.png"],
    ]) {
      const { status, stderr } = transpile(args, { cwd });
      assert.equal(status, 0, stderr);
    }

    // Two quarters tell the eight apart, and the last point tells the height from the width.
    const offsets = [
      [-8, 8],
      [8, 8],
      [8, 20],
    ];
    const points = ORIENTATIONS.flatMap((value) => offsets.map(([x, y]) => [xOf(value) + x, y]));
    const png = readFileSync(join(cwd, "end.png"), "base64");
    const colors = await blank.evaluate(colorsOfPng, [png, points]);
    const hex = (index) => `#${Buffer.from(colors[index]).toString("hex")}`;
    const { page } = await open(t, join(cwd, "out"));
    await assertColors(
      page,
      points.map(([x, y], index) => [`at ${x}, ${y}`, x, y, hex(index)]),
    );
  });
}
