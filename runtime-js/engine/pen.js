// One actor's pen. Scratch keeps its colour as hue, saturation and brightness, and converts at each
// block. Here a conversion waits until its result is needed, since most are overwritten first.
import { clamp, wrap } from "../values.js";
import { FRACTION } from "./fields.js";

const NONE = -1;

/**
 * For each sixth of the colour wheel, how far the strongest and the weakest channel are shifted in
 * 0xRRGGBB. A seventh entry serves a hue that rounds up to a whole turn.
 */
const STRONGEST = new Uint8Array([16, 8, 8, 0, 0, 16, 16]);
const WEAKEST = new Uint8Array([0, 0, 16, 16, 8, 8, 0]);

export class Pen {
  isDown = false;
  size = FRACTION;
  /** From 0 to 1. */
  alpha = FRACTION;
  /** These four go from 0 to 100. */
  #color = 66.66;
  #saturation = FRACTION;
  #brightness = FRACTION;
  #transparency = FRACTION;
  #shade = FRACTION;
  /** A colour that has been set, and that the hue, saturation, brightness and shade do not show yet. */
  #unsplit = NONE;
  /** What they mix to, or NONE if they have changed since. */
  #mixed = 0x0000ff;

  constructor() {
    this.size = 1;
    this.#saturation = this.#brightness = 100;
    this.#shade = 50;
    this.#setTransparency(0);
  }

  /** The colour that it draws with, as 0xRRGGBB. */
  get rgb() {
    return this.#mixed === NONE ? this.#mix() : this.#mixed;
  }

  /** Scratch 2's lightness, from 0 to 200 and back. */
  get shade() {
    this.#split();
    return this.#shade;
  }

  /** @param {Pen} other */
  copy(other) {
    this.isDown = other.isDown;
    this.size = other.size;
    this.alpha = other.alpha;
    this.#color = other.#color;
    this.#saturation = other.#saturation;
    this.#brightness = other.#brightness;
    this.#transparency = other.#transparency;
    this.#shade = other.#shade;
    this.#unsplit = other.#unsplit;
    this.#mixed = other.#mixed;
  }

  /** @param {number} argb */
  setColor(argb) {
    this.#unsplit = argb & 0xffffff;
    this.#mixed = NONE;
    const opacity = argb >>> 24;
    this.#setTransparency(opacity === 0 ? 0 : 100 * (1 - opacity / 255));
  }

  /** @param {unknown} name */
  parameter(name) {
    this.#split();
    if (name === "color") return this.#color;
    if (name === "saturation") return this.#saturation;
    return name === "brightness" ? this.#brightness : this.#transparency;
  }

  /**
   * @param {unknown} name
   * @param {number} amount
   */
  setParameter(name, amount) {
    if (name === "transparency") return this.#setTransparency(clamp(amount, 0, 100));
    this.#split();
    this.#mixed = NONE;
    if (name === "color") this.#color = wrap(amount, 0, 101);
    else if (name === "saturation") this.#saturation = clamp(amount, 0, 100);
    else if (name === "brightness") this.#brightness = clamp(amount, 0, 100);
  }

  /** Scratch 2 blends the pure hue towards black or white. @param {number} shade */
  setShade(shade) {
    this.#split();
    this.#shade = shade;
    this.#saturation = this.#brightness = 100;
    const pure = this.#mix();
    const level = shade > 100 ? 200 - shade : shade;
    const red = shaded(pure >> 16, level);
    this.#takeRgb(red, shaded((pure >> 8) & 255, level), shaded(pure & 255, level));
    this.#mixed = NONE;
  }

  /** @param {number} transparency */
  #setTransparency(transparency) {
    this.#transparency = transparency;
    this.alpha = 1 - transparency / 100;
  }

  #split() {
    if (this.#unsplit !== NONE) this.#takeUnsplit();
  }

  #takeUnsplit() {
    const rgb = this.#unsplit;
    this.#unsplit = NONE;
    this.#takeRgb(rgb >> 16, (rgb >> 8) & 255, rgb & 255);
    this.#shade = this.#brightness / 2;
  }

  /**
   * @param {number} red From 0 to 255.
   * @param {number} green
   * @param {number} blue
   */
  #takeRgb(red, green, blue) {
    const least = Math.min(red, green, blue);
    const low = least / 255;
    const high = Math.max(red, green, blue) / 255;
    this.#brightness = high * 100;
    if (low === high) {
      this.#color = this.#saturation = 0;
      return;
    }
    // The hue lies round the colour opposite the weakest channel: cyan, magenta or yellow.
    const opposite = red === least ? 3 : green === least ? 5 : 1;
    const before = red === least ? green : green === least ? blue : red;
    const after = red === least ? blue : green === least ? red : green;
    const hue = (opposite - (before / 255 - after / 255) / (high - low)) * 60;
    this.#color = hue === 360 ? 0 : (hue / 360) * 100;
    this.#saturation = ((high - low) / high) * 100;
  }

  /** The roundings are Scratch's, so a colour may come back a step darker than it was set. */
  #mix() {
    this.#split();
    const hue = (this.#color * 360) / 100;
    const saturation = this.#saturation / 100;
    const value = this.#brightness / 100;
    const sixths = (hue >= 0 && hue < 360 ? hue : withinTurn(hue)) / 60;
    const sector = sixths | 0;
    const past = sixths - sector;
    const high = (value * 255) | 0;
    const low = (value * (1 - saturation) * 255) | 0;
    // The third channel rises through the even sectors and falls through the odd ones.
    const middle = (value * (1 - saturation * (sector & 1 ? past : 1 - past)) * 255) | 0;
    const strongest = STRONGEST[sector];
    const weakest = WEAKEST[sector];
    this.#mixed = (high << strongest) | (middle << (24 - strongest - weakest)) | (low << weakest);
    return this.#mixed;
  }
}

/** @param {number} degrees */
function withinTurn(degrees) {
  const rest = degrees % 360;
  return rest < 0 ? rest + 360 : rest;
}

/**
 * @param {number} pure A channel, from 0 to 255.
 * @param {number} level From 0 to 100, where 50 leaves it as it is.
 */
function shaded(pure, level) {
  if (level < 50) return ((10 + level) / 60) * pure;
  const whiteness = (level - 50) / 60;
  return (1 - whiteness) * pure + whiteness * 255;
}
