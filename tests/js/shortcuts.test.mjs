// The runtime takes shortcuts in its hottest helpers. Each is compared here with the plain rule.
import assert from "node:assert/strict";
import { test } from "node:test";
import { toColor } from "../../runtime-js/engine/color.js";
import { Fields } from "../../runtime-js/engine/fields.js";
import { Pen } from "../../runtime-js/engine/pen.js";
import { positionOf } from "../../runtime-js/lists.js";
import { contains, cos, mod, sin } from "../../runtime-js/operators.js";
import { equals, greaterThan, isSameText, lessThan, toNumber } from "../../runtime-js/values.js";

let state = 1;
const draw = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
const pick = (items) => items[Math.floor(draw() * items.length)];

const SIZES = [0, 5e-324, 1e-17, 0.1, 0.5, 1, 2, 3, 7.5, 360, 1e4, 2 ** 21 - 1, 2 ** 21, 2 ** 31];
const NUMBERS = [...SIZES, 2 ** 32 + 1, 2 ** 53, 1e21, 1e300, Infinity, NaN].flatMap((n) => [
  n,
  -n,
]);
const TEXTS = [
  ...[
    "",
    " ",
    "0",
    "7",
    "07",
    " 7 ",
    "7.0",
    "1e21",
    "1E+21",
    "0x7",
    "-",
    ".",
    "7a",
    "7A",
    "@",
    "`",
  ],
  ...[
    "a",
    "A",
    "ab",
    "aB",
    "abc",
    "true",
    "TRUE",
    "nan",
    "NaN",
    "Infinity",
    "infinity",
    "-INFINITY",
  ],
  ...[
    "é",
    "É",
    "İ",
    "i̇",
    "i",
    "K",
    "k",
    "ΟΣ",
    "ος",
    "οσ",
    "ΟΣa",
    "得点",
    "得分",
    "得a",
    "得A",
    "\u00a07",
  ],
];
const VALUES = [...NUMBERS, ...TEXTS, 7, true, false];

function plainCompare(a, b) {
  const [left, right] = [a, b].map((value) => (String(value).trim() === "" ? NaN : Number(value)));
  const isText = Number.isNaN(left) || Number.isNaN(right);
  const [x, y] = isText ? [a, b].map((value) => String(value).toLowerCase()) : [left, right];
  return x < y ? -1 : x > y ? 1 : 0;
}

test("values are converted, compared and found by the plain rules", () => {
  for (const a of VALUES) {
    assert.equal(toNumber(a), Number.isNaN(Number(a)) ? 0 : Number(a));
    for (const b of VALUES) {
      const order = plainCompare(a, b);
      const found = [lessThan(a, b), equals(a, b), greaterThan(a, b), positionOf([a], b) === 1];
      assert.deepEqual(found, [order < 0, order === 0, order > 0, order === 0], `${a} with ${b}`);
    }
  }
});

test("a text contains a part in any letter case", () => {
  for (const text of [...TEXTS, "x[y", "éK"]) {
    for (const part of [...TEXTS, "{", "B"]) {
      const expected = text.toLowerCase().includes(part.toLowerCase());
      assert.equal(contains(text, part), expected, `${part} in ${text}`);
    }
  }
});

test("every character is the same text as its other letter cases", () => {
  for (let code = 0; code < 0x20000; code++) {
    const letter = String.fromCodePoint(code);
    const lower = letter.toLowerCase();
    if (!isSameText(letter, lower) || !isSameText(lower, letter)) assert.fail(`U+${code}`);
  }
});

test("mod gives the remainder with the divisor's sign, to the last bit", () => {
  const check = (number, divisor) => {
    const rest = number % divisor;
    const expected = rest / divisor < 0 ? rest + divisor : rest;
    if (!Object.is(mod(number, divisor), expected)) assert.fail(`${number} mod ${divisor}`);
  };
  for (const number of NUMBERS) for (const divisor of NUMBERS) check(number, divisor);
  for (let turn = 0; turn < 200_000; turn++) {
    const divisor = Math.ceil(2 ** (draw() * 40));
    const multiple = divisor * Math.round((draw() - 0.5) * 2 ** (draw() * 40));
    check(multiple * (1 + pick([-1, 0, 1, draw() * 1e15]) * Number.EPSILON), divisor);
  }
});

