// Names at run time, on the real wasm, with sprites that are written by hand.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadCore } from "../../runtime-js/core.js";
import { Engine } from "../../runtime-js/engine/engine.js";
import { Sprite, StageBase, whenCloned, whenFlagClicked } from "../../runtime-js/index.js";
import { hashSeed, nextHashCode } from "../../runtime-js/library/hash.js";
import { build } from "./support.mjs";

const wasm = readFileSync(new URL("../../runtime-js/core.wasm", import.meta.url));
const shapes = readFileSync(`${build("(stage) (sprite Cat) (sprite Dog)")}/shapes.bin`);
const costumes = [{ name: "blank", file: "blank.svg" }];

/** A stage, a Cat that has `scripts`, and a Dog. */
async function start({ scripts = [], libraries, host = {}, hash } = {}) {
  class Stage extends StageBase {
    vars = { highScore: 1, health: "stage's" };
    lists = { health: [1, 2] };
  }
  class Cat extends Sprite {
    static scripts = scripts;
    vars = { health: "cat's", lives: 9 };
    purr() {}
  }
  class Dog extends Sprite {
    vars = { health: "dog's", bones: 2 };
  }
  const stage = {
    class: Stage,
    costumes,
    vars: { highScore: { name: "high score", type: "integer" } },
    lists: { health: { type: "number | empty" } },
  };
  const sprites = [Cat, Dog].map((type) => ({ class: type, costumes }));
  const parts = { core: await loadCore(wasm), shapes, host };
  const engine = new Engine({ stage, sprites, libraries, hash }, parts);
  const [cat, dog] = ["Cat", "Dog"].map((name) => engine.stage.sprite.sprite(name));
  return { engine, cat, dog, stage: engine.stage.sprite, held: () => engine.core.scopes_held() };
}

test("a sprite's name hides the stage's, and variables and lists are apart", async () => {
  const { cat, stage } = await start();
  assert.equal(cat.scope.get("health"), "cat's");
  assert.equal(stage.scope.get("health"), "stage's");
  assert.deepEqual(cat.scope.getList("health"), [1, 2]);
  cat.scope.set("high score", 5);
  assert.equal(stage.vars.highScore, 5);
  assert.equal(cat.scope.has("highScore"), false);
  assert.throws(() => cat.scope.get("bones"), /no variable named "bones"/);
});

test("`of` searches one scope only", async () => {
  const { cat } = await start();
  const of = (sprite, name) => cat.attributeOf(sprite, name);
  assert.deepEqual([of("Dog", "health"), of("_stage_", "high score")], ["dog's", 1]);
  assert.deepEqual([of("Dog", "high score"), of("Dog", "constructor")], [0, 0]);
});

test("a value from outside must have the proven type", async () => {
  const { cat, stage } = await start();
  for (const value of ["5", 1.5, 1e30, NaN]) {
    assert.throws(() => cat.scope.set("high score", value), /whole number.*--expose "high score"/);
  }
  assert.throws(() => cat.scope.set("health", undefined), /a text or a boolean, and undefined/);
  assert.throws(() => cat.scope.setList("health", [3, "x"]), /an item of the list "health"/);
  cat.scope.getList("health").push("x");
  assert.deepEqual([stage.vars.highScore, stage.lists.health], [1, [1, 2]]);
  const list = stage.lists.health;
  cat.scope.setList("health", ["", 4]);
  assert.deepEqual(list, ["", 4]);
});

test("a new global name is found by all, though it was missed before", async () => {
  const { cat, dog } = await start();
  assert.equal(dog.scope.has("lives"), false);
  assert.equal(dog.attributeOf("_stage_", "lives"), 0);
  cat.scope.define("lives", 3);
  assert.deepEqual([dog.scope.get("lives"), cat.scope.get("lives")], [3, 9]);
  assert.equal(dog.attributeOf("_stage_", "lives"), 3);
});

test("`with` puts a sprite's names first, those made at run time too", async () => {
  const { cat, dog, stage } = await start();
  dog.scope.define("mood", "glad", dog);
  assert.equal(dog.scope.has("mood"), false);
  const seen = cat.scope.with(dog, (scope) => [
    ["health", "lives", "mood", "high score"].map((name) => scope.get(name)),
    scope.with(stage, () => [scope.get("health"), scope.local(1) === stage]),
    scope.get("health"),
    cat.scope.get("health"),
  ]);
  assert.deepEqual(seen, [["dog's", 9, "glad", 1], ["stage's", true], "dog's", "cat's"]);
  assert.equal(cat.scope.outer(0), stage);
  assert.equal(cat.scope.outer(1), cat.constructor);
});

