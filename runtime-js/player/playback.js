// A loaded project on its stage: the engine, what surrounds it in a browser, and the frame loop.
import { coreFile, loadCore } from "../core.js";
import { Engine } from "../engine/engine.js";
import { Sprite } from "../sprite.js";
import { Devices } from "./devices.js";
import { Files } from "./files.js";
import { Renderer } from "./gl/renderer.js";
import { parts } from "./parts.js";
import { loadPictures } from "./pictures.js";
import { lacks, missingFeature } from "./support.js";
import { Watchdog } from "./watchdog.js";

/** @import { Host, ScriptError } from "../host.js" */
/** @import { Project, Settings } from "../project.js" */
/** @import { Audio } from "./audio/index.js" */
/** @import { Store } from "./storage.js" */
/** @import { AskBox } from "./ui/ask.js" */
/** @import { Options } from "./index.js" */
/** @import { View } from "./ui/view.js" */

/**
 * @typedef {object} Surroundings
 * @property {View} view
 * @property {Settings} settings
 * @property {() => void} onStart Presses the start button.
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
 * A project plays in silence where there is no Web Audio.
 * @param {View} view
 * @param {AbortSignal} signal
 */
function makeAudio(view, signal) {
  if (!parts.audio) return;
  if (globalThis.AudioContext) return new parts.audio.Audio(signal);
  view.lastingNotice = lacks("Web Audio");
  view.showNotice(null);
}

/**
 * @param {Project} project
 * @param {Options} options
 * @param {Surroundings} surroundings
 */
export async function load(project, options, surroundings) {
  const { view, settings, signal, onError } = surroundings;
  const missing = missingFeature();
  if (missing) throw new Error(lacks(missing));
  if (!(project.stage.class.prototype instanceof Sprite)) {
    throw new Error("It was built for another folder's runtime: import mount from its own.");
  }
  const renderer = new Renderer(view.canvas, settings);
  signal.addEventListener("abort", () => renderer.destroy());
  const audio = makeAudio(view, signal);
  const { locate = inBuiltFolder } = options;
  const files = new Files(locate, signal, (n) => view.showProgress(n));
  const targets = [project.stage, ...project.sprites];
  const costumes = targets.flatMap((target) => target.costumes);
  const sounds = targets.flatMap((target) => target.sounds ?? []);
  const [core, shapes, pictures] = await Promise.all([
    files.read(`runtime/${coreFile(project)}`).then(loadCore),
    files.read("shapes.bin"),
    loadPictures(costumes, files),
    audio?.load(sounds, files),
    parts.fonts?.loadFonts(project, files, signal),
  ]);
  signal.throwIfAborted();
  renderer.pictures = pictures;

  const store = parts.storage && new parts.storage.Store(project, options, locate);
  const askBox =
    parts.ask && new parts.ask.AskBox(view, (answer) => engine.questions.reply(answer));
  const watchdog = new Watchdog(project, view);
  /** @type {Host} */
  const host = {
    seed: crypto.getRandomValues(new BigUint64Array(1))[0],
    passes: Infinity,
    realTime: () => performance.now(),
    isLate: watchdog.isLate,
    date: () => new Date(),
    username: options.username,
    isOnline: () => navigator.onLine,
    loudness: () => audio?.loudness() ?? -1,
    onQuestion: (question) => askBox?.show(question),
    onError,
    print: (line) => console.log("%s", line),
    printError: (line) => console.warn("%s", line),
    storage: store && {
      getItem: (key) => store.get(`item:${key}`),
      setItem: (key, text) => store.set(`item:${key}`, text),
    },
    sharedStorage: parts.shared?.sharedStorage(options.host?.storage, signal),
    screen: parts.screen && new parts.screen.Screen(view, renderer),
    camera: parts.camera && new parts.camera.Camera(view, renderer, settings, signal),
    ...options.host,
    pen: renderer,
    audio,
  };
  const engine = new Engine(project, { core, shapes: new Uint8Array(shapes), host, settings });
  return new Playback(engine, { renderer, audio, store, askBox, watchdog }, options, surroundings);
}

export class Playback {
  /** As on Scratch's project page, no script runs before the first start. */
  #hasBegun = false;
  #isPaused = false;
  /** The page's time at which the project's clock read 0, and at which the next frame is due. */
  #epoch = 0;
  #due = 0;
  /** The view and the renderer read the stage's size from this. */
  #shownStage;
  #renderer;
  #audio;
  #askBox;
  #watchdog;
  #view;
  #onFrame;
  #onStart;
  #devices;
  #pad;
  #bubbles;
  #monitors;
  #cloud;

