// One actor's pen.
import { clamp, wrap } from "../values.js";
import { channels, fromHsv, toHsv } from "./color.js";

export class Pen {
  isDown = false;
  size = 1;
  /** What it draws with. The four parameters below, each from 0 to 100, decide these two. */
  rgb = 0x0000ff;
  alpha = 1;
  color = 66.66;
  saturation = 100;
  brightness = 100;
  transparency = 0;
  /** Scratch 2's lightness, from 0 to 200 and back. */
  shade = 50;

  /** @param {number} argb */
  setColor(argb) {
    this.#takeRgb((argb >> 16) & 255, (argb >> 8) & 255, argb & 255);
    this.transparency = 100 * (1 - (argb >>> 24 || 255) / 255);
    this.shade = this.brightness / 2;
    this.#mix();
  }

  /** @param {unknown} name */
  parameter(name) {
    if (name === "color") return this.color;
    if (name === "saturation") return this.saturation;
    return name === "brightness" ? this.brightness : this.transparency;
  }

  /**
   * @param {unknown} name
   * @param {number} amount
   */
  setParameter(name, amount) {
    if (name === "color") this.color = wrap(amount, 0, 101);
    else if (name === "saturation") this.saturation = clamp(amount, 0, 100);
    else if (name === "brightness") this.brightness = clamp(amount, 0, 100);
    else if (name === "transparency") this.transparency = clamp(amount, 0, 100);
    this.#mix();
  }

  /** Scratch 2 blends the pure hue towards black or white. @param {number} shade */
  setShade(shade) {
    this.shade = shade;
    const level = shade > 100 ? 200 - shade : shade;
    const whiteness = (level - 50) / 60;
    const [red, green, blue] = channels(fromHsv((this.color * 360) / 100, 1, 1)).map((pure) =>
      level < 50 ? ((10 + level) / 60) * pure : (1 - whiteness) * pure + whiteness * 255,
    );
    this.#takeRgb(red, green, blue);
    this.#mix();
  }

  /**
   * @param {number} red From 0 to 255.
   * @param {number} green
   * @param {number} blue
   */
  #takeRgb(red, green, blue) {
    const { hue, saturation, value } = toHsv(red / 255, green / 255, blue / 255);
    this.color = (hue / 360) * 100;
    this.saturation = saturation * 100;
    this.brightness = value * 100;
  }

  #mix() {
    this.rgb = fromHsv((this.color * 360) / 100, this.saturation / 100, this.brightness / 100);
    this.alpha = 1 - this.transparency / 100;
  }
}
