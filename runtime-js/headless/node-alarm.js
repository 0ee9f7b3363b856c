// Interrupts Node's main thread at the time limit, even in a loop that never yields. Only the
// inspector can do that, and only from another thread. It opens no port.
import { Worker } from "node:worker_threads";

const HOOK = "transpileAlarm";

const ALARM = `
  const { workerData: deadline } = require("node:worker_threads");
  const ring = () => {
    if (Date.now() < deadline) return setTimeout(ring, Math.min(deadline - Date.now(), 1e9));
    const session = new (require("node:inspector").Session)();
    session.connectToMainThread();
    session.post("Runtime.evaluate", { expression: "${HOOK}()" });
    setInterval(() => {}, 1e9);
  };
  ring();
`;

/**
 * @param {number} deadline As `Date.now()` gives it.
 * @param {(stack: string | undefined) => void} onLate Called on top of whatever is running.
 */
export function setAlarm(deadline, onLate) {
  const value = () => {
    Error.stackTraceLimit = 100;
    onLate(new Error().stack);
  };
  Object.defineProperty(globalThis, HOOK, { value });
  const resourceLimits = { codeRangeSizeMb: 4, maxYoungGenerationSizeMb: 1 };
  const worker = new Worker(ALARM, { eval: true, workerData: deadline, resourceLimits });
  // Without the alarm the command still ends the run, and only cannot name the script.
  worker.on("error", () => {}).unref();
}
