// The studio's page: which job is showing, and which project is open.
import { announce, byId } from "./dom.js";
import { dropped } from "./files.js";
import { keepFiles, keepFonts } from "./offline.js";
import { showProblems } from "./problems.js";
import { clearStage, pauseStage, play } from "./stage.js";
import * as grade from "./views/grade.js";
import * as open from "./views/open.js";
import * as ship from "./views/ship.js";

/** @import { Diagnostic } from "../npm/types.js" */
/** @import { Place } from "./problems.js" */
/** @import { Workspace } from "./workspace.js" */

/**
 * What the jobs can ask of the page.
 * @typedef {object} Studio
 * @property {(workspace: Workspace, warnings: Diagnostic[]) => Promise<void>} begin Plays a project.
 * @property {() => Promise<boolean>} run Mends the open project's code, and plays it again.
 * @property {(findings: Diagnostic[]) => void} setFindings
 * @property {(id: string) => void} close Closes this project, if it is the open one.
 */

const PROJECT_VIEWS = ["read", "edit", "ship"];
const tabs = [...document.querySelectorAll("nav button")].map(
  (tab) => /** @type {HTMLButtonElement} */ (tab),
);

/** @type {Workspace | undefined} */
let current;
let showing = "open";
/** What the build said, what `check` says of the code now, and what the last run threw. */
const noProblems = () => ({
  /** @type {Diagnostic[]} */ built: [],
  /** @type {Diagnostic[]} */ found: [],
  /** @type {Diagnostic[]} */ thrown: [],
});
let problems = noProblems();

/** The editors are most of the page's code, so they load when they are first shown. @param {string} view */
async function show(view) {
  showing = view;
  for (const tab of tabs) {
    const name = tab.dataset.view ?? "";
    tab.ariaCurrent = name === view ? "page" : null;
    tab.disabled = PROJECT_VIEWS.includes(name) && !current;
    byId(name).hidden = name !== view;
  }
  byId("project").hidden = !PROJECT_VIEWS.includes(view);
  pauseStage(!PROJECT_VIEWS.includes(view));
  const workspace = current;
  if (view === "grade") keepFonts();
  if (view === "open") await open.show();
  if (workspace && view === "read") await (await import("./views/read.js")).show(workspace);
  if (workspace && view === "edit") (await import("./views/edit.js")).show(workspace, studio);
  if (workspace && view === "ship") ship.show(workspace);
}

/** @param {Place} place */
async function goTo(place) {
  await show("edit");
  (await import("./views/edit.js")).goTo(place);
}

function listProblems() {
  showProblems(byId("problems"), [...problems.thrown, ...problems.found, ...problems.built], goTo);
}

/** @param {Workspace} workspace @param {boolean} mends */
async function start(workspace, mends) {
  const mistakes = mends ? await workspace.refresh() : [];
  if (workspace !== current) return false;
  problems.thrown = [];
  const isStuck = mistakes.some(({ severity }) => severity === "error");
  if (isStuck) problems.found = mistakes;
  listProblems();
  const hasStarted =
    !isStuck &&
    (await play(workspace.files, (problem) => {
      problems.thrown.push(problem);
      listProblems();
    }));
  if (workspace === current)
    announce(
      hasStarted
        ? `Playing ${workspace.base.name}`
        : "The project cannot start until its errors are mended",
    );
  return hasStarted;
}

/** @type {Studio} */
const studio = {
  async begin(workspace, warnings) {
    current?.close();
    current = workspace;
    problems = { ...noProblems(), built: warnings };
    clearStage();
    byId("project-name").textContent = workspace.base.name;
    // With the project's name in the address, a reload comes back to it.
    const remember = () =>
      history.replaceState(null, "", workspace.isEdited ? `#${workspace.id}` : location.pathname);
    remember();
    workspace.addEventListener("change", remember, { once: true });
    workspace.addEventListener("unsaved", () => {
      const message = "this browser would not keep your edits";
      const hint = "Download the zip under Ship before you close the tab.";
      problems.built = [{ severity: "error", code: "Io", message, hint }];
      listProblems();
    });
    const isCode = workspace.isEdited || !workspace.base.source;
    // The project's own start goes to the compiler ahead of what the views ask of it.
    await Promise.all([start(workspace, isCode), show(isCode ? "edit" : "read")]);
    keepFonts();
  },
  run: async () => !!current && start(current, true),
  setFindings(findings) {
    problems.found = findings;
    listProblems();
  },
  close(id) {
    if (current?.id !== id) return;
    current.close();
    current = undefined;
    clearStage();
    history.replaceState(null, "", location.pathname);
    show("open");
  },
};

tabs.forEach((tab) => tab.addEventListener("click", () => show(tab.dataset.view ?? "open")));

addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
// Capturing keeps the editor from pasting a dropped project as text.
addEventListener(
  "drop",
  async (event) => {
    document.body.classList.remove("dragging");
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    const picked = await dropped(event.dataTransfer);
    if (showing === "grade") return grade.take(picked, /** @type {Element} */ (event.target));
    await show("open");
    await open.take(picked);
  },
  { capture: true },
);

open.connect(studio);
open.show();
if (location.hash) open.restore(location.hash.slice(1));
keepFiles();
