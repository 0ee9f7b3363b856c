// The player's elements, in a shadow root so that the page's styles and its own stay apart.
import { LONGEST_SIDE } from "../gl/textures.js";
import { language, translate } from "../words.js";
import { STYLE } from "./style.js";

const FLAG = "M5 22V3m0 1c5-3 9 3 15 0v10c-6 3-10-3-15 0";

/**
 * @param {string} name
 * @param {string} phrase Its label in English.
 * @param {string} icon
 * @param {string} [attributes]
 */
export function button(name, phrase, icon, attributes = "disabled") {
  const label = translate(phrase);
  return `<button class="${name}" aria-label="${label}" title="${label}" ${attributes}>
<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${icon}"/></svg></button>`;
}

const markup = () => `<div class="root" tabindex="-1" lang="${language()}"><div class="frame">
<div class="bar" role="group" aria-label="${translate("Controls")}">
${button("flag", "Green flag", FLAG)}
${button("pause", "Pause", "M7 5h2v14H7zm8 0h2v14h-2z")}
${button("stop", "Stop", "M8 3h8l5 5v8l-5 5H8l-5-5V8z")}
${button("turbo", "Turbo mode", "M13 3 6 13h6l-1 8 7-10h-6z")}
${button("full", "Full screen", "M4 9V4h5m6 0h5v5m0 6v5h-5m-6 0H4v-5")}
</div>
<div class="stage">
<canvas tabindex="0" role="application" aria-label="${translate("Stage")}"></canvas>
<div class="overlay">
<div class="bubbles" aria-live="polite"></div>
<div class="monitors"></div>
</div>
${button("cover start", "Start", FLAG, "hidden")}
<div class="cover loading" role="alert" dir="auto"><progress aria-label="${translate("Loading")}" value="0"></progress></div>
<div class="notice" role="alert" hidden><span dir="auto"></span>
${button("close", "Dismiss", "m7 7 10 10m0-10L7 17", "")}</div>
</div></div></div>`;

/**
 * Adds a new element to a parent.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 * @param {string} [className]
 */
export function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/**
 * Spares the browser a layout when the text is as it was.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Adds an element for a project's text, which runs in the direction of its own script.
 * @param {Element} parent
 * @param {"b" | "span" | "div"} tag
 * @param {string} [className]
 */
export function addText(parent, tag, className) {
  return Object.assign(add(parent, tag, className), { dir: "auto" });
}

export class View {
  /** Says where the pointer is, even before the project runs. @type {PointerEvent | undefined} */
  lastPointing;
  /** It is shown whenever no other notice is. @type {string | null} */
  lastingNotice = null;
  /** The stage's width on the page, in CSS pixels. */
  #width = 0;
  #fitted = "";
  #host = document.createElement("div");
  #shadow = this.#host.attachShadow({ mode: "open" });
  #stage;

