// The stage beside the code, on which the open project plays.
import { hasErrors } from "../npm/compiler.js";
import PLAY from "../sandbox/play.js?raw";
import { compiler } from "./compiler.js";
import { byId } from "./dom.js";
import { isModule, listed, toBytes } from "./files.js";
import { ENTRY, Sandbox } from "./sandbox.js";

/** @import { Diagnostic, Label } from "../npm/types.js" */

/** @type {Sandbox | undefined} */
let sandbox;
let plays = 0;

/**
 * Replaces what is playing, and settles when the project has started or failed to.
 * @param {Map<string, Uint8Array>} folder
 * @param {(problem: Diagnostic) => void} report Is told of each thing that the project throws, once.
 * @returns {Promise<boolean>} Whether it started.
 */
export async function play(folder, report) {
  const turn = ++plays;
  const files = listed(folder);
  const code = files.filter(({ path }) => isModule(path) && !path.startsWith("runtime/headless/"));
  const answer = await compiler.ask(
    { job: "modules" },
    { folder: [...code, { path: ENTRY, bytes: toBytes(PLAY) }] },
  );
  if (turn !== plays) return false;
  answer.diagnostics.forEach(report);
  if (hasErrors(answer)) return false;
  clearStage();
  const load = {
    modules: answer.modules,
    files: files.filter(({ path }) => !isModule(path)),
    input: { autoplay: true },
  };
  const { port } = (sandbox = new Sandbox(byId("stage"), load, { title: "Stage" }));
  const seen = new Set();
  return new Promise((resolve) => {
    port.onmessage = ({ data: { isReady, failure, stack } }) => {
      resolve(isReady === true);
      const message = String(failure).slice(0, 1000);
      if (isReady || seen.has(message) || seen.add(message).size > 20) return;
      report({ severity: "error", code: "ScriptError", message, labels: placesIn(String(stack)) });
    };
  });
}

export function clearStage() {
  sandbox?.end();
  sandbox = undefined;
}

/** @param {boolean} isPaused */
export function pauseStage(isPaused) {
  sandbox?.port.postMessage(isPaused);
}

export function focusStage() {
  sandbox?.frame.focus();
}

/**
 * The lines of the author's own modules in a stack trace, the innermost first.
 * @param {string} stack
 * @returns {Label[]}
 */
function placesIn(stack) {
  const calls = stack.matchAll(/project:\/(?!runtime\/|deep\/|\.studio)(\S+?):(\d+):(\d+)/g);
  return Array.from(calls, ([, path, line, column]) => {
    return {
      file: decodeURIComponent(path),
      line: +line,
      column: +column,
      length: 1,
      source: "",
      message: "",
    };
  });
}
