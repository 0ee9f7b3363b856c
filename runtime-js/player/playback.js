// A loaded project on its stage: the engine, what surrounds it in a browser, and the frame loop.
import { coreFile, loadCore } from "../core.js";
import { Engine } from "../engine/engine.js";
import { Audio } from "./audio/index.js";
import { Devices } from "./devices.js";
import { Files } from "./files.js";
import { Renderer } from "./gl/renderer.js";
import { loadPictures } from "./pictures.js";
import { CloudVariables, Store } from "./storage.js";
import { Bubbles } from "./ui/bubbles.js";
import { MonitorViews } from "./ui/monitors.js";

/** @import { Host, ScriptError } from "../host.js" */
/** @import { Project, Settings } from "../project.js" */
/** @import { Options } from "./index.js" */
/** @import { View } from "./ui/view.js" */

/**
 * @typedef {object} Surroundings
 * @property {View} view
 * @property {Settings} settings
 * @property {AbortSignal} signal Ends it all.
 * @property {(error: ScriptError) => void} onError
 * @property {() => void} onFrame
 */

/** In ms. A screen's refresh that comes this little before a frame is due still takes it. */
const SLACK = 3;

/** A file of the folder that this runtime is in. @param {string} path */
function inBuiltFolder(path) {
  const escaped = path.split("/").map(encodeURIComponent).join("/");
  const here = import.meta.url;
  return new URL(`../../${escaped}`, here);
}

/**
 * @param {Project} project
 * @param {Options} options
 * @param {Surroundings} surroundings
 */
export async function load(project, options, surroundings) {
  const { view, settings, signal, onError } = surroundings;
  const renderer = new Renderer(view.canvas, settings);
  signal.addEventListener("abort", () => renderer.destroy());
  const audio = new Audio(signal);
  const files = new Files(options.locate ?? inBuiltFolder, signal, (n) => view.showProgress(n));
  const targets = [project.stage, ...project.sprites];
  const costumes = targets.flatMap((target) => target.costumes);
  const sounds = targets.flatMap((target) => target.sounds ?? []);
  const [core, shapes, pictures] = await Promise.all([
    files.read(`runtime/${coreFile(project)}`).then(loadCore),
    files.read("shapes.bin"),
    loadPictures(costumes, files),
    audio.load(sounds, files),
  ]);
  signal.throwIfAborted();
  renderer.pictures = pictures;

  const store = new Store(options.storageKey ?? project.hash ?? "");
  /** @type {Host} */
  const host = {
    seed: crypto.getRandomValues(new BigUint64Array(1))[0],
    passes: Infinity,
    realTime: () => performance.now(),
    date: () => new Date(),
    username: options.username,
    isOnline: () => navigator.onLine,
    loudness: () => audio.loudness(),
    onQuestion: (question) => view.showQuestion(question),
    onError,
    print: (line) => console.log("%s", line),
    printError: (line) => console.warn("%s", line),
    storage: {
      getItem: (key) => store.get(`item:${key}`),
      setItem: (key, text) => store.set(`item:${key}`, text),
    },
    ...options.host,
    pen: renderer,
    audio,
  };
  const engine = new Engine(project, { core, shapes: new Uint8Array(shapes), host, settings });
  return new Playback(engine, renderer, audio, store, surroundings);
}

export class Playback {
  /** As on Scratch's project page, no script runs before the first start. */
  #hasBegun = false;
  #isPaused = false;
  /** The page's time at which the project's clock read 0, and at which the next frame is due. */
  #epoch = 0;
  #due = 0;
  #renderer;
  #audio;
  #view;
  #onFrame;
  #devices;
  #bubbles;
  #monitors;
  #cloud;

  /**
   * @param {Engine} engine
   * @param {Renderer} renderer
   * @param {Audio} audio
   * @param {Store} store
   * @param {Surroundings} surroundings
   */
  constructor(engine, renderer, audio, store, { view, signal, onFrame }) {
    this.engine = engine;
    this.#renderer = renderer;
    this.#audio = audio;
    this.#view = view;
    this.#onFrame = onFrame;
    this.#devices = new Devices(engine, view, signal);
    this.#bubbles = new Bubbles(view.find(".bubbles"));
    this.#monitors = new MonitorViews(engine, view.find(".monitors"));
    this.#cloud = new CloudVariables(engine, store, signal);
    view.onAnswer((answer) => engine.questions.reply(answer));
    for (const type of ["click", "keydown"]) view.root.addEventListener(type, () => audio.wake());
    view.showLoaded();
    this.#draw();

    /** @param {number} now */
    const refresh = (now) => {
      request = requestAnimationFrame(refresh);
      if (this.#advance(now) && !signal.aborted) this.#draw();
    };
    let request = requestAnimationFrame(refresh);
    // A hidden page gets no refreshes, and its music should go on.
    const timer = setInterval(
      () => document.hidden && this.#advance(performance.now()),
      1000 / engine.settings.frameRate,
    );
    signal.addEventListener("abort", () => {
      cancelAnimationFrame(request);
      clearInterval(timer);
      this.#cloud.save();
    });
  }

  get isPaused() {
    return this.#isPaused;
  }

  set isPaused(isPaused) {
    this.#isPaused = isPaused;
    this.#audio.setPaused(isPaused);
    this.#view.press(".pause", isPaused);
    this.#setRunning();
  }

  /** Lets scripts run from now on. */
  begin() {
    this.#hasBegun = true;
    const hadFocus = this.#view.hasFocus;
    const cover = this.#view.find(".start");
    if (!cover.hidden && hadFocus) this.#view.focus();
    cover.hidden = true;
    this.#setRunning();
  }

  #setRunning() {
    const isRunning = this.#hasBegun && !this.#isPaused;
    if (isRunning === this.#devices.isListening) return;
    this.#devices.isListening = isRunning;
    this.#epoch = performance.now() - this.engine.clock.now;
  }

  start() {
    this.stop();
    this.#view.showNotice(null);
    this.begin();
    this.engine.greenFlag();
  }

  stop() {
    this.engine.stopAll();
    this.#audio.stopNotes();
    this.isPaused = false;
  }

  /** Runs the frames that are due, and gives whether any was. @param {number} now */
  #advance(now) {
    const { engine } = this;
    const { frameRate } = engine.settings;
    const period = 1000 / frameRate;
    if (now < this.#due - SLACK) return false;
    // Only a project that is faster than the screen takes several frames at one refresh.
    for (let left = Math.ceil(frameRate / 60); left > 0 && now >= this.#due - SLACK; left--) {
      this.#due += period;
      if (!this.#devices.isListening) continue;
      engine.clock.advance(Math.floor(performance.now() - this.#epoch));
      this.#devices.deliver();
      engine.step();
      this.#onFrame();
    }
    // Frames that were missed are not made up for.
    if (this.#due < now) this.#due = now + (frameRate > 60 ? 0 : period);
    this.#cloud.save();
    return true;
  }

  #draw() {
    const { engine } = this;
    const layers = engine.layers();
    const [width, height] = this.#view.fit();
    this.#renderer.resize(width, height);
    this.#renderer.draw(layers);
    this.#bubbles.update(layers);
    this.#monitors.update();
    this.#view.find(".flag").classList.toggle("running", !engine.core.is_idle());
  }
}