test("a scope is gone after an exception, and those outside it stay", async () => {
  const { cat, dog, stage } = await start();
  let kept;
  const fail = () => assert.fail("thrown");
  const outer = (scope) => {
    kept = scope;
    assert.throws(() => scope.with(stage, fail), /thrown/);
    assert.equal(scope.get("health"), "dog's");
    fail();
  };
  assert.throws(() => cat.scope.with(dog, outer), { message: "thrown" });
  assert.throws(() => kept.get("health"), /this scope is gone/);
});

test("a scope lasts across yields, and is freed when its script is stopped", async () => {
  const seen = [];
  const script = whenFlagClicked(function* () {
    yield* this.scope.with(this.sprite("Dog"), function* (scope) {
      for (;;) {
        seen.push(scope.get("health"));
        yield;
      }
    });
  });
  const { engine, held } = await start({ scripts: [script], host: { passes: 2 } });
  const counts = Array.from({ length: 50 }, () => {
    engine.greenFlag();
    engine.step();
    return held();
  });
  assert.deepEqual(seen, Array(100).fill("dog's"));
  assert.equal(counts.at(-1), counts[2]);
});

test("a clone has its own variables and its class's methods, and leaves nothing", async () => {
  const seen = [];
  let clone;
  const script = whenCloned(function () {
    clone = this;
    this.scope.set("lives", 1);
    seen.push([this.vars.lives, this.scope.definition("purr") === this.purr]);
    this.deleteThisClone();
  });
  const { engine, cat, held } = await start({ scripts: [script] });
  assert.equal(cat.scope.get("lives"), 9);
  const before = held();
  cat.createClone();
  engine.step();
  assert.deepEqual([seen, cat.vars.lives, held()], [[[1, true]], 9, before]);
  assert.throws(() => clone.scope, /has been deleted/);
});

test("a library has its own chain, and is told the caller's domain", async () => {
  const [first, second] = [() => 1, () => 2];
  const libraries = [
    { blocks: { jump: first, Dog: first }, setup: ({ host }) => host.scope.define("g", 9.8) },
    { blocks: { jump: second } },
  ];
  const { cat, dog } = await start({ libraries });
  const { scope } = cat.host;
  assert.deepEqual([scope.get("health"), scope.has("lives")], ["stage's", false]);
  assert.equal(cat.scope.get("g"), 9.8);
  assert.equal(cat.scope.definition("jump"), second);
  assert.equal(cat.scope.definition("Dog"), dog);
  assert.equal(scope.definition("Dog"), first);
  assert.equal(scope.callerDefinition("Dog"), dog);
});

test("a host can replace each of its interfaces", async () => {
  const lines = [];
  const host = {
    print: (line) => lines.push(`out ${line}`),
    printError: (line) => lines.push(`err ${line}`),
    date: () => new Date(5000),
    random: () => 0.25,
    storage: { getItem: (key) => `stored ${key}` },
  };
  const given = (await start({ host })).cat.host;
  given.print(1);
  given.printError(2);
  assert.deepEqual(lines, ["out 1", "err 2"]);
  assert.deepEqual([given.now(), given.random()], [5000, 0.25]);
  assert.equal(given.storage.getItem("a"), "stored a");

  const { storage } = (await start()).cat.host;
  storage.setItem("a", "b");
  assert.deepEqual([storage.getItem("a"), storage.getItem("c")], ["b", null]);
});

test("a hash code stays with its sprite, and uses no chance", async () => {
  const { engine, cat, dog } = await start({ hash: "cbf29ce484222325" });
  const codes = [dog, cat, dog].map((sprite) => sprite.hashCode());
  assert.deepEqual(codes, [0x0844464a, 0x10888c95, 0x0844464a]);
  assert.equal(`${cat}`, "Cat@10888c95");
  assert.deepEqual([engine.draws, Object.keys(cat.vars)], [0, ["health", "lives"]]);
  assert.deepEqual([hashSeed("ffffffff80000000"), hashSeed()], [1, 1]);
});

test("the LFSR's period is 2^31 - 1", () => {
  // A step is linear over GF(2), so it is a matrix: the images of the 31 single bits.
  const apply = (matrix, state) =>
    matrix.reduce((sum, image, bit) => sum ^ ((state >> bit) & 1 ? image : 0), 0);
  const step = Array.from({ length: 31 }, (_, bit) => nextHashCode(1 << bit));
  for (let state = 1, count = 0; count < 10_000; count++, state = nextHashCode(state)) {
    assert.equal(apply(step, state), nextHashCode(state));
  }
  // Squaring 31 times gives 2^31 steps. If they equal one step, and a step can be undone, 1 is
  // back after 2^31 - 1. That is a prime, so the period is that or else 1.
  let power = step;
  for (let count = 0; count < 31; count++) power = power.map((image) => apply(power, image));
  assert.deepEqual(power, step);
  assert.equal(nextHashCode(1 << 30), 1);
  assert.notEqual(nextHashCode(1), 1);
});
