// Takes a class and a test, shows how far the grading is, and then the report.
import exampleTest from "../../../examples/grading/catch.test.js?raw";
import { byId, download, element } from "../dom.js";
import { onPick, toText } from "../files.js";
import { gradeClass, sortOut } from "../grading/class.js";
import { showProblems } from "../problems.js";

/** @import { Picked } from "../files.js" */
/** @import { Diagnostic } from "../../npm/types.js" */
/** @import { Submission } from "../grading/class.js" */

const start = byId("grade-start", HTMLButtonElement);
const progress = byId("grade-progress", HTMLProgressElement);

/** @type {Submission[]} */
let submissions = [];
/** @type {Picked[]} */
let tests = [];
/** @type {AbortController | undefined} */
let running;

/** @param {Diagnostic[]} diagnostics */
const report = (diagnostics) => showProblems(byId("grade-problems"), diagnostics);
/** @param {Picked} file */
const isTest = ({ path }) => /\.(m?js|json)$/i.test(path);

/**
 * Takes a drop. Beside the two boxes, the files' names say what they are.
 * @param {Picked[]} picked
 * @param {Element} target
 */
export function take(picked, target) {
  const box = target.closest?.("[data-takes]")?.getAttribute("data-takes");
  return (box ? box === "test" : picked.every(isTest)) ? takeTests(picked) : takeClass(picked);
}

/** @param {Picked[]} picked */
async function takeClass(picked) {
  const sorted = await sortOut(picked);
  submissions = sorted.submissions;
  report(sorted.diagnostics);
  byId("class-chosen").textContent =
    submissions.length === 1 ? "1 project" : `${submissions.length} projects`;
  showState();
}

/** @param {Picked[]} picked */
function takeTests(picked) {
  tests = picked.filter(isTest);
  byId("test-chosen").textContent =
    tests.map(({ path }) => path).join(", ") || "A test's name ends in .js or .json";
  showState();
}

function showState() {
  start.disabled = !!running || submissions.length === 0 || tests.length === 0;
  progress.hidden = byId("grade-stop").hidden = !running;
}

/** @param {{ page: Uint8Array, csv: Uint8Array }} [results] */
function showResults(results) {
  byId("save-report").hidden = byId("save-csv").hidden = !results;
  byId("report").replaceChildren();
  if (!results) return;
  const { page, csv } = results;
  byId("save-report").onclick = () => download("report.html", page, "text/html");
  byId("save-csv").onclick = () => download("grades.csv", csv, "text/csv");
  // Without a base of its own, a link within the report would lead to the studio.
  const srcdoc = toText(page).replace("<title>", '<base href="about:srcdoc"><title>');
  const frame = element("iframe", { title: "Report", srcdoc });
  frame.sandbox.add("allow-scripts");
  byId("report").append(frame);
}

start.addEventListener("click", async () => {
  const { signal } = (running = new AbortController());
  const total = submissions.length;
  /** @param {number} done */
  const onProgress = (done) => {
    progress.value = done / total;
    byId("grade-count").textContent = `${done} of ${total} graded`;
  };
  report([]);
  showResults();
  showState();
  onProgress(0);
  byId("grade-stop").focus();
  try {
    const { diagnostics, results } = await gradeClass(submissions, tests, onProgress, signal);
    report(diagnostics);
    showResults(results);
  } finally {
    running = undefined;
    showState();
    (byId("save-report").hidden ? start : byId("save-report")).focus();
  }
});

byId("grade-stop").addEventListener("click", () => running?.abort());
byId("test-example").addEventListener("click", () =>
  takeTests([{ path: "catch.test.js", blob: new Blob([exampleTest]) }]),
);
onPick(byId("class-files", HTMLInputElement), takeClass);
onPick(byId("class-folder", HTMLInputElement), takeClass);
onPick(byId("test-files", HTMLInputElement), takeTests);
