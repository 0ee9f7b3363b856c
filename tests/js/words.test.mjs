import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { language } from "../../runtime-js/player/words.js";

test("the first of the browser's languages that the player knows is taken", () => {
  for (const [languages, expected] of [
    [["de-AT", "fr"], "de"],
    [["fi", "en-GB", "de"], "en"],
    [["fi", "ja"], "ja"],
    [["zh-CN"], "zh"],
    [["zh-TW"], "zh-Hant"],
    [[], "en"],
  ]) {
    Object.defineProperty(globalThis, "navigator", { value: { languages }, configurable: true });
    assert.equal(language(), expected);
  }
});

test("each language has every phrase, with a place for the same details", () => {
  const tables = ["words.js", "pad/words.js", "ui/words.js"].map((file) => {
    const code = readFileSync(new URL(`../../runtime-js/player/${file}`, import.meta.url), "utf8");
    return [...code.matchAll(/^ {2}"?([\w-]+)"?:\s+"(.*\|.*)",$/gm)];
  });
  for (const rows of tables) {
    const details = (phrases) => phrases.split("|").map((phrase) => phrase.includes("%"));
    for (const [, tag, phrases] of rows)
      assert.deepEqual(details(phrases), details(rows[0][2]), tag);
  }
  const [player, ...others] = tables.map((rows) => rows.map(([, tag]) => tag));
  assert.deepEqual([player.length, ...others], [14, player, player]);
});
