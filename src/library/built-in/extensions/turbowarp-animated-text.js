// Animated Text, of Scratch Lab and TurboWarp: a sprite shows a text in place of its costume.

/** @import { Sprite } from "sb3-transpile/runtime" */

const FONTS = ["Sans Serif", "Serif", "Handwriting", "Marker", "Curly", "Pixel"];
/** In stage units, at a size of 100%. */
const FONT_SIZE = 24;
const LINE_HEIGHT = (FONT_SIZE * 8) / 7;
/** Room round the lines for flourishes, and from the top of the first line to the sprite's centre. */
const MARGIN = FONT_SIZE / 7;
const CENTER = FONT_SIZE * 0.9;
/** In seconds: for each letter that is typed, and for each other animation. */
const TIMES = { type: 1 / 15, rainbow: 2, zoom: 0.5, shake: 0.5 };

/**
 * @typedef {keyof typeof TIMES} Effect
 * @typedef {ReturnType<typeof plainStyle>} Style
 * @typedef {object} Label
 * @property {Style} style
 * @property {string} text
 * @property {{ effect: Effect, start: number, end: () => void }} [animation]
 * @property {string} [drawn] All that the drawing which the sprite wears was made from.
 */

/** @type {WeakMap<Sprite, Label>} */
const labels = new WeakMap();
/** By stage, the sprites that may be showing their text. @type {WeakMap<Sprite, Set<Sprite>>} */
const showing = new WeakMap();

/** @param {Sprite} sprite */
function plainStyle(sprite) {
  const { width } = sprite.host.options.current;
  const outline = { outlineColor: "#000000", outlineWidth: 0 };
  return {
    font: "Handwriting",
    color: "#575e75",
    width,
    alignment: "center",
    shakiness: 100,
    ...outline,
    ...TIMES,
  };
}

/** @param {Sprite} sprite */
function labelOf(sprite) {
  if (!labels.has(sprite)) labels.set(sprite, { style: plainStyle(sprite), text: "" });
  return /** @type {Label} */ (labels.get(sprite));
}

/** @param {Sprite} stage */
export function setup(stage) {
  /** @type {Set<Sprite>} */
  const sprites = new Set();
  showing.set(stage, sprites);
  stage.host.onFrame(() => {
    for (const sprite of sprites) {
      if (isShowingText(sprite)) draw(sprite);
      else sprites.delete(sprite);
    }
  });
  stage.host.onStop(() => sprites.forEach(showCostume));
  stage.host.onClone((clone, parent) => {
    const label = labels.get(parent);
    if (label) labels.set(clone, { style: { ...label.style }, text: label.text });
    if (isShowingText(clone)) sprites.add(clone);
  });
}

/**
 * Breaks between words, and within a word that is longer than a line.
 * @param {string} text
 * @param {(line: string) => boolean} fits
 */
function wrap(text, fits) {
  return text.split("\n").flatMap((paragraph) => {
    const lines = [""];
    for (const word of paragraph.match(
      /[\u2e80-\ud7ff][\p{Pe}、。，！？]*|[^\s\u2e80-\ud7ff-]*[\s-]*/gu,
    ) ?? []) {
      for (const part of fits(word.trimEnd()) ? [word] : word) {
        const line = lines[lines.length - 1];
        if (line === "" || fits((line + part).trimEnd())) lines[lines.length - 1] += part;
        else lines.push(part);
      }
    }
    return lines.map((line) => line.trimEnd());
  });
}

/**
 * The lines, each with where it starts from the sprite's centre. The width is the stage's, so a
 * larger sprite has fewer letters in a line.
 * @param {Sprite} sprite
 * @param {string} text
 * @param {string} font As CSS writes it.
 */
