// Draws the scripts that src/web/drawing.rs describes. They are given to scratchblocks as its own
// objects and not as text, so no name in a project can be read as its notation.
import scratchblocks from "scratchblocks/browser.es.js";

const { Block, Comment, Document, Icon, Input, Label, Script } = scratchblocks;

/**
 * @typedef {{ id: string, opcode: string, shape: string, parts: Part[], comment: string | null }} Drawn
 * @typedef {{ label?: string, text?: string, menu?: string, color?: string, block?: Drawn, stack?: Drawn[] }} Part
 */

const SCALE = 0.62;
const LONGEST_TEXT = 40;
/** From the first word of an opcode to scratchblocks' name for its colour. @type {Record<string, string>} */
const CATEGORIES = {
  motion: "motion",
  looks: "looks",
  sound: "sound",
  event: "events",
  control: "control",
  sensing: "sensing",
  operator: "operators",
  data: "variables",
  procedures: "custom",
  argument: "custom-arg",
  pen: "pen",
  music: "music",
  text2speech: "tts",
  translate: "translate",
  videoSensing: "video",
  makeymakey: "makeymakey",
};
/** @type {Record<string, string>} */
const MENU_WORDS = {
  _mouse_: "mouse-pointer",
  _edge_: "edge",
  _random_: "random position",
  _myself_: "myself",
  _stage_: "Stage",
};
/** The editor shows these words as pictures. @type {Record<string, [string, string]>} */
const ICONS = {
  event_whenflagclicked: [" flag", "greenFlag"],
  motion_turnright: [" right", "turnRight"],
  motion_turnleft: [" left", "turnLeft"],
};

/** @param {string} text */
const shortened = (text) => (text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT)}…` : text);

/** @param {string} opcode */
function categoryOf(opcode) {
  const [word] = opcode.split("_");
  if (word === "data" && opcode.includes("list")) return "list";
  return Object.hasOwn(CATEGORIES, word) ? CATEGORIES[word] : "extension";
}

/**
 * @param {Part} part
 * @param {string} opcode
 */
function children({ label, text, menu, color, block, stack }, opcode) {
  if (label !== undefined) {
    const [word, icon] = Object.hasOwn(ICONS, opcode) ? ICONS[opcode] : [];
    const [before, after] = word ? label.split(word) : [label];
    if (after === undefined) return [new Label(shortened(label))];
    return [new Label(before), new Icon(icon), ...(after ? [new Label(after.trim())] : [])];
  }
  if (text !== undefined) return [new Input("string", shortened(text))];
  if (menu !== undefined)
    return [
      new Input("dropdown", Object.hasOwn(MENU_WORDS, menu) ? MENU_WORDS[menu] : shortened(menu)),
    ];
  if (color !== undefined)
    return [new Input(/^#[\da-f]{6}$/i.test(color) ? "color" : "string", color)];
  return [block ? toBlock(block) : stack ? new Script(stack.map(toBlock)) : new Input("boolean")];
}

/**
 * @param {Drawn} drawn
 * @returns {object}
 */
function toBlock({ id, opcode, shape, parts, comment }) {
  const category = categoryOf(opcode);
  let inside = parts.flatMap((part) => children(part, opcode));
  if (shape === "definition")
    inside = [new Label("define"), new Block({ shape: "outline", category }, inside)];
  if (/^control_(forever|repeat|while|for_each)/.test(opcode)) inside.push(new Icon("loopArrow"));
  const isCap =
    /^control_(forever|delete_this_clone)$/.test(opcode) ||
    (opcode === "control_stop" && !parts[0].label?.includes("other"));
  const hasStack = parts.some((part) => part.stack);
  const outline =
    shape === "definition"
      ? "define-hat"
      : hasStack
        ? `c-block${isCap ? " cap" : ""}`
        : isCap
          ? "cap"
          : shape;
  const note = comment ? new Comment(shortened(comment), true) : undefined;
  return Object.assign(new Block({ shape: outline, category }, inside, note), { id });
}

/** Makes each block's drawing carry its id. @param {any} view One of scratchblocks' views. */
function tag(view) {
  [...(view.scripts ?? []), ...(view.blocks ?? []), ...(view.children ?? [])].forEach(tag);
  if (!view.id) return;
  const draw = view.draw.bind(view);
  view.draw = (/** @type {unknown[]} */ ...parts) => {
    const group = draw(...parts);
    group.dataset.block = view.id;
    return group;
  };
}

/**
 * @param {Drawn[]} script
 * @param {boolean} withIcons One drawing in the page has to define the icons for all.
 * @returns {SVGSVGElement}
 */
export function drawScript(script, withIcons) {
  const view = scratchblocks.newView(new Document([new Script(script.map(toBlock))]), {
    style: "scratch3",
    scale: SCALE,
  });
  tag(view);
  const svg = view.render();
  svg.classList.add("scratchblocks-style-scratch3");
  if (!withIcons) view.defs.remove();
  return svg;
}
