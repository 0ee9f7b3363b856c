// The twins that a page runs can be paused anywhere, and do what the readable code does.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build, transpile } from "../support.mjs";
import { load } from "./in-process.mjs";

/** Runs the first frame, pausing it at each look at the clock, but at most `most` times. */
async function firstFrame(root, most = Infinity) {
  const { engine } = await load(root, { frames: 1 }, { isLate: () => true });
  engine.greenFlag();
  let pauses = 0;
  for (engine.step(); engine.busy && pauses < most; pauses++) engine.step();
  return { engine, pauses, vars: { ...engine.stage.sprite.vars } };
}

function edit(root, old, replacement) {
  const code = readFileSync(join(root, "Cat.js"), "utf8");
  assert.ok(code.includes(old), code);
  writeFileSync(join(root, "Cat.js"), code.replace(old, replacement));
}

const project = (forms) => build(`(stage (var n 0) (var seen 0)) (sprite Cat ${forms})`);
const doubling = Array.from({ length: 60 }, (_, at) => {
  return `(warp (f${at}) (call f${at + 1}) (call f${at + 1}))`;
});

const ENDLESS = {
  "a condition that never holds": `(warp (f0) (until (< n 0) (change n 1)))`,
  "an infinite count": `(warp (f0) (repeat (/ 1 0) (change n 1)))`,
  "small counts within each other": `(warp (f0) (repeat 900 (call f1)))
    (warp (f1) (repeat 900 (repeat 900 (repeat 900 (change n 1)))))`,
  "a recursion that branches": `(warp (f0) (call tree 200))
    (define (tree d) (if (> d 0) (call tree (- d 1)) (call tree (- d 1))))`,
  "a recursion that also runs with screen refresh": `(warp (f0) (call tree 200))
    (define (tree d) (if (> d 0) (call tree (- d 1)) (call tree (- d 1))))
    (script (on-click) (call tree 2))`,
  "a loop that also runs with screen refresh": `(warp (f0) (call spin))
    (define (spin) (until (< n 0) (change n 1))) (script (on-click) (call spin))`,
  "a custom reporter": `(warp (f0) (say (call spin)))
    (warp (spin) (until (< n 0) (change n 1)) (return 1))`,
  "calls that double": `${doubling.join(" ")} (warp (f60) (change n 1))`,
};

for (const [name, blocks] of Object.entries(ENDLESS)) {
  test(`${name} can be paused, and then stopped`, async () => {
    const { engine, pauses } = await firstFrame(project(`${blocks} (script (flag) (call f0))`), 20);
    assert.equal(pauses, 20);
    assert.equal(engine.busy.script.label, "when flag clicked");
    engine.stopAll();
    engine.step();
    assert.ok(engine.isIdle && !engine.busy);
  });
}

test("a paused script gives its right result, and no other script runs meanwhile", async () => {
  const root = project(`
    (warp (fib d) (if (< d 2) (return d)) (return (+ (call fib (- d 1)) (call fib (- d 2)))))
    (warp (down d) (if (> d 0) (change n 1) (call down (- d 1))))
    (warp (work) (repeat 30000 (change n 2)) (call down 50000) (change n (call fib 20)))
    (script (flag) (call work))
    (script (flag) (set seen n))`);
  const { vars, pauses } = await firstFrame(root);
  assert.deepEqual(vars, { n: 116765, seen: 116765 });
  assert.ok(pauses > 20);
});