test("a sine or cosine is right whether or not it is remembered", () => {
  const angles = [...NUMBERS, ...Array.from({ length: 3000 }, () => (draw() - 0.5) * 720)];
  const plain = (method, degrees) => Number(method((Math.PI * degrees) / 180).toFixed(10));
  for (let turn = 0; turn < 20_000; turn++) {
    const degrees = draw() < 0.5 ? pick(angles) : Math.round(pick(angles));
    assert.equal(sin(degrees), plain(Math.sin, degrees));
    assert.equal(cos(degrees), plain(Math.cos, degrees));
  }
});

test("a colour is read from six or three hexadecimal digits, or from a number", () => {
  const inputs = [
    "#0aF9c3",
    "#f80",
    "#ff80",
    "#ggg",
    "#12345G",
    "#",
    "",
    "255",
    "0xff00",
    true,
    -1.5,
  ];
  assert.deepEqual(inputs.map(toColor), [0x0af9c3, 0xff8800, 0, 0, 0, 0, 0, 255, 0xff00, 1, -1]);
});

test("a pen's colour does not depend on when it is looked at", () => {
  const parameters = ["color", "saturation", "brightness", "transparency"];
  const look = (pen) => [pen.rgb, pen.alpha, pen.shade, ...parameters.map((n) => pen.parameter(n))];
  const watched = new Pen();
  let unwatched = new Pen();
  for (let turn = 0; turn < 20_000; turn++) {
    const [amount, name, argb] = [draw() * 140 - 20, pick(parameters), (draw() * 2 ** 32) | 0];
    const change = pick([
      (pen) => pen.setColor(argb),
      (pen) => pen.setParameter(name, amount),
      (pen) => pen.setShade(amount + 20),
    ]);
    change(watched);
    change(unwatched);
    const seen = look(watched);
    const heir = new Pen();
    heir.copy(unwatched);
    unwatched = heir;
    if (draw() < 0.3) assert.deepEqual(look(unwatched), seen);
  }
});

test("a pen gives back a colour to within the step that Scratch's rounding loses", () => {
  const pen = new Pen();
  for (let turn = 0; turn < 20_000; turn++) {
    const rgb = (draw() * 2 ** 24) | 0;
    pen.setColor(rgb);
    const lost = [16, 8, 0].map((shift) => ((rgb >> shift) & 255) - ((pen.rgb >> shift) & 255));
    if (lost.some((step) => step !== 0 && step !== 1)) assert.fail(`#${rgb.toString(16)}`);
  }
});

test("many variables behave as the object that was written, through any reference to it", () => {
  const written = Object.fromEntries(Array.from({ length: 300 }, (_, n) => [`v${n}`, n]));
  const expected = { ...written, v1: "one", v299: "last" };
  const sprite = { vars: written };
  new Fields("vars").prepare(sprite);
  written.v1 = "one";
  sprite.vars.v299 = "last";
  assert.deepEqual(sprite.vars, expected);
  assert.deepEqual(Object.entries(written), Object.entries(expected));
});

test("variables that clones share, or that compute their values, stay so", () => {
  const shared = { score: 0 };
  const fields = new Fields("vars");
  const [original, clone] = [{ vars: shared, alias: shared }, { vars: shared }];
  fields.prepare(original);
  fields.prepare(clone);
  clone.vars.score = 5;
  original.alias.added = true;
  assert.deepEqual([original.vars.score, shared.score, original.vars.added], [5, 5, true]);

  let reads = 0;
  const sprite = {
    vars: {
      get reads() {
        return ++reads;
      },
    },
  };
  new Fields("vars").prepare(sprite);
  assert.deepEqual([sprite.vars.reads, sprite.vars.reads], [1, 2]);
});

test("a clone's variables are its own, also through a reference that its class has kept", () => {
  class Ship {
    vars = { x: 0, fuel: 1 };
    #kept = this.vars;
    burn() {
      this.#kept.fuel -= this.#kept.x;
    }
  }
  const fields = new Fields("vars");
  const ships = [new Ship(), new Ship(), new Ship()];
  for (const [index, ship] of ships.entries()) {
    fields.prepare(ship);
    ship.vars.x = index / 4;
    ship.burn();
  }
  assert.deepEqual(
    ships.map((ship) => JSON.stringify(ship.vars)),
    ['{"x":0,"fuel":1}', '{"x":0.25,"fuel":0.75}', '{"x":0.5,"fuel":0.5}'],
  );
});
