// `node runtime/headless/main.js` runs a built folder as a console program.
import { runInNode } from "./node.js";

/** The code that `transpile run` ends with when a script has failed. */
const SCRIPT_FAILED = 3;

// A reader that has had enough, such as `head`, is no failure.
process.stdout.on("error", () => process.exit(0));

process.once("beforeExit", () => {
  console.error("error: a script waits for a promise that nothing can settle");
  process.exit(SCRIPT_FAILED);
});

await runInNode({ format: 1 }, (kind, json) => {
  const value = JSON.parse(json);
  if (kind === "out") process.stdout.write(`${value}\n`);
  if (kind === "err") process.stderr.write(`${value}\n`);
  if (kind === "error") {
    console.error(`error: Sprite "${value.sprite}", script "${value.script}": ${value.message}`);
  }
  if (kind === "error" || (kind === "end" && value.failedAssertions > 0)) {
    process.exitCode = SCRIPT_FAILED;
  }
});
// Standard input may still be open. Writing nothing waits for all that was written before.
process.stdout.write("", () => process.exit());