  /**
   * @param {Engine} engine
   * @param {{ renderer: Renderer, audio?: Audio, store?: Store, askBox?: AskBox,
   *   watchdog: Watchdog }} equipment
   * @param {Options} options
   * @param {Surroundings} surroundings
   */
  constructor(
    engine,
    { renderer, audio, store, askBox, watchdog },
    options,
    { view, settings, signal, onStart, onFrame },
  ) {
    this.engine = engine;
    this.#shownStage = settings;
    this.#renderer = renderer;
    this.#audio = audio;
    this.#askBox = askBox;
    this.#watchdog = watchdog;
    this.#view = view;
    this.#onFrame = onFrame;
    this.#devices = new Devices(engine, view, signal);
    this.#onStart = onStart;
    const { touchKeys = engine.project.touchKeys } = options;
    /** @type {(name: string, isDown: boolean) => void} */
    const setKey = (name, isDown) => this.#devices.setPadKey(name, isDown);
    this.#pad = parts.pad && new parts.pad.Pad(engine, view, touchKeys, setKey, signal);
    this.#bubbles = parts.bubbles && new parts.bubbles.Bubbles(view);
    this.#monitors = parts.monitors && new parts.monitors.MonitorViews(engine, view);
    this.#cloud = parts.cloud && store && new parts.cloud.CloudVariables(engine, store, signal);
    // Browsers differ in which of these they count as leave to make a sound.
    for (const type of ["pointerdown", "pointerup", "touchend", "click", "keydown"]) {
      view.root.addEventListener(type, () => audio?.wake(), { capture: true });
    }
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
      this.#cloud?.save();
      this.#devices.isListening = false;
      engine.stopAll();
    });
  }

  get isPaused() {
    return this.#isPaused;
  }

  set isPaused(isPaused) {
    if (isPaused === this.#isPaused) return;
    this.#isPaused = isPaused;
    this.#audio?.setPaused(isPaused);
    this.#view.press(".pause", isPaused);
    this.#askBox?.setPaused(isPaused);
    this.engine.natives.paused(isPaused);
    this.#setRunning();
  }

  /** Lets scripts run from now on. */
  begin() {
    this.#hasBegun = true;
    // The page may start the project from a button of its own.
    if (navigator.userActivation?.isActive) this.#audio?.wake();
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
    this.#audio?.stopNotes();
    this.isPaused = false;
  }

  /** Runs the frames that are due, and gives whether any was. @param {number} now */
  #advance(now) {
    const { engine } = this;
    const { frameRate } = engine.settings;
    const period = 1000 / frameRate;
    if (now < this.#due - SLACK) return false;
    if (this.#pad?.update() && !this.#hasBegun) this.#onStart();
    // Only a project that is faster than the screen takes several frames at one refresh.
    for (let left = Math.ceil(frameRate / 60); left > 0 && now >= this.#due - SLACK; left--) {
      this.#due += period;
      if (!this.#devices.isListening) continue;
      // Time and input stand still until a paused frame has ended.
      if (!engine.busy) {
        engine.clock.advance(Math.floor(performance.now() - this.#epoch));
        this.#devices.deliver();
      }
      this.#watchdog.step(engine);
      if (engine.busy) break;
      this.#onFrame();
    }
    // Frames that were missed are not made up for.
    if (this.#due < now) this.#due = now + (frameRate > 60 ? 0 : period);
    this.#cloud?.save();
    return true;
  }

  /** A library may have changed the stage's size. */
  #followStage() {
    const { width, height } = this.engine.settings;
    if (width === this.#shownStage.width && height === this.#shownStage.height) return;
    Object.assign(this.#shownStage, { width, height });
    this.#view.followStage();
    this.#renderer.followStage();
  }

  #draw() {
    const { engine } = this;
    this.#followStage();
    const layers = engine.layers();
    const [width, height] = this.#view.fit();
    this.#renderer.resize(width, height);
    this.#renderer.draw(layers);
    this.#bubbles?.update(layers);
    this.#monitors?.update();
    this.#view.find(".flag").classList.toggle("running", !engine.core.is_idle());
  }
}
