// The samples that reach the audio output. The page's clock follows a context that renders offline,
// so the whole player runs, and the result does not depend on how busy the machine is.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "../support.mjs";

const RATE = 48_000;

/** Runs in the page. `render()` plays for two seconds, and `levelAt` reads what came out. */
function renderOffline() {
  const context = new OfflineAudioContext(2, 2 * 48_000, 48_000);
  const [suspend, resume] = [context.suspend.bind(context), context.resume.bind(context)];
  Object.defineProperty(context, "state", { value: "running" });
  context.close = () => {};
  window.AudioContext = function () {
    return context;
  };
  let callbacks = [];
  performance.now = () => 1000 * context.currentTime;
  window.requestAnimationFrame = (callback) => callbacks.push(callback);

  window.render = async () => {
    for (let frame = 1; frame < 60; frame++) {
      suspend(frame / 30).then(() => {
        const due = callbacks;
        callbacks = [];
        for (const callback of due) callback(performance.now());
        setTimeout(resume);
      });
    }
    const output = await context.startRendering();
    /** The peak of each channel, and the left one's frequency, over a tenth of a second. */
    window.levelAt = (seconds) => {
      const [left, right] = [0, 1].map((side) =>
        output.getChannelData(side).subarray(seconds * 48_000, (seconds + 0.1) * 48_000),
      );
      const rises = left.filter((sample, at) => at > 0 && left[at - 1] <= 0 && sample > 0).length;
      return { left: Math.max(...left), right: Math.max(...right), hertz: 10 * rises };
    };
  };
}

/** A tone of 400 Hz with these peaks in its channels, as a WAV file. */
function tone(seconds, peaks) {
  const count = seconds * RATE * peaks.length;
  const samples = Int16Array.from({ length: count }, (_, at) => {
    const turns = (400 * Math.floor(at / peaks.length)) / RATE;
    return 32_767 * peaks[at % peaks.length] * Math.sin(2 * Math.PI * turns);
  });
  const [channels, size] = [peaks.length, 2 * count];
  const words = (...numbers) => Buffer.from(Uint32Array.from(numbers).buffer);
  const format = words(
    16,
    1 + (channels << 16),
    RATE,
    2 * channels * RATE,
    2 * channels + (16 << 16),
  );
  const parts = ["RIFF", words(size + 36), "WAVEfmt ", format, "data", words(size), samples.buffer];
  return Buffer.concat(parts.map((part) => Buffer.from(part)));
}

export default function ({ open }) {
  /** Plays scripts of a sprite whose sound "s" is this file, and checks rows of `[time, left, right, hertz]`. */
  async function assertOutput(t, wav, scripts, rows) {
    const root = build(`(stage) (sprite A (sound "s" 1 440) ${scripts})`);
    const assets = join(root, "assets/A");
    writeFileSync(
      join(
        assets,
        readdirSync(assets).find((name) => name.endsWith(".wav")),
      ),
      wav,
    );
    const { page, errors } = await open(t, root, { prepare: renderOffline });
    await page.getByRole("button", { name: "Start" }).click({ force: true });
    await page.evaluate(() => window.render());
    for (const [time, left, right, hertz] of rows) {
      const heard = await page.evaluate((time) => window.levelAt(time), time);
      const isNear = (level, wanted) =>
        wanted === "some" ? level > 0.05 : Math.abs(level - wanted) < 0.005;
      const hasPitch = hertz === undefined || Math.abs(heard.hertz - hertz) <= 10;
      const isRight = isNear(heard.left, left) && isNear(heard.right, right) && hasPitch;
      assert.ok(isRight, `at ${time} s: ${JSON.stringify(heard)}, not ${[left, right, hertz]}`);
    }
    assert.deepEqual(errors, []);
  }

  test("pan shares a mono mix out at equal power, and 0 leaves the channels as they are", (t) =>
    assertOutput(
      t,
      tone(2, [0.8, 0.4]),
      `(script (flag) (play "s") (wait 0.3) (set-sound-effect "PAN" -100) (wait 0.3)
        (set-sound-effect "PAN" 50) (wait 0.3) (set-volume 50) (wait 0.3) (clear-sound-effects))`,
      [
        [0.15, 0.8, 0.4, 400],
        [0.5, 0.6, 0],
        [0.85, 0.6 * Math.cos(0.375 * Math.PI), 0.6 * Math.sin(0.375 * Math.PI)],
        [1.22, 0.3 * Math.cos(0.375 * Math.PI), 0.3 * Math.sin(0.375 * Math.PI)],
        [1.7, 0.4, 0.2],
      ],
    ));

  test("pitch changes a sound's frequency and length, and the script that waits follows", (t) =>
    assertOutput(
      t,
      tone(1, [0.5]),
      `(script (flag) (set-sound-effect "PITCH" 120) (play-wait "s") (wait 0.4)
        (set-sound-effect "PITCH" -120) (play "s") (wait 0.4) (stop-sounds))`,
      [
        [0.4, 0.5, 0.5, 800],
        [0.7, 0, 0],
        [1.2, 0.5, 0.5, 200],
        [1.7, 0, 0],
      ],
    ));

  test("a deleted clone's sound goes on through `stop all sounds`", (t) =>
    assertOutput(
      t,
      tone(1, [0.5]),
      `(script (flag) (clone "_myself_") (wait 0.2) (stop-sounds))
      (script (on-clone) (play "s") (delete-clone))`,
      [
        [0.7, 0.5, 0.5, 400],
        [1.2, 0, 0],
      ],
    ));

  test("notes have their pitch and length, and a rest is silent", (t) =>
    assertOutput(
      t,
      tone(1, [0]),
      `(script (flag) (instrument 12) (note 69 0.5) (rest 0.5) (note 81 0.5))`,
      [
        [0.35, "some", "some", 440],
        [0.9, 0, 0],
        [1.3, "some", "some", 880],
      ],
    ));
}
