// The music extension's instruments and drums, synthesised.

/**
 * Times are in seconds.
 * @typedef {object} Instrument
 * @property {number[]} harmonics Their strengths, from the fundamental up.
 * @property {number} attack
 * @property {number} [decay] The time constant of one that is struck or plucked. Others sustain.
 * @property {number} [release]
 * @property {number} [vibrato] In cents.
 */

/** @param {number} count @param {number} slope */
const falling = (count, slope) => Array.from({ length: count }, (_, n) => (n + 1) ** -slope);

/** In the order of the block's menu. @type {Record<string, Instrument>} */
const INSTRUMENTS = {
  piano: { harmonics: [1, 0.55, 0.3, 0.2, 0.12, 0.08, 0.03, 0.03], attack: 0.004, decay: 0.7 },
  electricPiano: { harmonics: [1, 0.25, 0.05, 0.12, 0, 0, 0.04], attack: 0.004, decay: 0.9 },
  organ: { harmonics: [1, 0.8, 0.6, 0.5, 0, 0.3, 0, 0.3], attack: 0.015 },
  guitar: { harmonics: [1, 0.7, 0.45, 0.2, 0.05, 0.12, 0.1, 0.05], attack: 0.003, decay: 0.5 },
  electricGuitar: { harmonics: falling(16, 0.7), attack: 0.003, decay: 1.1 },
  bass: { harmonics: [1, 0.6, 0.2, 0.1, 0.04], attack: 0.006, decay: 0.7 },
  pizzicato: { harmonics: falling(7, 1.3), attack: 0.004, decay: 0.12 },
  cello: { harmonics: falling(14, 1.1), attack: 0.07, vibrato: 12 },
  trombone: { harmonics: [0.7, 1, 0.9, 0.7, 0.5, 0.3, 0.2, 0.1], attack: 0.04 },
  clarinet: { harmonics: [1, 0.03, 0.6, 0.05, 0.35, 0.04, 0.15, 0, 0.06], attack: 0.03 },
  saxophone: { harmonics: [1, 0.8, 0.45, 0.55, 0.3, 0.25, 0.12, 0.1], attack: 0.03, vibrato: 8 },
  flute: { harmonics: [1, 0.35, 0.12, 0.04], attack: 0.05, vibrato: 9 },
  woodenFlute: { harmonics: [1, 0.05, 0.18, 0, 0.03], attack: 0.04, vibrato: 5 },
  bassoon: { harmonics: [0.4, 1, 0.8, 0.35, 0.3, 0.1, 0.05], attack: 0.035 },
  choir: { harmonics: [1, 0.6, 0.7, 0.25, 0.05, 0.02], attack: 0.14, release: 0.1, vibrato: 16 },
  vibraphone: { harmonics: [1, 0, 0, 0.3, 0, 0, 0, 0, 0, 0.06], attack: 0.003, decay: 1 },
  musicBox: { harmonics: [1, 0.1, 0, 0, 0, 0.35, 0, 0, 0.1], attack: 0.002, decay: 0.45 },
  steelDrum: { harmonics: [1, 0.9, 0.35, 0.3, 0, 0.1], attack: 0.01, decay: 0.3 },
  marimba: { harmonics: [1, 0, 0, 0.35, 0, 0, 0, 0, 0, 0.08], attack: 0.002, decay: 0.18 },
  synthLead: { harmonics: falling(24, 1), attack: 0.008 },
  synthPad: { harmonics: falling(10, 1.5), attack: 0.2, release: 0.15, vibrato: 6 },
};

/**
 * @typedef {object} Drum
 * @property {number} decay A time constant, in seconds.
 * @property {number[]} [tones] In hertz.
 * @property {number} [bend] What the tones' pitch is multiplied by as they fade.
 * @property {number} [noise] The middle of its band, in hertz.
 * @property {number} [rattle] How many times a second it swells.
 */

/** In the order of the block's menu. @type {Record<string, Drum>} */
const DRUMS = {
  snare: { decay: 0.05, tones: [190], bend: 0.8, noise: 3500 },
  bass: { decay: 0.08, tones: [130], bend: 0.3 },
  sideStick: { decay: 0.012, tones: [520], noise: 2200 },
  crashCymbal: { decay: 0.45, noise: 6000 },
  openHiHat: { decay: 0.16, noise: 9000 },
  closedHiHat: { decay: 0.02, noise: 9000 },
  tambourine: { decay: 0.07, tones: [5400], noise: 8000, rattle: 28 },
  handClap: { decay: 0.04, noise: 1300, rattle: 80 },
  claves: { decay: 0.02, tones: [2450] },
  woodBlock: { decay: 0.025, tones: [880, 1390] },
  cowbell: { decay: 0.09, tones: [560, 835, 1680] },
  triangle: { decay: 0.45, tones: [3950, 5600, 7350] },
  bongo: { decay: 0.04, tones: [420], bend: 0.85 },
  conga: { decay: 0.08, tones: [225], bend: 0.85 },
  cabasa: { decay: 0.04, noise: 7000 },
  guiro: { decay: 0.11, noise: 2400, rattle: 45 },
  vibraslap: { decay: 0.3, tones: [2500], noise: 2800, rattle: 24 },
  cuica: { decay: 0.09, tones: [380], bend: 2.2 },
};

