// Loads a built folder into this process, with its own copy of the runtime.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { coreFile, loadCore } from "../../../runtime-js/core.js";

/** With `host.isLate` the pausable twins run, as they do in a page. */
export async function load(root, scenario, host) {
  const module = (path) => import(pathToFileURL(join(root, path)));
  const { default: project } = await module("project.js");
  if (host.isLate) (await module("runtime/engine/turns.js")).offers.forEach((accept) => accept());
  const engine = (await module("runtime/headless/replay.js")).replayEngine(project, scenario, {
    core: await loadCore(readFileSync(join(root, "runtime", coreFile(project)))),
    shapes: readFileSync(join(root, "shapes.bin")),
    host,
  });
  return { engine, module };
}
