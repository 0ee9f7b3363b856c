// The forms of call, as hand-written code uses them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { loadCore } from "../../../runtime-js/core.js";
import { Engine } from "../../../runtime-js/engine/engine.js";
import { Sprite, StageBase, whenFlagClicked } from "../../../runtime-js/index.js";
import { build, repository } from "../support.mjs";

const shapes = readFileSync(join(build("(sprite Cat)"), "shapes.bin"));
const wasm = readFileSync(join(repository, "runtime-js/core.wasm"));

/** Runs a class with one pass in each frame, and gives what it said and threw, frame by frame. */
async function play(Cat, frames) {
  const costumes = [{ name: "plain", file: "" }];
  const project = { stage: { class: StageBase, costumes }, sprites: [{ class: Cat, costumes }] };
  const log = [];
  let frame = 0;
  const host = {
    passes: 1,
    onSay: (_, text) => log.push(`${frame}: ${text}`),
    onError: (error) => log.push(`${frame}: ${error.message}`),
  };
  const engine = new Engine(project, { core: await loadCore(wasm), shapes, host });
  engine.greenFlag();
  while (frame++ < frames) engine.step();
  return log;
}

test("recurse gives its frames back when the callee throws", async () => {
  class Cat extends Sprite {
    static scripts = [
      whenFlagClicked(function* () {
        try {
          yield* this.recurse(0, this.dive)(2);
        } catch (error) {
          this.say(error.message);
        }
        // With the frames still there, this call would count as recursive and yield.
        this.say(yield* this.recurse(0, this.dive)(-1));
      }),
    ];

    *dive(n) {
      if (n === 0) throw new Error("bottom");
      return n < 0 ? "at once" : yield* this.recurse(0, this.dive)(n - 1);
    }
  }
  assert.deepEqual(await play(Cat, 5), ["3: bottom", "3: at once"]);
});

test("a script that throws stops alone, and is named", async () => {
  class Cat extends Sprite {
    static scripts = [
      whenFlagClicked(function () {
        this.withoutRefresh(this.wait(1));
      }),
      whenFlagClicked(function* () {
        yield;
        this.say("alive");
      }),
    ];
  }
  const [failure, ...rest] = await play(Cat, 3);
  assert.match(failure, /^1: Sprite "Cat", script "when flag clicked": .*has to wait/);
  assert.deepEqual(rest, ["2: alive"]);
});

test("warp mode ends with the block, however it ends", async () => {
  class Cat extends Sprite {
    static scripts = [
      whenFlagClicked(function* () {
        try {
          yield* this.warp(this.fail)();
        } catch {
          this.say(this.warping);
        }
      }),
    ];

    *fail() {
      yield;
      this.say(this.warping);
      throw new Error();
    }
  }
  assert.deepEqual(await play(Cat, 2), ["1: true", "1: false"]);
});
