// Downloads the open project as one HTML file or as a zip, with the settings of the form.
import { hasErrors } from "../../npm/compiler.js";
import { compiler } from "../compiler.js";
import { announce, byId, download } from "../dom.js";
import { areSame, byPath, listed } from "../files.js";
import { showProblems } from "../problems.js";

/** @import { Diagnostic, File, Options } from "../../npm/types.js" */
/** @import { Workspace } from "../workspace.js" */

const form = byId("ship-form", HTMLFormElement);
/** @type {Workspace} */
let workspace;

/** @param {Workspace} shown */
export function show(shown) {
  if (shown === workspace) return;
  workspace = shown;
  form.reset();
  /** @type {HTMLInputElement} */ (form.elements.namedItem("title")).value = shown.base.name;
  byId("ship-switches").hidden = !shown.base.source;
  byId("ship-fixed").hidden = !!shown.base.source;
  showProblems(byId("ship-problems"), []);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const isPage = /** @type {HTMLButtonElement} */ (event.submitter).value === "page";
  const name = `${workspace.base.name}.${isPage ? "html" : "zip"}`;
  announce(`Making ${name}…`);
  const { bytes, diagnostics } = await make(workspace, chosenOptions(), isPage);
  showProblems(byId("ship-problems"), diagnostics);
  announce(
    bytes ? `Made ${name} (${Math.ceil(bytes.length / 1000)} KB)` : `${name} could not be made`,
  );
  if (bytes) download(name, bytes, isPage ? "text/html" : "application/zip");
});

/** @returns {Options} */
function chosenOptions() {
  const fields = new FormData(form);
  const text = (/** @type {string} */ name) => String(fields.get(name) ?? "").trim() || undefined;
  const number = (/** @type {string} */ name) => (text(name) ? Number(text(name)) : undefined);
  const choice = (/** @type {string} */ name) => (text(name) ? text(name) === "true" : undefined);
  const numbers = ["frameRate", "width", "height", "cloneLimit"].map((name) => [
    name,
    number(name),
  ]);
  return {
    title: text("title"),
    autoplay: fields.has("autoplay"),
    pwa: fields.has("pwa"),
    storageKey: text("storageKey"),
    touchKeys: fields.has("noTouchKeys") ? [] : text("touchKeys")?.split(","),
    settings: {
      ...Object.fromEntries(numbers),
      turbo: choice("turbo"),
      fencing: choice("fencing"),
    },
  };
}

/**
 * @param {Workspace} workspace
 * @param {Options} options
 * @param {boolean} isPage
 * @returns {Promise<{ bytes?: Uint8Array, diagnostics: Diagnostic[] }>}
 */
async function make(workspace, { pwa, ...options }, isPage) {
  const isCode = workspace.isEdited || !workspace.base.source;
  // Code with mistakes can still be zipped, since that is how its author takes it elsewhere.
  if (isCode) await workspace.refresh();
  const { folder, diagnostics } = await withOptions(workspace, options);
  if (hasErrors({ diagnostics })) return { diagnostics };
  const request = isPage
    ? { job: "build", options: {}, singleFile: true }
    : { job: "zip", edited: workspace.edited, pwa };
  const answer = await compiler.ask(request, { folder });
  return { bytes: answer.files[0]?.bytes, diagnostics: [...diagnostics, ...answer.diagnostics] };
}

/**
 * The folder, with each file that the options change taken from a new build, unless it was edited.
 * @param {Workspace} workspace
 * @param {Options} options
 * @returns {Promise<{ folder: File[], diagnostics: Diagnostic[] }>}
 */
async function withOptions({ base, files, edited }, options) {
  if (!base.source) return { folder: listed(files), diagnostics: [] };
  /** @param {Options} added */
  const build = (added) =>
    compiler.ask({ job: "build", options: { ...base.options, ...added } }, base.source);
  const [plain, chosen] = await Promise.all([build({}), build(options)]);
  const [before, after] = [byPath(plain.files), byPath(chosen.files)];
  const folder = new Map(files);
  const diagnostics = chosen.diagnostics.filter(({ severity }) => severity === "error");
  for (const [path, bytes] of after) {
    if (areSame(bytes, before.get(path))) continue;
    if (edited.includes(path)) {
      const message = `${path} has been edited, so the settings that go into it were left out`;
      diagnostics.push({
        severity: "warning",
        code: "EditedFileKept",
        message,
        hint: `Set them in ${path} itself.`,
      });
    } else {
      folder.set(path, bytes);
    }
  }
  return { folder: listed(folder), diagnostics };
}
