// The keyboard, the mouse and touch. What they do waits in a queue for the next frame.

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { View } from "./ui/view.js" */

/** How far, in stage units, or how long, in ms, a press goes on before it is a drag. */
const DRAG_DISTANCE = 3;
const DRAG_DELAY = 400;
/** In ms. A key of the pad that is held this long repeats, as a keyboard's does. */
const REPEAT_DELAY = 250;
const POINTER = "pointer";
const POINTER_EVENTS = /** @type {const} */ ([
  "pointerdown",
  "pointermove",
  "pointerup",
  "pointercancel",
]);
/** The bit that each of the primary, middle and secondary buttons has in an event's `buttons`. */
const BUTTON_BITS = [1, 4, 2];

/**
 * The project's name for a key, if it knows it.
 * @param {string} key As a KeyboardEvent has it.
 * @param {string[]} names
 */
function keyName(key, names) {
  if (key === " ") return "space";
  if (key.startsWith("Arrow")) return `${key.slice(5).toLowerCase()} arrow`;
  return key.length === 1 ? key : names.find((name) => name.replace(" ", "") === key.toLowerCase());
}

export class Devices {
  #isListening = false;
  /** @type {{ apply: () => void, presses?: string, releases?: string }[]} */
  #queue = [];
  /** By place on the keyboard, since Shift may rename a key that is held. */
  #held = /** @type {Map<string, string>} */ (new Map());
  /** When each key of the pad went down, by the project's clock. @type {Map<string, number>} */
  #padKeys = new Map();
  /** The finger or mouse that is down. @type {number | undefined} */
  #pointerId;
  /** The mouse's buttons that were held at its last event, as that gave them. */
  #buttons = 0;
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
    for (const type of POINTER_EVENTS) {
      addEventListener(type, (event) => this.#point(event), { signal });
    }
    // The menu would take the release of the right button, or of a long press.
    canvas.addEventListener("contextmenu", (event) => this.#isListening && event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
  }

  /** While it is false, only releases count. */
  get isListening() {
    return this.#isListening;
  }

  set isListening(isListening) {
    this.#isListening = isListening;
    if (isListening && this.#view.lastPointing) this.#queuePointer(this.#view.lastPointing);
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const { key, code, target, ctrlKey, altKey, metaKey } = event;
    const { input, isTurboWarp } = this.#engine;
    const name = keyName(key, input.keyNames);
    // Ctrl with Alt is how Windows reports AltGr. In TurboWarp, Ctrl is a key like any other.
    if (!name || !this.#isListening || metaKey || (ctrlKey && !altKey && !isTurboWarp)) return;
    const isButtonKey = target instanceof HTMLButtonElement && (key === " " || key === "Enter");
    if (isButtonKey || /** @type {Element} */ (target).matches("input, .rows")) return;
    if (!altKey && !ctrlKey) event.preventDefault();
    this.#press(code || key, name);
  }

  /**
   * For the touch pad and gamepads.
   * @param {string} name
   * @param {boolean} isDown
   */
  setPadKey(name, isDown) {
    if (isDown) this.#padKeys.set(name, this.#engine.clock.now);
    else this.#padKeys.delete(name);
    if (!isDown) this.#keyUp(`pad ${name}`);
    else if (this.#isListening) this.#press(`pad ${name}`, name);
  }

  /**
   * @param {string} place
   * @param {string} name
   */
  #press(place, name) {
    if (this.#held.get(place) !== name) this.#keyUp(place);
    this.#held.set(place, name);
    this.#queue.push({ apply: () => this.#engine.input.setKey(name, true), presses: place });
  }

  /** @param {string} place */
  #keyUp(place) {
    const name = this.#held.get(place);
    if (!name) return;
    this.#held.delete(place);
    if ([...this.#held.values()].includes(name)) return;
    this.#queue.push({ apply: () => this.#engine.input.setKey(name, false), releases: place });
  }

  /** The wheel starts the scripts of the up and down arrows. @param {WheelEvent} event */
  #wheel(event) {
    if (!this.#isListening || !this.#view.hasFocus || event.deltaY === 0 || event.ctrlKey) return;
    const started = this.#engine.events.fire(event.deltaY < 0 ? "key UP ARROW" : "key DOWN ARROW");
    if (started > 0) event.preventDefault();
  }

  /** As in Scratch, the press of any button is a press, and the release of any a release. @param {PointerEvent} event */
  #point(event) {
    const { type, pointerId, pointerType, button, buttons } = event;
    // A button that changes while another is held comes as a move.
    const changed = pointerType === "mouse" && button >= 0 ? buttons ^ this.#buttons : 0;
    if (pointerType === "mouse") this.#buttons = buttons;
    if ((this.#pointerId ?? pointerId) !== pointerId) return;
    const held = this.#engine.input.buttons;
    held.clear();

    BUTTON_BITS.forEach((bit, number) => buttons & bit && held.add(number));

    if (type === "pointerdown" || changed & buttons) {
      if (!this.#isListening || event.composedPath()[0] !== this.#view.canvas) return;
      this.#pointerId = pointerId;
      this.#queuePointer(event, true);
    } else if (this.#pointerId !== undefined && (type !== "pointermove" || changed)) {
      this.#pointerId = undefined;
      this.#queuePointer(event, false);
    } else if (this.#isListening) this.#queuePointer(event);
  }

  /**
   * @param {PointerEvent} event
   * @param {boolean} [isDown] Nothing for a move.
   */
  #queuePointer({ type, button, clientX, clientY }, isDown) {
    const { input, settings } = this.#engine;
    const box = this.#view.canvas.getBoundingClientRect();
    const x = ((clientX - box.left) / box.width - 0.5) * settings.width;
    const y = (0.5 - (clientY - box.top) / box.height) * settings.height;
    const hasPlace = type !== "pointercancel" && Number.isFinite(x + y);
    this.#queue.push({
      apply: () => {
        const place = hasPlace ? { x, y } : { x: input.pointerX, y: input.pointerY };
        this.#move(place.x, place.y, isDown, button === 0);
      },
      presses: isDown ? POINTER : undefined,
      releases: isDown === false ? POINTER : undefined,
    });
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {boolean | undefined} isDown
   * @param {boolean} canDrag Only the primary button or a finger does.
   */
  #move(x, y, isDown, canDrag) {
    const { input, actors, core, clock } = this.#engine;
    input.setPointer(x, y, isDown, this.#grip?.actor.isDragged);
    if (isDown && canDrag && !this.#grip) {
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
    for (const [name, since] of this.#padKeys) {
      if (this.#engine.clock.now - since >= REPEAT_DELAY) this.#press(`pad ${name}`, name);
    }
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
