// Runs one job in a worker of the studio's sandboxed frame, as runtime/headless/node.js does in Node.
// It is loaded as a file at the top of the folder.

/** @param {string} path */
const read = async (path) => new Uint8Array(await (await fetch(path)).arrayBuffer());

/** @param {Uint8Array} bytes */
function toBase64(bytes) {
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192)
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  return btoa(text);
}

/**
 * @param {import("../../runtime-js/headless/job.js").Job} job
 * @param {MessagePort} port
 */
export default async function grade(job, port) {
  /** @param {string} path */
  const load = (path) => import(`./${path}`);
  const { CORE_IMPORTS, coreFile, coreOf } = await load("runtime/core.js");
  const { consoleFor, runJob } = await load("runtime/headless/job.js");
  const { makeRepeatable } = await load("runtime/headless/repeatable.js");

  /** @type {import("../../runtime-js/headless/job.js").Send} */
  const send = (kind, json) => port.postMessage({ kind, json });
  const show = (/** @type {unknown} */ part) =>
    typeof part === "object" ? JSON.stringify(part) : String(part);
  Object.assign(
    console,
    consoleFor(send, (/** @type {unknown[]} */ ...parts) => parts.map(show).join(" ")),
  );
  makeRepeatable();

  const { default: project } = await load("project.js");
  const wasm = await WebAssembly.compile(await read(`runtime/${coreFile(project)}`));
  const newCore = () => coreOf(new WebAssembly.Instance(wasm, CORE_IMPORTS));
  const readLine = async () => undefined;
  await runJob(project, job, {
    newCore,
    shapes: await read("shapes.bin"),
    send,
    readLine,
    toBase64,
  });
}
