// The calls that a player makes to speech synthesis, which a stand-in records.
import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support.mjs";
import { frames, reaches, variable } from "./support.mjs";

function recordSpeech() {
  window.calls = [];
  speechSynthesis.speak = (utterance) => {
    window.utterance = utterance;
    window.calls.push(`${utterance.text} (${utterance.lang}, ${utterance.pitch.toFixed(1)})`);
  };
  speechSynthesis.cancel = () => {
    window.calls.push("cancel");
    window.utterance.dispatchEvent(new Event("error"));
  };
}

const SOURCE = `(stage (var done 0)) (sprite A (script (flag)
  (block text2speech_setLanguage $LANGUAGE "de") (block text2speech_setVoice $VOICE "TENOR")
  (block text2speech_speakAndWait $WORDS "eins zwei drei") (set done 1)
  (block text2speech_speakAndWait $WORDS "vier")))`;

export default function ({ open }) {
  test("speech is silent during a pause, goes on after it, and ends with the player", async (t) => {
    const { page, errors } = await open(t, build(SOURCE, ["--autoplay"]), {
      prepare: recordSpeech,
    });
    const calls = () => page.evaluate(() => window.calls.splice(0));
    const pause = (isPaused) => page.evaluate((is) => (window.player.paused = is), isPaused);
    await frames(page);
    assert.deepEqual(await calls(), ["eins zwei drei (de, 0.7)"]);

    await page.evaluate(() =>
      window.utterance.dispatchEvent(Object.assign(new Event("boundary"), { charIndex: 5 })),
    );
    await pause(true);
    assert.deepEqual(await calls(), ["cancel"]);
    await pause(false);
    await frames(page);
    assert.deepEqual(
      [await calls(), +(await variable(page, "done"))],
      [["zwei drei (de, 0.7)"], 0],
    );

    await page.evaluate(() => window.utterance.dispatchEvent(new Event("end")));
    await reaches(page, "done", 1);
    assert.deepEqual(await calls(), ["vier (de, 0.7)"]);
    await page.evaluate(() => window.player.destroy());
    assert.deepEqual([await calls(), errors], [["cancel"], []]);
  });
}
