// Each sprite's blocks beside the JavaScript that was made of them. Pointing at either marks the other.
import { EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { standardKeymap } from "@codemirror/commands";
import { drawScript } from "../blocks.js";
import { compiler } from "../compiler.js";
import { byId, element, showChoices } from "../dom.js";
import { look, rangeOf } from "../editor/look.js";
import { toText } from "../files.js";

/** @import { Drawn } from "../blocks.js" */
/** @import { ModuleMap, Workspace } from "../workspace.js" */

const INVITATION =
  "Point at a block or at a line to find its partner. Words with a dotted line explain themselves.";
/** Drawing gives way to the page after this long. */
const SLICE_MS = 12;

const blocksPane = byId("read-blocks");
const view = new EditorView({ parent: byId("read-code") });

/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const markLines = StateEffect.define();
const markedLines = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, state }) {
    const lines = effects.find((effect) => effect.is(markLines))?.value;
    const marked = Decoration.line({ class: "marked" });
    return lines
      ? Decoration.set(
          lines.map((/** @type {number} */ line) => marked.range(state.doc.line(line).from)),
        )
      : marks;
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** @type {Workspace} */
let workspace;
/** By the path of their module. @type {Promise<Map<string, Drawn[][]>>} */
let scripts;
/** @type {ModuleMap} */
let map;
/** @type {{ from: number, to: number, text: string }[]} */
let notes = [];
/** @type {Map<string, SVGElement>} */
const drawings = new Map();
/** @type {string | undefined} */
let markedBlock;

/** @param {Workspace} shown */
export async function show(shown) {
  if (shown === workspace) return setNote();
  workspace = shown;
  const { source, map: modules = {} } = shown.base;
  const paths = Object.keys(modules);
  const drawn = source ? compiler.ask({ job: "draw" }, source) : Promise.resolve({ sprites: [] });
  // Both are in the project's order, which tells a sprite called "Stage" from the stage.
  scripts = drawn.then(
    ({ sprites = [] }) => new Map(paths.map((path, at) => [path, sprites[at]?.scripts ?? []])),
  );
  await choose(
    paths.slice(1).find((path) => modules[path].lines.some(Boolean)) ??
      paths[0] ??
      shown.modules[0],
  );
}

/** @param {string} path */
async function choose(path) {
  const modules = workspace.base.map;
  const own = (map = modules?.[path] ?? { lines: [], notes: [] });
  showChoices(
    byId("read-sprites"),
    modules ? Object.keys(modules) : workspace.modules,
    path,
    choose,
  );
  showCode(path);
  markedBlock = undefined;
  drawings.clear();
  setNote();
  const all = (await scripts).get(path) ?? [];
  if (map !== own) return;
  const why = modules
    ? "This one has no scripts."
    : "This project was opened as code, so it has no blocks.";
  blocksPane.replaceChildren(...(all.length > 0 ? [] : [element("p", { className: "hint" }, why)]));
  blocksPane.scrollTo(0, 0);
  await draw(inOrderOfCode(all), () => map === own);
}

/** @param {string} path */
function showCode(path) {
  const doc = EditorState.create({
    doc: toText(workspace.original.get(path) ?? new Uint8Array()),
  }).doc;
  notes = map.notes.map((note) => ({ ...rangeOf(doc, note), text: note.text }));
  const explained = Decoration.mark({ class: "explained" });
  /** @param {MouseEvent} event */
  const mousemove = ({ clientX: x, clientY: y }) => pointAtCode(view.posAtCoords({ x, y }, false));
  const extensions = [
    look,
    lineNumbers(),
    markedLines,
    keymap.of(standardKeymap),
    EditorView.lineWrapping,
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({
      "aria-label": `The code of ${path}, as it was built`,
      inputmode: "none",
    }),
    EditorView.decorations.of(
      Decoration.set(
        notes.map(({ from, to }) => explained.range(from, to)),
        true,
      ),
    ),
    EditorView.domEventHandlers({ mousemove }),
    // The cursor points too, for those who use the keyboard or a finger.
    EditorView.updateListener.of(({ selectionSet, state }) => {
      if (selectionSet) queueMicrotask(() => pointAtCode(state.selection.main.head));
    }),
  ];
  view.setState(EditorState.create({ doc, extensions }));
}

/** @param {Drawn[][]} all */
function inOrderOfCode(all) {
  const firstLines = new Map(
    map.lines.map((id, line) => /** @type {const} */ ([id, line])).reverse(),
  );
  const lineOf = (/** @type {Drawn[]} */ [hat]) => firstLines.get(hat.id) ?? map.lines.length;
  return all.toSorted((a, b) => lineOf(a) - lineOf(b));
}

/**
 * @param {Drawn[][]} all
 * @param {() => boolean} isWanted
 */
async function draw(all, isWanted) {
  let due = performance.now() + SLICE_MS;
  for (const [index, script] of all.entries()) {
    if (!isWanted()) return;
    const svg = blocksPane.appendChild(drawScript(script, index === 0));
    for (const group of svg.querySelectorAll("g"))
      if (group.dataset.block) drawings.set(group.dataset.block, group);
    if (performance.now() < due) continue;
    await new Promise((resolve) => setTimeout(resolve));
    due = performance.now() + SLICE_MS;
  }
}

/** @param {string} [text] */
function setNote(text) {
  const idle = workspace.isEdited
    ? "This is the code as it was built. Your changes are under Edit."
    : INVITATION;
  const note = byId("read-note");
  if (note.textContent !== (text ?? idle)) note.textContent = text ?? idle;
}

/**
 * Marks a block and its lines, and gives the first of those.
 * @param {string | undefined} id
 */
function mark(id) {
  const lines = map.lines.flatMap((own, index) => (id && own === id ? [index + 1] : []));
  drawings.get(markedBlock ?? "")?.classList.remove("marked");
  drawings.get(id ?? "")?.classList.add("marked");
  markedBlock = id;
  view.dispatch({ effects: markLines.of(lines) });
  return lines[0];
}

/** @param {number} position */
function pointAtCode(position) {
  setNote(notes.find(({ from, to }) => from <= position && position <= to)?.text);
  const id = map.lines[view.state.doc.lineAt(position).number - 1] ?? undefined;
  if (id === markedBlock) return;
  mark(id);
  const box = drawings.get(id ?? "")?.getBoundingClientRect();
  const pane = blocksPane.getBoundingClientRect();
  const isHidden = box && (box.top < pane.top || box.top > pane.bottom - 40);
  if (isHidden) blocksPane.scrollBy(0, box.top - pane.top - pane.height / 3);
}

blocksPane.addEventListener("pointerover", ({ target }) => {
  // A reporter has no line of its own, so it stands for the block that it is in.
  let group = /** @type {Element | null | undefined} */ (target)?.closest("g[data-block]");
  const idOf = () => group?.getAttribute("data-block") ?? undefined;
  while (group && !map.lines.includes(idOf() ?? ""))
    group = group.parentElement?.closest("g[data-block]");
  if (idOf() === markedBlock) return;
  const line = mark(idOf());
  if (line)
    view.dispatch({
      effects: EditorView.scrollIntoView(view.state.doc.line(line).from, { yMargin: 80 }),
    });
});
