// Text to speech, on the Web Speech API. Where there is no voice, it is silent and takes its time.
/* global speechSynthesis, SpeechSynthesisUtterance */

/** @import { Sprite } from "sb3-transpile/runtime" */

/** Scratch speaks no more than this. */
const MOST_CHARACTERS = 128;
const CHARACTERS_A_SECOND = 15;

/** In the order of the block's menu. */
const VOICES = [
  { name: "ALTO", pitch: 1, rate: 1 },
  { name: "TENOR", pitch: 0.7, rate: 1 },
  { name: "SQUEAK", pitch: 1.6, rate: 1.2 },
  { name: "GIANT", pitch: 0.3, rate: 0.85 },
  { name: "KITTEN", pitch: 2, rate: 1.4 },
];

/** The tags of the block's menu. */
const SPOKEN =
  "ar cy da de en es es-419 fr hi is it ja ko nb nl pl pt pt-br ro ru sv tr zh-cn".split(" ");
/** Other tags that stand for one of them. */
const ALIASES = new Map([
  ["ja-hira", "ja"],
  ["nn", "nb"],
  ["no", "nb"],
  ["zh", "zh-cn"],
  ["zh-hans", "zh-cn"],
  ["zh-hant", "zh-cn"],
  ["zh-tw", "zh-cn"],
]);
/** The other languages in which a language may be named. */
const WRITTEN =
  "am az bg ca cs el et eu fa fi ga gd gl he hr hu id lt lv mi sk sl sr th uk vi zu".split(" ");

/** From a name in lower case to its tag. @type {Map<string, string> | undefined} */
let tagsByName;

/** By sprite. @type {WeakMap<Sprite, (typeof VOICES)[number]>} */
const voices = new WeakMap();
/** By stage, since a project has one language. @type {WeakMap<Sprite, string>} */
const languages = new WeakMap();
/** What each project is saying or has queued, by stage. @type {WeakMap<Sprite, Set<Line>>} */
const unfinished = new WeakMap();

/** One block's words. A pause cancels them, since not every voice can pause, and says the rest anew. */
class Line {
  /** False once its script has given up waiting. */
  isAwaited = true;
  /** @type {SpeechSynthesisUtterance | undefined} */
  #utterance;
  #text;
  #manner;
  #onEnd;

  /**
   * @param {string} text
   * @param {{ pitch: number, rate: number, lang: string }} manner
   * @param {(hasFailed: boolean) => void} onEnd
   */
  constructor(text, manner, onEnd) {
    this.#text = text;
    this.#manner = manner;
    this.#onEnd = onEnd;
  }

  say() {
    const text = this.#text;
    this.#utterance = Object.assign(new SpeechSynthesisUtterance(text), this.#manner);
    this.#utterance.onboundary = ({ charIndex }) => (this.#text = text.slice(charIndex));
    this.#utterance.onend = () => this.#onEnd(false);
    this.#utterance.onerror = () => this.#onEnd(true);
    speechSynthesis.speak(this.#utterance);
  }

  /** Stops listening to the browser, which reports a cancellation as an end or as an error. */
  detach() {
    Object.assign(this.#utterance ?? {}, { onboundary: null, onend: null, onerror: null });
  }
}

/** @param {Sprite} stage */
export function setup(stage) {
  stage.host.onClone((clone, parent) => voices.set(clone, voices.get(parent) ?? VOICES[0]));
  /** @type {Set<Line>} */
  const lines = new Set();
  unfinished.set(stage, lines);
  const silence = () => {
    for (const line of lines) line.detach();
    if (lines.size > 0) speechSynthesis.cancel();
  };
  stage.host.onStop(() => {
    silence();
    lines.clear();
  });
  stage.host.onPause((isPaused) => {
    if (isPaused) silence();
    else for (const line of lines) if (line.isAwaited) line.say();
  });
}

/**
 * @param {Sprite} sprite
 * @param {string} words
 */
export function* speak(sprite, words) {
  const { host, stage } = sprite;
  const { name, pitch, rate } = voices.get(sprite) ?? VOICES[0];
  const text = (name === "KITTEN" ? words.replace(/\S+/g, "meow") : words).slice(
    0,
    MOST_CHARACTERS,
  );
  const seconds = text.length / CHARACTERS_A_SECOND / rate;
  const canSpeak = typeof speechSynthesis !== "undefined" && text.trim() !== "";
  yield* host.suspend((resume) => {
    if (!canSpeak) return void host.after(seconds, resume);
    const lang = name === "KITTEN" ? "en" : (languages.get(stage) ?? "");
    const line = new Line(text, { pitch, rate, lang }, (hasFailed) => {
      unfinished.get(stage)?.delete(line);
      cancelLimit();
      host.after(hasFailed ? seconds : 0, resume);
    });
    // A browser does not always report the end, so even a real voice has a time limit.
    const cancelLimit = host.after(10 + 3 * seconds, () => {
      line.isAwaited = false;
      resume();
    });
    unfinished.get(stage)?.add(line);
    line.say();
  });
}

/**
 * @param {Sprite} sprite
 * @param {string} voice Its name in the menu, or its number.
 */
export function setVoice(sprite, voice) {
  const number = parseInt(voice, 10);
  const found = Number.isNaN(number)
    ? VOICES.find(({ name }) => name === voice)
    : VOICES.at((number - 1) % VOICES.length);
  if (found) voices.set(sprite, found);
}

/**
 * @param {Sprite} sprite
 * @param {string} language A tag such as "pt-br", or a name such as "Japanese" or "日本語".
 */
export function setLanguage(sprite, language) {
  // With no voice the language changes nothing, and the engine may lack `Intl`.
  if (typeof speechSynthesis === "undefined") return;
  const text = language.toLowerCase();
  const isTag = SPOKEN.includes(text) || ALIASES.has(text);
  const tag = isTag ? text : (tagsByName ??= languageNames()).get(text);
  if (tag) languages.set(sprite.stage, ALIASES.get(tag) ?? tag);
}

function languageNames() {
  const tags = [...SPOKEN, "nn", "no", "zh", "zh-hans", "zh-hant"];
  /** @type {Map<string, string>} */
  const names = new Map();
  for (const locale of [...WRITTEN, "zh-tw", ...SPOKEN]) {
    const namer = new Intl.DisplayNames(locale, { type: "language", languageDisplay: "standard" });
    for (const tag of tags) names.set((namer.of(tag) ?? tag).toLowerCase(), tag);
  }
  return names;
}

export const blocks = {
  text2speech_speakAndWait: { run: speak, inputs: { WORDS: "string" } },
  text2speech_setVoice: { run: setVoice, inputs: { VOICE: "string" } },
  text2speech_setLanguage: { run: setLanguage, inputs: { LANGUAGE: "string" } },
};
