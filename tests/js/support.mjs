// What the JavaScript tests share. They need `cargo build --release --bins --examples` first.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const repository = fileURLToPath(new URL("../..", import.meta.url));
const release = resolve(repository, process.env.CARGO_TARGET_DIR ?? "target", "release");
export const binary = join(release, "transpile");

const folders = [];
process.on("exit", () => folders.forEach((path) => rmSync(path, { recursive: true, force: true })));

/** The bytes of the project that `.blocks` source describes. */
export function assemble(source) {
  return execFileSync(join(release, "examples/assemble"), { input: source, maxBuffer: Infinity });
}

/** A temporary folder that holds `files`, an object from relative path to contents. */
export function folder(files = {}) {
  const root = mkdtempSync(join(tmpdir(), "transpile-test-"));
  folders.push(root);
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), contents);
  }
  return root;
}

/** Runs the binary, and gives `{ status, stdout, stderr }`. The options are `spawnSync`'s. */
export function transpile(args, options) {
  return spawnSync(binary, args, { encoding: "utf8", maxBuffer: Infinity, ...options });
}

/** Builds `.blocks` source, and gives the path of the output. */
export function build(source, flags = [], output = "out") {
  const cwd = folder({ "project.sb3": assemble(source) });
  execFileSync(binary, ["build", "project.sb3", "-o", output, ...flags], { cwd, stdio: "pipe" });
  return join(cwd, output);
}

/** Starts the browser that `CHROMIUM` names, or `chromium` from the PATH. The caller closes it. */
export async function launchChromium() {
  const { chromium } = await import("playwright-core");
  return chromium.launch({
    executablePath:
      process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    args: [
      "--use-angle=swiftshader",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
    ],
  });
}

/** An array that gathers a page's uncaught exceptions and console errors from now on. */
export function collectErrors(page) {
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  return errors;
}