function layOut(sprite, text, font) {
  const { looks } = sprite.host;
  const { width, alignment } = labelOf(sprite).style;
  const room = width / (Math.abs(sprite.size * looks.stretchOf(sprite).x) / 10000 || 1);
  const share = alignment === "center" ? 0.5 : +(alignment === "right");
  return wrap(text, (line) => looks.measureText(line, font) <= room).map((line) => {
    const length = looks.measureText(line, font);
    return { line, length, left: (room - length) * share - room / 2 };
  });
}

/** @param {Style} style @param {number} size */
function fontOf({ font }, size) {
  return `${size}px ${font}, sans-serif`;
}

/** Gives the sprite a new drawing if anything that shows has changed. @param {Sprite} sprite */
function draw(sprite) {
  const { host } = sprite;
  const label = labelOf(sprite);
  const style = { ...label.style };
  const effect = label.animation?.effect;
  const seconds = label.animation ? (host.time - label.animation.start) / 1000 : 0;
  const from = JSON.stringify([
    label.text,
    style,
    effect,
    seconds,
    sprite.size,
    host.looks.stretchOf(sprite).x,
  ]);
  if (from === label.drawn && isShowingText(sprite)) return;
  label.drawn = from;

  const zoom = effect === "zoom" ? Math.min(1, seconds / style.zoom) || 0 : 1;
  const font = fontOf(style, FONT_SIZE * zoom);
  const lines = layOut(sprite, displayedText(sprite), font);
  const edge = MARGIN + Math.max(0, style.outlineWidth) / 2;
  const left = lines.reduce((least, it) => Math.min(least, it.left), Infinity) - edge;
  const right = lines.reduce((most, it) => Math.max(most, it.left + it.length), -Infinity) + edge;
  // A wobble that takes no draw from `pick random`.
  const shake = (/** @type {number} */ pace) =>
    effect === "shake" ? (Math.sin(seconds * pace) * style.shakiness) / 40 : 0;
  host.looks.wear(sprite, {
    width: right - left,
    height: lines.length * LINE_HEIGHT + 2 * edge,
    centerX: shake(173) - left,
    centerY: shake(251) + CENTER * zoom + edge,
    paint(context) {
      Object.assign(context, { font, lineJoin: "round", lineWidth: style.outlineWidth });
      Object.assign(context, { fillStyle: style.color, strokeStyle: style.outlineColor });
      for (const [index, { line, length, left: start }] of lines.entries()) {
        const [x, y] = [start - left, edge + index * LINE_HEIGHT + FONT_SIZE];
        if (effect === "rainbow") {
          const colors = (context.fillStyle = context.createLinearGradient(x, 0, x + length, 0));
          for (let stop = 0; stop <= 12; stop++) {
            colors.addColorStop(stop / 12, `hsl(${30 * stop + 360 * seconds} 100% 50%)`);
          }
        }
        if (style.outlineWidth > 0) context.strokeText(line, x, y);
        context.fillText(line, x, y);
      }
    },
  });
}

/** @param {Sprite} sprite */
export function isShowingText(sprite) {
  return labels.has(sprite) && sprite.host.looks.isWearing(sprite);
}

/** While it is being typed, the part so far. @param {Sprite} sprite */
export function displayedText(sprite) {
  const { text, animation, style } = labelOf(sprite);
  if (animation?.effect !== "type" || !(style.type > 0)) return text;
  const typed = 1 + Math.floor((sprite.host.time - animation.start) / (1000 * style.type));
  return [...text].slice(0, typed).join("");
}

/** @param {Sprite} sprite @param {string} text */
export function showText(sprite, text) {
  const label = labelOf(sprite);
  label.animation?.end();
  Object.assign(label, { text, drawn: undefined });
  showing.get(sprite.stage)?.add(sprite);
  draw(sprite);
}

/** @param {Sprite} sprite @param {string} text */
export function addLine(sprite, text) {
  const before = labelOf(sprite).text;
  showText(sprite, before === "" ? text : `${before}\n${text}`);
}