test("plain twins go on where they paused: in branches, after calls and under other twins", async () => {
  const blocks = `(var k 0) (list log)
    (define (both) (repeat 3000 (change n 1)))
    (define (tree d) (if (> d 0) (change n 1) (call tree (- d 1)) (call inner 5) (call tree (- d 1))))
    (warp (count to) (repeat to (change k 1)) (return k))
    (warp (valued) (change n (call count 5000)))
    (warp (inner to) (repeat to (change n 3)))
    (warp (ping d) (if (> d 0) (call pong d) (change n d)))
    (warp (pong d) (call ping (- d 1)) (set n (mod (* n 3) 1000003)))
    (warp (work step)
      (set k 0)
      (repeat 40
        (change k step)
        (if-else (= (mod k 3) 0) (then (call inner 2500) (set n (mod (* n 7) 1000003)))
          (else (if-else (= (mod k 3) 1) (then (call both)) (else (call tree 3) (call inner k)))))
        (if (> k 60) (call valued) (call ping 900) (stop "this script"))))
    (script (flag) (call work 2) (set seen (call count 9000)))
    (script (on-click) (call both) (call tree 1))`;
  const root = project(blocks);
  const twins = readFileSync(join(root, "deep/pausable/Cat.js"), "utf8");
  assert.match(twins, /\$deep\.save\(\$deepTwins\.work,/);
  assert.equal(transpile(["refresh", "--check", root]).status, 0);
  const { engine } = await load(project(blocks), { frames: 1 }, {});
  engine.greenFlag();
  engine.step();
  const { vars, pauses } = await firstFrame(root);
  assert.deepEqual(vars, { ...engine.stage.sprite.vars });
  assert.ok(vars.n > 0 && vars.seen > 9000 && pauses > 20, JSON.stringify({ vars, pauses }));
});

test("a recursion with no end is stopped, with its name", async () => {
  const root = project(`(warp (down) (call down) (change n 1)) (script (flag) (call down))`);
  await assert.rejects(firstFrame(root), /"down" is 2,000,000 calls deep/);
});

test("code that is sure to be quick has no twins", () => {
  const root = project(`(warp (square) (repeat 4 (repeat 10 (move 1)) (turn 90)))
    (script (flag) (forever (call square) (if (key "a") (say-for "a" 1))))`);
  assert.equal(existsSync(join(root, "deep")), false);
});

test("an edit is never hidden by its old twin, and can be paused after a refresh", async () => {
  const blocks = `(warp (work) (repeat 30000 (change n 2))) (script (flag) (call work))`;
  const [stale, fresh] = [project(blocks), project(blocks)];
  assert.equal(transpile(["check", stale]).status, 0);
  for (const root of [stale, fresh]) edit(root, "30000", "40000");
  assert.equal(transpile(["refresh", fresh]).status, 0);
  const [unpaused, paused] = [await firstFrame(stale), await firstFrame(fresh)];
  assert.deepEqual([unpaused.vars.n, unpaused.pauses], [80000, 0]);
  assert.deepEqual([paused.vars.n, paused.pauses > 0], [80000, true]);
});

const BY_HAND = {
  "an iterator that delegates": `work() { this.globals.n = [...this.rows()].length; }
    *rows() { for (let i = 0; i < 5000; i++) if (i % 2) yield* [i].values(); }`,
  "a local that is used too early": `work() {
    try { this.early(); } catch { this.globals.n = 2500; } }
    early() { this.globals.n = total; for (let i = 0; i < 5000; i++) total; let total = 1; }`,
};

for (const [name, methods] of Object.entries(BY_HAND)) {
  test(`${name} does the same in a page`, async () => {
    const root = project(`(warp (old) (move 1)) (script (flag) (call old))`);
    edit(root, "this.old();", "this.work();");
    edit(root, "/** @warp */", `${methods}\n/** @warp */`);
    assert.equal(transpile(["refresh", root]).status, 0);
    assert.equal((await firstFrame(root)).vars.n, 2500);
  });
}

test("the stage can use this.globals in its own fields", async () => {
  const root = project(`(script (flag) (change n 1))`);
  const stage = readFileSync(join(root, "Stage.js"), "utf8");
  writeFileSync(join(root, "Stage.js"), stage.replace(/}\s*$/, "first = this.globals.n + 5; }"));
  const { engine, vars } = await firstFrame(root);
  assert.deepEqual([engine.stage.sprite.first, vars.n], [5, 1]);
});

for (const engine of ["node", "embedded"]) {
  test(`a time-out in ${engine} names the sprite, the script and the line`, () => {
    const root = project(`(warp (spin) (until (< n 0) (change n 1))) (script (flag) (call spin))`);
    const lines = readFileSync(join(root, "Cat.js"), "utf8").split("\n");
    const loop = lines.findIndex((line) => line.includes("while")) + 1;
    const flags = ["--engine", engine, "--timeout", "4", "--diagnostics", "json"];
    const { stderr, stdout } = transpile(["run", root, ...flags]);
    const { code, sprite, script, labels } = JSON.parse(stderr + stdout);
    assert.deepEqual([code, sprite, script], ["Timeout", "Cat", "when flag clicked"]);
    assert.equal(labels[0].file, "Cat.js");
    // In a loop that calls nothing, QuickJS knows only the line of the method.
    const allowed = engine === "node" ? [loop, loop + 1] : [loop - 2, loop, loop + 1];
    assert.ok(allowed.includes(labels[0].line), JSON.stringify(labels));
  });
}
