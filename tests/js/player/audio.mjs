import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "../support.mjs";
import { frames, reaches, variable } from "./support.mjs";

/** Puts a meter on each of the speakers. `hear()` gives their peaks and the loudest frequency. */
function tapSpeakers() {
  window.AudioContext = class extends AudioContext {
    #speakers = new ChannelSplitterNode(this, { numberOfOutputs: 2 });
    #input = new GainNode(this, { channelCountMode: "explicit" });

    constructor() {
      super();
      this.#input.connect(this.#speakers);
      const meters = [0, 1].map((side) => {
        const meter = new AnalyserNode(this, { fftSize: 4096, smoothingTimeConstant: 0 });
        return this.#speakers.connect(meter, side);
      });
      window.hear = () => {
        const data = new Float32Array(4096);
        const [left, right] = meters.map((meter) => {
          meter.getFloatTimeDomainData(data);
          return Math.max(...data);
        });
        const bins = new Float32Array(2048);
        meters[0].getFloatFrequencyData(bins);
        return { left, right, hertz: (bins.indexOf(Math.max(...bins)) * this.sampleRate) / 4096 };
      };
    }

    get destination() {
      return this.#input;
    }
  };
}

const send = (page, message) => page.evaluate((text) => window.player.broadcast(text), message);

export default function ({ open }) {
  test("a sound plays with volume, pitch and pan, and ends a script's wait", async (t) => {
    const { page, errors, sent } = await open(
      t,
      build(`(stage (var took 0))
        (sprite A (sound "long" 120 440) (sound "short" 0.8 440)
          (script (flag) (play "long"))
          (script (on-message "quiet") (set-volume 25))
          (script (on-message "high") (set-sound-effect "PITCH" 120))
          (script (on-message "left") (set-sound-effect "PAN" -100))
          (script (on-message "short")
            (set-sound-effect "PITCH" 360) (reset-timer) (play-wait "short") (set took (timer))))`),
      { prepare: tapSpeakers },
    );
    await page.getByRole("button", { name: "Start" }).click();
    await page.waitForFunction(() => Math.abs(window.hear().hertz - 440) < 12);
    const { left: full, right } = await page.evaluate(() => window.hear());
    assert.ok(full > 0 && Math.abs(right / full - 1) < 0.01);
    const isQuarter = (full) => Math.abs(window.hear().left / full - 0.25) < 0.01;

    await send(page, "quiet");
    await page.waitForFunction(isQuarter, full);
    await send(page, "high");
    await page.waitForFunction(() => Math.abs(window.hear().hertz - 880) < 12);
    await send(page, "left");
    await page.waitForFunction(() => window.hear().right < 0.001);
    await page.waitForFunction(isQuarter, full);
    await page.getByRole("button", { name: "Stop" }).click();
    await page.waitForFunction(() => window.hear().left === 0);

    await send(page, "short");
    await page.waitForFunction(() => window.player.getVariable("took") >= 0.1);
    assert.deepEqual(errors, []);
    assert.ok(![...sent.keys()].some((path) => /microphone|audio\/music/.test(path)));
  });

  test("notes have their pitch, and every instrument and drum sounds", async (t) => {
    const { page, errors } = await open(
      t,
      build(`(stage) (sprite A (script (flag) (instrument 12) (note 69 100)))`),
      { prepare: tapSpeakers },
    );
    await page.getByRole("button", { name: "Start" }).click();
    await page.waitForFunction(() => Math.abs(window.hear?.().hertz - 440) < 12);
    await page.getByRole("button", { name: "Stop" }).click();
    await page.waitForFunction(() => window.hear().left < 0.001);

    const peaks = await page.evaluate(async () => {
      const { Band } = await import("/runtime/player/audio/music.js");
      const peaks = [];
      for (let number = 1; number <= 21 + 18; number++) {
        const context = new OfflineAudioContext(1, 8000, 32000);
        if (number <= 21) new Band(context).note(number, 60, 0.2, 1);
        else new Band(context).drum(number - 21, 1);
        peaks.push(Math.max(...(await context.startRendering()).getChannelData(0)));
      }
      return peaks;
    });
    assert.ok(
      peaks.every((peak) => peak > 0.03 && peak <= 1),
      peaks.map((peak) => peak.toFixed(2)).join(" "),
    );
    assert.deepEqual(errors, []);
  });

  test("the microphone is asked for once, when a script first reads the loudness", async (t) => {
    const { page } = await open(
      t,
      build(
        `(stage (var level 0) (script (on-message "listen") (forever (set level (loudness)))))`,
      ),
      {
        prepare: () => {
          window.asked = 0;
          navigator.mediaDevices.getUserMedia = async () => {
            window.asked++;
            const context = new AudioContext();
            const tone = new OscillatorNode(context);
            const microphone = context.createMediaStreamDestination();
            tone.connect(new GainNode(context, { gain: 0.217 })).connect(microphone);
            tone.start();
            return microphone.stream;
          };
        },
      },
    );
    await page.getByRole("button", { name: "Start" }).click();
    await frames(page);
    assert.equal(await page.evaluate(() => window.asked), 0);
    await send(page, "listen");
    await reaches(page, "level", 50);
    assert.equal(await page.evaluate(() => window.asked), 1);
  });

  test("loudness is -1 when the microphone is refused", async (t) => {
    const { page, errors } = await open(
      t,
      build(`(stage (var level 0) (script (flag) (forever (set level (loudness)))))`),
      {
        prepare: () => {
          navigator.mediaDevices.getUserMedia = () => Promise.reject(new Error("refused"));
        },
      },
    );
    const warned = page.waitForEvent("console", (message) => message.text().includes("refused"));
    await page.getByRole("button", { name: "Start" }).click();
    await warned;
    assert.deepEqual([await variable(page, "level"), errors], [-1, []]);
  });
}