/** @param {Sprite} sprite */
export function showCostume(sprite) {
  labels.get(sprite)?.animation?.end();
  sprite.host.looks.wear(sprite, null);
}

/** @param {string} name @returns {name is Effect} */
function isEffect(name) {
  return Object.hasOwn(TIMES, name);
}

/** @param {Sprite} sprite @param {Effect} effect @param {() => void} [onEnd] */
function begin(sprite, effect, onEnd) {
  const label = labelOf(sprite);
  label.animation?.end();
  const steps = effect === "type" ? Math.max(1, [...label.text].length - 1) : 1;
  const end = () => {
    cancel();
    label.animation = undefined;
    onEnd?.();
  };
  const cancel = sprite.host.after(steps * label.style[effect], end);
  label.animation = { effect, start: sprite.host.time, end };
}

/** @param {Sprite} sprite @param {string} effect */
export function startAnimation(sprite, effect) {
  if (isEffect(effect) && isShowingText(sprite)) begin(sprite, effect);
}

/** @param {Sprite} sprite @param {string} effect */
export function* animateUntilDone(sprite, effect) {
  if (!isEffect(effect) || !isShowingText(sprite)) return;
  yield* sprite.host.suspend((resume) => begin(sprite, effect, resume));
}

/** @param {Sprite} sprite @param {string} effect @param {string} text */
export function* animateText(sprite, effect, text) {
  showText(sprite, text);
  yield* animateUntilDone(sprite, effect);
}

/** @param {Sprite} sprite */
export function isAnimating(sprite) {
  return !!labelOf(sprite).animation;
}

/** @param {Sprite} sprite @param {string} font */
export function setFont(sprite, font) {
  const { style } = labelOf(sprite);
  const others = FONTS.filter((other) => other !== style.font);
  style.font = font === "Random" ? others[Math.floor(sprite.host.random() * others.length)] : font;
}

/** A colour may also be a number, as for the pen. @param {string} color */
function cssColor(color) {
  return /^-?\d+$/.test(color) ? `#${(+color & 0xffffff).toString(16).padStart(6, "0")}` : color;
}

/** @param {Sprite} sprite @param {string} color */
export function setTextColor(sprite, color) {
  labelOf(sprite).style.color = cssColor(color);
}

/** @param {Sprite} sprite @param {string} color */
export function setOutlineColor(sprite, color) {
  labelOf(sprite).style.outlineColor = cssColor(color);
}

/** @param {Sprite} sprite @param {number} width */
export function setOutlineWidth(sprite, width) {
  labelOf(sprite).style.outlineWidth = width;
}

/** @param {Sprite} sprite @param {string} alignment */
export function alignText(sprite, alignment) {
  labelOf(sprite).style.alignment = ["center", "right"].includes(alignment) ? alignment : "left";
}

/** @param {Sprite} sprite @param {number} width */
export function setTextWidth(sprite, width) {
  labelOf(sprite).style.width = width;
}

/** @param {Sprite} sprite @param {number} width @param {string} alignment */
export function setTextBox(sprite, width, alignment) {
  setTextWidth(sprite, width);
  alignText(sprite, alignment);
}

/** @param {Sprite} sprite */
export function resetTextWidth(sprite) {
  setTextWidth(sprite, plainStyle(sprite).width);
}

/** @param {Sprite} sprite @param {number} percent */
export function setShakeIntensity(sprite, percent) {
  labelOf(sprite).style.shakiness = percent;
}

/** @param {Sprite} sprite @param {string} effect @param {number} seconds */
export function setAnimationTime(sprite, effect, seconds) {
  if (isEffect(effect)) labelOf(sprite).style[effect] = seconds;
}

/** @param {Sprite} sprite @param {string} effect */
export function resetAnimationTime(sprite, effect) {
  if (isEffect(effect)) setAnimationTime(sprite, effect, TIMES[effect]);
}

/** @param {Sprite} sprite @param {string} effect */
export function animationTime(sprite, effect) {
  return isEffect(effect) ? labelOf(sprite).style[effect] : "";
}