/** As in Scratch, what would sound beyond this many at once is left out. */
const MOST_VOICES = 30;
/** After this many time constants a sound can no longer be heard. */
const FADED = 7;

export class Band {
  /** @type {Set<GainNode>} */
  #voices = new Set();
  #context;
  #output;
  #instruments;
  #noise;

  /** @param {BaseAudioContext} context */
  constructor(context) {
    this.#context = context;
    // Chords would clip without it.
    this.#output = new DynamicsCompressorNode(context, { threshold: -10, knee: 10 });
    this.#output.connect(context.destination);
    this.#instruments = Object.values(INSTRUMENTS).map((instrument) => ({
      ...instrument,
      periodicWave: new PeriodicWave(context, { imag: [0, ...instrument.harmonics] }),
    }));
    this.#noise = context.createBuffer(1, context.sampleRate, context.sampleRate);
    const samples = this.#noise.getChannelData(0);
    samples.set(samples.map(() => 2 * Math.random() - 1));
  }

  /** While the browser allows no sound, notes would pile up and then sound all at once. */
  get #hasRoom() {
    return this.#voices.size < MOST_VOICES && navigator.userActivation?.hasBeenActive !== false;
  }

  /**
   * @param {number} instrument From 1.
   * @param {number} note 69 is the A of 440 Hz.
   * @param {number} seconds
   * @param {number} volume From 0 to 1.
   */
  note(instrument, note, seconds, volume) {
    if (!this.#hasRoom) return;
    const context = this.#context;
    const now = context.currentTime;
    const { periodicWave, attack, decay, release, vibrato } = this.#instruments[instrument - 1];
    const frequency = 440 * 2 ** ((note - 69) / 12);
    const tone = new OscillatorNode(context, { periodicWave, frequency });
    const sources = [tone];
    const filter = new BiquadFilterNode(context, { frequency: context.sampleRate * 0.45 });
    const envelope = new GainNode(context, { gain: 0 });
    tone.connect(filter).connect(envelope);

    const peak = now + Math.min(attack, seconds / 2);
    envelope.gain.setValueAtTime(0, now);
    envelope.gain.linearRampToValueAtTime(volume * (decay ? 0.4 : 0.25), peak);
    if (decay) {
      envelope.gain.setTargetAtTime(0, peak, decay);
      // A string loses its high harmonics first.
      const dull = Math.min(3 * frequency, filter.frequency.value);
      filter.frequency.setTargetAtTime(dull, peak, decay / 5);
    }
    if (vibrato) {
      const waver = new OscillatorNode(context, { frequency: 5.5 });
      waver.connect(new GainNode(context, { gain: vibrato })).connect(tone.detune);
      sources.push(waver);
    }
    const fade = release ?? (decay ? 0.06 : 0.02);
    envelope.gain.setTargetAtTime(0, now + seconds, fade);
    this.#start(sources, envelope, seconds + FADED * fade);
  }

  /**
   * @param {number} drum From 1.
   * @param {number} volume From 0 to 1.
   */
  drum(drum, volume) {
    if (!this.#hasRoom) return;
    const context = this.#context;
    const now = context.currentTime;
    const { decay, tones = [], bend = 1, noise, rattle } = Object.values(DRUMS)[drum - 1];
    const mix = new GainNode(context, { gain: rattle ? 0.5 : 1 });
    /** @type {AudioScheduledSourceNode[]} */
    const sources = tones.map((frequency) => {
      const tone = new OscillatorNode(context, { frequency });
      tone.frequency.setTargetAtTime(frequency * bend, now, decay);
      tone.connect(mix);
      return tone;
    });
    if (noise) {
      const hiss = new AudioBufferSourceNode(context, { buffer: this.#noise, loop: true });
      hiss
        .connect(new BiquadFilterNode(context, { type: "bandpass", frequency: noise }))
        .connect(mix);
      sources.push(hiss);
    }
    const envelope = new GainNode(context, { gain: (0.7 * volume) / sources.length });
    mix.connect(envelope);
    envelope.gain.setTargetAtTime(0, now, decay);
    if (rattle) {
      const swell = new OscillatorNode(context, { type: "sawtooth", frequency: rattle });
      swell.connect(new GainNode(context, { gain: -0.5 })).connect(mix.gain);
      sources.push(swell);
    }
    this.#start(sources, envelope, FADED * decay);
  }

  /**
   * @param {AudioScheduledSourceNode[]} sources
   * @param {GainNode} envelope
   * @param {number} seconds
   */
  #start(sources, envelope, seconds) {
    envelope.connect(this.#output);
    this.#voices.add(envelope);
    sources[0].onended = () => {
      envelope.disconnect();
      this.#voices.delete(envelope);
    };
    for (const source of sources) {
      source.start();
      source.stop(this.#context.currentTime + seconds);
    }
  }

  stop() {
    for (const { gain } of this.#voices) {
      gain.cancelScheduledValues(this.#context.currentTime);
      gain.setTargetAtTime(0, this.#context.currentTime, 0.01);
    }
    this.#voices.clear();
  }
}
