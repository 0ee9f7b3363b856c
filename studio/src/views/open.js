// The first screen: dropping a project, the examples, and the projects that have been edited here.
import catchProject from "../../../examples/catch.sb3?url";
import factorsProject from "../../../examples/factors.sb3?url";
import treeProject from "../../../examples/tree.sb3?url";
import catchPicture from "../../pictures/catch.png?url";
import factorsPicture from "../../pictures/factors.png?url";
import treePicture from "../../pictures/tree.png?url";
import { announce, byId, element } from "../dom.js";
import { onPick, read } from "../files.js";
import { showProblems } from "../problems.js";
import * as storage from "../storage.js";
import { Workspace } from "../workspace.js";

/** @import { Groups } from "../../npm/compiler.js" */
/** @import { Options } from "../../npm/types.js" */
/** @import { Picked } from "../files.js" */
/** @import { Studio } from "../main.js" */

const EXAMPLES = [
  ["Catch", "A game with clones, a score and the arrow keys", catchProject, catchPicture],
  ["Tree", "A pen drawing, made by a block that calls itself", treeProject, treePicture],
  ["Factors", "It asks for a number, and works out its primes", factorsProject, factorsPicture],
];

/** @type {Studio} */
let studio;
let openings = 0;

/** @param {Studio} page */
export function connect(page) {
  studio = page;
  onPick(byId("project-file", HTMLInputElement), take);
  for (const [name, about, project, picture] of EXAMPLES) {
    const onclick = async () =>
      take([{ path: `${name}.sb3`, blob: await (await fetch(project)).blob() }]);
    const parts = [
      element("img", { src: picture, alt: "" }),
      element("strong", {}, name),
      element("span", { className: "hint" }, about),
    ];
    byId("examples").append(element("li", {}, element("button", { onclick }, ...parts)));
  }
}

export async function show() {
  const kept = await storage.list().catch(() => []);
  byId("kept").hidden = kept.length === 0;
  byId("kept-list").replaceChildren(...kept.map(row));
}

/** @param {storage.About} about */
function row({ id, name, editedAt }) {
  const forget = async () => {
    if (!confirm(`Delete your edits to "${name}"? This cannot be undone.`)) return;
    studio.close(id);
    await storage.forget(id);
    await show();
  };
  const when = new Date(editedAt).toLocaleString(undefined, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  return element(
    "li",
    {},
    element("strong", {}, name),
    element("span", { className: "hint" }, `Edited ${when}`),
    element(
      "button",
      { className: "button", ariaLabel: `Carry on with ${name}`, onclick: () => restore(id) },
      "Carry on",
    ),
    element(
      "button",
      { className: "button", ariaLabel: `Delete ${name}`, onclick: forget },
      "Delete",
    ),
  );
}

/** @param {string} id */
export async function restore(id) {
  studio.close(id);
  const workspace = await Workspace.restore(id);
  if (workspace) await studio.begin(workspace, []);
}

/** Opens one saved file, or the files of one folder. @param {Picked[]} picked */
export async function take(picked) {
  const tops = new Set(picked.map(({ path }) => path.split("/")[0]));
  const [top] = tops;
  if (tops.size !== 1) {
    const hint = "To test many projects, go to Grade.";
    return refuse([
      { severity: "error", code: "Usage", message: "drop one project at a time", hint },
    ]);
  }
  announce(`Opening ${top}…`);
  const files = await Promise.all(picked.map(read));
  if (picked[0].path === top) return open(top.replace(/\.\w+$/, ""), { saved: files });
  await open(top, {
    folder: files.map(({ path, bytes }) => ({ path: path.slice(top.length + 1), bytes })),
  });
}

/**
 * @param {string} name
 * @param {Groups} source
 * @param {Options} [options]
 */
async function open(name, source, options) {
  const turn = ++openings;
  const { workspace, diagnostics } = await Workspace.open(name, source, options);
  if (turn !== openings) return workspace?.close();
  refuse(workspace ? [] : diagnostics);
  if (workspace) return studio.begin(workspace, diagnostics);
  announce(`${name} did not open`);
  const anyway = byId("open-anyway");
  anyway.hidden = !diagnostics.some(({ code }) => code === "UnsupportedBlock");
  anyway.onclick = () => open(name, source, { allowUnsupported: true });
}

/** @param {import("../../npm/types.js").Diagnostic[]} diagnostics */
function refuse(diagnostics) {
  showProblems(byId("open-problems"), diagnostics);
  byId("open-anyway").hidden = true;
}