/** @param {Sprite} sprite @param {number} seconds */
export function setTypingDelay(sprite, seconds) {
  setAnimationTime(sprite, "type", seconds);
}

/** @param {Sprite} sprite */
export function resetTypingDelay(sprite) {
  resetAnimationTime(sprite, "type");
}

/** @param {Sprite} sprite */
export function typingDelay(sprite) {
  return labelOf(sprite).style.type;
}

/** @param {Sprite} sprite */
export function lineCount(sprite) {
  return isShowingText(sprite) ? displayedText(sprite).split("\n").length : 0;
}

/** @param {Sprite} sprite @param {string} wrapping */
export function wrappedLineCount(sprite, wrapping) {
  if (wrapping !== "with word wrap" || !isShowingText(sprite)) return lineCount(sprite);
  return layOut(sprite, displayedText(sprite), fontOf(labelOf(sprite).style, FONT_SIZE)).length;
}

/** @param {Sprite} sprite @param {string} name */
export function textAttribute(sprite, name) {
  const { font, color, width, alignment, outlineColor, outlineWidth } = labelOf(sprite).style;
  const all = {
    font,
    color,
    width,
    alignment,
    "outline color": outlineColor,
    "outline width": outlineWidth,
  };
  return new Map(Object.entries(all)).get(name) ?? "";
}

export const blocks = {
  text_setText: { run: showText, inputs: { TEXT: "string" }, fonts: ["Handwriting"] },
  text_addLine: { run: addLine, inputs: { TEXT: "string" }, fonts: ["Handwriting"] },
  text_animateText: {
    run: animateText,
    inputs: { ANIMATE: "string", TEXT: "string" },
    fonts: ["Handwriting"],
  },
  text_clearText: showCostume,
  text_startAnimate: { run: startAnimation, inputs: { ANIMATE: "string" } },
  text_animateUntilDone: { run: animateUntilDone, inputs: { ANIMATE: "string" } },
  text_setFont: { run: setFont, inputs: { FONT: "string" } },
  text_setColor: { run: setTextColor, inputs: { COLOR: "string" } },
  text_setOutlineColor: { run: setOutlineColor, inputs: { COLOR: "string" } },
  text_setOutlineWidth: { run: setOutlineWidth, inputs: { WIDTH: "number" } },
  text_setAlignment: { run: alignText, inputs: { ALIGN: "string" } },
  text_setWidth: { run: setTextBox, inputs: { WIDTH: "number", ALIGN: "string" } },
  text_setWidthValue: { run: setTextWidth, inputs: { WIDTH: "number" } },
  text_resetWidth: resetTextWidth,
  text_setShakeIntensity: { run: setShakeIntensity, inputs: { NUM: "number" } },
  text_setAnimateDuration: { run: setAnimationTime, inputs: { ANIMATE: "string", NUM: "number" } },
  text_resetAnimateDuration: { run: resetAnimationTime, inputs: { ANIMATE: "string" } },
  text_getAnimateDuration: { run: animationTime, inputs: { ANIMATE: "string" }, returns: "any" },
  text_setTypeDelay: { run: setTypingDelay, inputs: { NUM: "number" } },
  text_resetTypeDelay: resetTypingDelay,
  text_getTypeDelay: { run: typingDelay, returns: "number" },
  text_isAnimating: { run: isAnimating, returns: "boolean" },
  text_textActive: { run: isShowingText, returns: "boolean" },
  text_getDisplayedText: { run: displayedText, returns: "string" },
  text_getLines: { run: lineCount, returns: "number" },
  text_getLinesV2: {
    run: wrappedLineCount,
    inputs: { WITH_WORD_WRAP: "string" },
    returns: "number",
  },
  text_getTextAttribute: { run: textAttribute, inputs: { ATTRIBUTE: "string" }, returns: "any" },
};
