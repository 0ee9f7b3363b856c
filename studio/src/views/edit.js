// The editor: each keystroke is stored, `check` runs when typing pauses, and Run does what `refresh` does.
import { indentWithTab } from "@codemirror/commands";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { Annotation, EditorState, Prec } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";
import { compiler } from "../compiler.js";
import { announce, byId, showChoices } from "../dom.js";
import { assistance } from "../editor/completion.js";
import { look, rangeOf } from "../editor/look.js";
import { listed, onPick, read, toBytes, toText } from "../files.js";
import { focusStage } from "../stage.js";

/** @import { Diagnostic } from "../../npm/types.js" */
/** @import { Studio } from "../main.js" */
/** @import { Workspace } from "../workspace.js" */

const PAUSE_MS = 400;
/** Marks a change that comes from the workspace, and so need not be written back to it. */
const fromWorkspace = Annotation.define();
const view = new EditorView({ parent: byId("edit-code") });

/** @type {Workspace} */
let workspace;
/** @type {Studio} */
let studio;
let path = "";
/** Each file keeps its own history and cursor. @type {Map<string, EditorState>} */
const states = new Map();
/** @type {{ mistakes: Diagnostic[], stale: Diagnostic[] }} */
let findings = { mistakes: [], stale: [] };
/** @type {ReturnType<typeof setTimeout>} */
let pause;
let changes = 0;

/**
 * @param {Workspace} shown
 * @param {Studio} page
 */
export function show(shown, page) {
  if (shown === workspace) return;
  workspace?.removeEventListener("change", onChange);
  [workspace, studio, path] = [shown, page, ""];
  workspace.addEventListener("change", onChange);
  states.clear();
  findings = { mistakes: [], stale: [] };
  choose(
    workspace.modules.find((module) => module !== "Stage.js" && module !== "project.js") ??
      workspace.modules[0],
  );
  check(++changes);
}

/** @param {import("../problems.js").Place} place */
export function goTo(place) {
  if (!workspace.files.has(place.file)) return;
  choose(place.file);
  const { from } = rangeOf(view.state.doc, place);
  view.dispatch({
    selection: { anchor: from },
    effects: EditorView.scrollIntoView(from, { y: "center" }),
  });
  view.focus();
}

/** @param {string} file */
const codeOf = (file) => toText(workspace.files.get(file) ?? new Uint8Array());

/** @param {string} file */
function choose(file) {
  if (path) states.set(path, view.state);
  path = file;
  view.setState(states.get(file) ?? newState(file));
  catchUp();
  markFindings();
  showChoices(byId("edit-files"), workspace.modules, file, choose);
}

/** @param {string} file */
function newState(file) {
  const doc = codeOf(file);
  const lineEnd = doc.includes("\r\n") ? "\r\n" : "\n";
  const extensions = [
    Prec.highest(
      keymap.of([
        { key: "Mod-Enter", run: () => !!run() },
        { key: "Mod-s", run: () => !!run() },
      ]),
    ),
    basicSetup,
    keymap.of([indentWithTab]),
    look,
    lintGutter(),
    assistance(() => codeOf("Stage.js")),
    EditorView.contentAttributes.of({ "aria-label": `The code of ${file}` }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.every((it) => it.annotation(fromWorkspace))) return;
      workspace.write(new Map([[file, toBytes(state.doc.sliceString(0, undefined, lineEnd))]]));
    }),
  ];
  return EditorState.create({ doc, extensions });
}

/** Takes over what `refresh` has changed, and as little else as it can, so that the cursor stays. */
function catchUp() {
  const [old, now] = [view.state.sliceDoc(), view.state.toText(codeOf(path)).toString()];
  if (old === now) return;
  let [start, end] = [0, 0];
  while (old[start] === now[start]) start++;
  while (end < Math.min(old.length, now.length) - start && old.at(-1 - end) === now.at(-1 - end))
    end++;
  const change = { from: start, to: old.length - end, insert: now.slice(start, now.length - end) };
  view.dispatch({ changes: change, annotations: fromWorkspace.of(true) });
}

function onChange() {
  // The editor may be in the middle of the update that caused this.
  queueMicrotask(catchUp);
  clearTimeout(pause);
  pause = setTimeout(check, PAUSE_MS, ++changes);
}

/** @param {number} asOf */
async function check(asOf) {
  const checked = workspace;
  const { diagnostics, stale = [] } = await compiler.ask(
    { job: "check" },
    { folder: listed(checked.files) },
  );
  if (asOf !== changes || checked.isClosed) return;
  findings = { mistakes: diagnostics, stale };
  markFindings();
  studio.setFindings(diagnostics);
}

function markFindings() {
  /** @param {Diagnostic} finding @param {"error" | "warning" | "info"} severity @param {string} [hint] */
  const marks = ({ labels = [], message }, severity, hint = "") =>
    labels
      .slice(0, 1)
      .filter(({ file }) => file === path)
      .map((label) => ({
        ...rangeOf(view.state.doc, label),
        severity,
        message: `${message}\n${hint}`.trim(),
      }));
  const all = [
    ...findings.mistakes.flatMap((it) => marks(it, it.severity, it.hint)),
    ...findings.stale.flatMap((it) => marks(it, "info", "Run mends this for you.")),
  ];
  view.dispatch(setDiagnostics(view.state, all));
}

async function run() {
  announce("Starting…");
  if (await studio.run()) focusStage();
}

byId("run").addEventListener("click", run);
byId("new-file").addEventListener("click", () => {
  const name = prompt("What is the new file called? For example: Enemy.js")
    ?.trim()
    .replace(/(\.js)?$/, ".js");
  if (!name) return;
  const isTaken = [...workspace.files.keys()].some(
    (other) => other.toLowerCase() === name.toLowerCase(),
  );
  if (isTaken) return announce(`There is a file called ${name} already`);
  if (!/^[\p{L}\p{N}_-]+\.js$/u.test(name))
    return announce("A file's name can have letters, digits, - and _");
  workspace.write(new Map([[name, new Uint8Array()]]));
  choose(name);
  view.focus();
});
onPick(byId("new-asset", HTMLInputElement), async ([picked]) => {
  const asset = `assets/${picked.path}`;
  if (workspace.files.has(asset) && !confirm(`Replace ${asset}?`)) return;
  workspace.write(new Map([[asset, (await read(picked)).bytes]]));
  announce(`Added ${asset}. To use it, name it in project.js`);
});
