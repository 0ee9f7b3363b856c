// The keyboard, the mouse and touch. What they do waits in a queue for the next frame.

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { View } from "./ui/view.js" */

/** How far, in stage units, or how long, in ms, a press goes on before it is a drag. */
const DRAG_DISTANCE = 3;
const DRAG_DELAY = 400;
const POINTER = "pointer";

/** Scratch's name for a key, if it knows it. @param {string} key As a KeyboardEvent has it. */
function keyName(key) {
  if (key === " ") return "space";
  if (key === "Enter") return "enter";
  if (key.startsWith("Arrow")) return `${key.slice(5).toLowerCase()} arrow`;
  return key.length === 1 ? key : undefined;
}

export class Devices {
  /** While it is false, only releases count. */
  isListening = false;
  /** @type {{ apply: () => void, presses?: string, releases?: string }[]} */
  #queue = [];
  /** By place on the keyboard, since Shift may rename a key that is held. */
  #held = /** @type {Map<string, string>} */ (new Map());
  /** The finger or mouse that is down. @type {number | undefined} */
  #pointerId;
  /** @type {{ actor: Actor, x: number, y: number, dx: number, dy: number, at: number } | undefined} */
  #grip;
  #engine;
  #view;

  /**
   * @param {Engine} engine
   * @param {View} view
   * @param {AbortSignal} signal
   */
  constructor(engine, view, signal) {
    this.#engine = engine;
    this.#view = view;
    const { root, canvas } = view;
    root.addEventListener("keydown", (event) => this.#keyDown(event));
    addEventListener("keyup", ({ code, key }) => this.#keyUp(code || key), { signal });
    addEventListener("blur", () => this.#held.forEach((_, code) => this.#keyUp(code)), { signal });
    canvas.addEventListener("pointerdown", (event) => this.#point(event, true));
    addEventListener("pointermove", (event) => this.#point(event), { signal });
    addEventListener("pointerup", (event) => this.#point(event, false), { signal });
    addEventListener("pointercancel", (event) => this.#point(event, false), { signal });
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, code, target, ctrlKey, altKey, metaKey } = event;
    const name = keyName(key);
    // Ctrl with Alt is how Windows reports AltGr.
    if (!name || !this.isListening || metaKey || (ctrlKey && !altKey)) return;
    const isButtonKey = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
    if (isButtonKey || /** @type {Element} */ (target).matches("input, .rows")) return;
    if (!altKey) event.preventDefault();
    const place = code || key;
    if (this.#held.get(place) !== name) this.#keyUp(place);
    this.#held.set(place, name);
    this.#queue.push({ apply: () => this.#engine.input.setKey(name, true), presses: place });
  }

  /** @param {string} place */
  #keyUp(place) {
    const name = this.#held.get(place);
    if (!name) return;
    this.#held.delete(place);
    this.#queue.push({ apply: () => this.#engine.input.setKey(name, false), releases: place });
  }

  /** The wheel starts the scripts of the up and down arrows. @param {WheelEvent} event */
  #wheel(event) {
    if (!this.isListening || !this.#view.hasFocus || event.deltaY === 0 || event.ctrlKey) return;
    const started = this.#engine.events.fire(event.deltaY < 0 ? "key UP ARROW" : "key DOWN ARROW");
    if (started > 0) event.preventDefault();
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} [isDown] Nothing for a move.
   */
  #point({ type, pointerId, button, buttons, clientX, clientY }, isDown) {
    const { input, settings } = this.#engine;
    // TurboWarp has a block for the middle and right buttons.
    input.otherButtons.clear();
    if (buttons & 4) input.otherButtons.add(1);
    if (buttons & 2) input.otherButtons.add(2);
    if ((this.#pointerId ?? pointerId) !== pointerId || (isDown && button !== 0)) return;
    if (isDown === false ? this.#pointerId === undefined : !this.isListening) return;
    if (isDown !== undefined) this.#pointerId = isDown ? pointerId : undefined;
    const box = this.#view.canvas.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width - 0.5) * settings.width;
    const y = (0.5 - (clientY - box.top) / box.height) * settings.height;
    const hasPlace = type !== "pointercancel" && Number.isFinite(x + y);
    this.#queue.push({
      apply: () =>
        hasPlace ? this.#move(x, y, isDown) : this.#move(input.pointerX, input.pointerY, isDown),
      presses: isDown ? POINTER : undefined,
      releases: isDown === false ? POINTER : undefined,
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean} [isDown]
   */
  #move(x, y, isDown) {
    const { input, actors, core, clock } = this.#engine;
    input.setPointer(x, y, isDown, this.#grip?.actor.isDragged);
    if (isDown) {
      const actor = actors[core.pick(x, y)];
      if (actor.draggable) {
        this.#grip = { actor, x, y, dx: actor.x - x, dy: actor.y - y, at: clock.now };
      }
    } else if (isDown === false && this.#grip) {
      const { actor } = this.#grip;
      if (actor.isDragged && !actor.isDeleted) actor.setDragged(false);
      this.#grip = undefined;
    }
    this.#drag();
  }

  #drag() {
    if (!this.#grip || this.#grip.actor.isDeleted) return;
    const { actor, x, y, dx, dy, at } = this.#grip;
    const { pointerX, pointerY } = this.#engine.input;
    if (!actor.isDragged) {
      const hasMoved = Math.hypot(pointerX - x, pointerY - y) > DRAG_DISTANCE;
      if (!hasMoved && this.#engine.clock.now - at < DRAG_DELAY) return;
      actor.setDragged(true);
    }
    actor.dragTo(pointerX + dx, pointerY + dy);
  }

  /** Hands the queue to the engine. A tap shorter than a frame is held down for one. */
  deliver() {
    const pressed = new Set();
    let count = 0;
    for (const { apply, presses, releases } of this.#queue) {
      if (releases && pressed.has(releases)) break;
      pressed.add(presses);
      apply();
      count++;
    }
    this.#queue.splice(0, count);
    this.#drag();
  }
}
