// Text to speech where there is a voice. The Web Speech API is a stand-in that records.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build } from "./support.mjs";

const out = build(
  `(stage (var language "")) (sprite Cat (script (flag)
  (block text2speech_setLanguage $LANGUAGE "pt-br")
  (block text2speech_setLanguage $LANGUAGE language)
  (block text2speech_setVoice $VOICE 4)
  (block text2speech_speakAndWait $WORDS "olá")
  (say "done")))`,
  ["--expose", "language"],
);
const load = (path) => import(pathToFileURL(`${out}/${path}`));

async function start(language = "") {
  const [spoken, said] = [[], []];
  globalThis.SpeechSynthesisUtterance = class {
    constructor(text) {
      this.text = text;
    }
  };
  globalThis.speechSynthesis = { speak: (it) => spoken.push(it), cancel: () => spoken.pop() };
  const { loadCore } = await load("runtime/core.js");
  const { Engine } = await load("runtime/engine/engine.js");
  const engine = new Engine((await load("project.js")).default, {
    core: await loadCore(readFileSync(`${out}/runtime/core.wasm`)),
    shapes: readFileSync(`${out}/shapes.bin`),
    host: { onSay: (_, text) => said.push(text) },
  });
  const stepTo = (time) => {
    engine.clock.advance(time);
    engine.step();
  };
  engine.stage.sprite.scope.set("language", language);
  engine.greenFlag();
  stepTo(0);
  return { engine, stepTo, spoken, said };
}

test("a script waits for the voice", async () => {
  const { stepTo, spoken, said } = await start();
  const [{ text, lang, pitch, onend }] = spoken;
  assert.deepEqual([text, lang, pitch], ["olá", "pt-br", 0.3]);
  stepTo(5000);
  assert.deepEqual(said, []);
  onend();
  stepTo(5033);
  assert.deepEqual(said, ["done"]);
});

test("a language is taken by its tag or by its name, and any other text changes nothing", async () => {
  for (const [language, tag] of [
    ["ja-hira", "ja"],
    ["GERMAN", "de"],
    ["allemand", "de"],
    ["日本語", "ja"],
    ["Norwegian", "nb"],
    ["Chinese (Traditional)", "zh-cn"],
    ["Finnish", "pt-br"],
    ["ok", "pt-br"],
  ]) {
    assert.equal((await start(language)).spoken[0].lang, tag, language);
  }
});

test("a voice that never ends is not waited for for ever", async () => {
  const { stepTo, said } = await start();
  stepTo(60_000);
  assert.deepEqual(said, ["done"]);
});

test("the stop sign silences the voice", async () => {
  const { engine, spoken } = await start();
  engine.stopAll();
  assert.deepEqual(spoken, []);
});