  /**
   * @param {Element} parent
   * @param {{ width: number, height: number }} stage
   * @param {{ fill?: boolean, controls?: boolean }} options
   * @param {AbortSignal} signal
   */
  constructor(parent, stage, { fill = false, controls = true }, signal) {
    this.#stage = stage;
    this.#shadow.innerHTML = markup();
    this.addStyle(STYLE);
    this.root = this.find(".root");
    this.canvas = /** @type {HTMLCanvasElement} */ (this.find("canvas"));
    this.root.classList.toggle("fill", fill);
    this.root.classList.toggle("bare", !controls);
    this.followStage();
    // An element that has no height of its own gets one from the ratio.
    if (fill) this.#host.style.cssText += "width: 100%; height: 100%; aspect-ratio: var(--aspect)";
    parent.replaceChildren(this.#host);

    this.find(".close").onclick = () => {
      this.find(".notice").hidden = true;
      this.focus();
    };
    this.find(".full").hidden = !document.fullscreenEnabled;
    this.onPress(".full", () =>
      this.#shadow.fullscreenElement ? document.exitFullscreen() : this.root.requestFullscreen(),
    );
    this.root.onfullscreenchange = () => this.press(".full", !!this.#shadow.fullscreenElement);
    for (const toggle of [".pause", ".turbo", ".full"]) this.press(toggle, false);

    for (const type of /** @type {const} */ (["pointerover", "pointermove", "pointerdown"])) {
      addEventListener(type, (event) => (this.lastPointing = event), { signal });
    }

    this.#width = this.find(".stage").offsetWidth;
    const observer = new ResizeObserver(([entry]) => (this.#width = entry.contentRect.width));
    observer.observe(this.find(".stage"));
    signal.addEventListener("abort", () => {
      observer.disconnect();
      this.#host.remove();
    });
  }

  /** Takes on the stage's shape, which a project can change as it runs. */
  followStage() {
    const { width, height } = this.#stage;
    this.#host.style.setProperty("--aspect", `${width / height}`);
    this.#host.style.setProperty("--width", `${width}px`);
    this.find(".overlay").style.cssText = `width: ${width}px; height: ${height}px`;
    this.#fitted = "";
  }

  /** @param {string} selector */
  find(selector) {
    return /** @type {HTMLElement} */ (this.#shadow.querySelector(selector));
  }

  /** @param {string} css */
  addStyle(css) {
    // A browser that is too old must still get as far as saying so.
    if (!this.#shadow.adoptedStyleSheets) return;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    this.#shadow.adoptedStyleSheets = [...this.#shadow.adoptedStyleSheets, sheet];
  }

  /** @param {Node} node */
  isWithin(node) {
    return node.contains(this.#host);
  }

  get hasFocus() {
    return this.#shadow.activeElement !== null;
  }

  /** Sends the keys to the project, or to the ask box while that is open. */
  focus() {
    (this.find(".ask:not([hidden]) input") ?? this.canvas).focus({ preventScroll: true });
  }

  /**
   * @param {string} selector
   * @param {() => void} action
   */
  onPress(selector, action) {
    this.find(selector).addEventListener("click", ({ detail }) => {
      action();
      // After a click, the space bar is meant for the project and not for this button.
      if (detail > 0) this.focus();
    });
  }

  /**
   * @param {string} selector
   * @param {boolean} isPressed
   */
  press(selector, isPressed) {
    this.find(selector).setAttribute("aria-pressed", `${isPressed}`);
  }

  /** Fits the stage to its place, and gives its size in the screen's pixels. */
  fit() {
    const { width, height } = this.#stage;
    const shown = (this.#width || width) / width;
    const density = Math.min(shown * devicePixelRatio, LONGEST_SIDE / Math.max(width, height));
    const [across, down] = [width, height].map((side) => Math.max(1, Math.round(side * density)));
    // One pixel of the canvas has to be one of the screen, or the browser blurs it.
    const pixel = Math.max(1 / devicePixelRatio, shown / density);
    const style = `width: ${across * pixel}px; height: ${down * pixel}px`;
    if (style !== this.#fitted) {
      this.canvas.style.cssText = this.#fitted = style;
      this.root.style.setProperty("--shown", `${shown}`);
    }
    return [across, down];
  }

  /** @param {number} fraction */
  showProgress(fraction) {
    this.#shadow.querySelector("progress")?.setAttribute("value", `${fraction}`);
  }

  showLoaded() {
    this.find(".loading").hidden = true;
    this.find(".start").hidden = false;
    for (const button of this.#shadow.querySelectorAll("button")) button.disabled = false;
  }

  /** @param {string} reason */
  showFailure(reason) {
    this.find(".loading").textContent = `${translate("The project cannot start.")} ${reason}`;
  }

  /** @param {string | null} message Null takes it away. */
  showNotice(message) {
    message ??= this.lastingNotice;
    this.find(".notice").hidden = message === null;
    setText(this.find(".notice span"), message ?? "");
  }
}
