// A Vite plugin for `import game from "./game.sb3"`. It has the binary build the project into Vite's
// cache, and leaves the modules and assets to Vite, which bundles them like any others.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { promisify } from "node:util";
import { normalizePath } from "vite";

/** The files of a built folder that the player fetches. */
const FETCHED = /^(assets|data)\/|\.(wasm|bin|woff2?|ttf|otf)$/;

/**
 * @param {import("./plugin.js").Options} [options]
 * @returns {import("vite").Plugin}
 */
export default function transpile({ binary = "transpile", args = [] } = {}) {
  /** The projects and libraries that builds have read. @type {Set<string>} */
  const inputs = new Set();
  return {
    name: "sb3-transpile",
    enforce: "pre",
    // Left to itself, Vite would not reload after a build that failed.
    hotUpdate({ file }) {
      if (!inputs.has(file)) return;
      this.environment.hot.send({ type: "full-reload" });
      return [];
    },
    load: {
      filter: { id: /\.sb[23]$/i },
      async handler(project) {
        const { root, cacheDir } = this.environment.config;
        // An argument that names a file is a library, and a change to it needs a new build too.
        const libraries = args.map((arg) => resolve(root, arg.replace(/^--[^=]*=/, "")));
        for (const file of [project, ...libraries.filter(existsSync)]) {
          this.addWatchFile(file);
          inputs.add(normalizePath(file));
        }

        const home = join(cacheDir, "transpile", digest([project, ...args]));
        await mkdir(home, { recursive: true });
        const staging = await mkdtemp(`${home}-`);
        try {
          const command = ["build", project, "-o", staging, "--quiet", ...args];
          const warnings = await run(binary, command, root);
          if (warnings) this.warn(`${basename(project)}: ${warnings}`);
          const files = await filesIn(staging);
          const code = entry(await publish(staging, files, home), files);
          return { code, moduleType: "js", map: { mappings: "" } };
        } finally {
          await rm(staging, { recursive: true, force: true });
        }
      },
    },
  };
}

/**
 * Runs the binary, and gives its warnings.
 * @param {string} binary
 * @param {string[]} args
 * @param {string} cwd
 */
async function run(binary, args, cwd) {
  try {
    return (await promisify(execFile)(binary, args, { cwd, maxBuffer: Infinity })).stderr.trim();
  } catch (cause) {
    const { code, stderr, message } = /** @type {import("node:child_process").ExecException} */ (
      cause
    );
    const missing = `Cannot find "${binary}". Install it, or give its path as the option "binary".`;
    throw new Error(`${code}` === "ENOENT" ? missing : stderr?.trim() || message, { cause });
  }
}

/** @param {string} folder */
async function filesIn(folder) {
  const files = [];
  for (const name of await readdir(folder, { recursive: true })) {
    if ((await stat(join(folder, name))).isFile()) files.push(normalizePath(name));
  }
  return files.sort();
}

/**
 * Moves a build to a folder named after its contents, and removes earlier ones. Vite and browsers
 * take what is under node_modules never to change, so new code needs a new path.
 * @param {string} staging
 * @param {string[]} files
 * @param {string} home
 */
async function publish(staging, files, home) {
  const parts = [];
  for (const file of files) parts.push(file, digest([await readFile(join(staging, file))]));
  const name = digest(parts);
  const folder = join(home, name);
  await rename(staging, folder).catch((error) => {
    if (!existsSync(folder)) throw error;
  });
  for (const other of await readdir(home)) {
    if (other !== name) await rm(join(home, other), { recursive: true, force: true });
  }
  return normalizePath(folder);
}

/** @param {(string | Buffer)[]} parts */
function digest(parts) {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(part).update("\0");
  return hash.digest("hex").slice(0, 16);
}

/**
 * The module that stands for the project file.
 * @param {string} folder
 * @param {string[]} files
 */
function entry(folder, files) {
  const quoted = (/** @type {string} */ file) => JSON.stringify(`${folder}/${file}`);
  const urls = files
    .filter((file) => FETCHED.test(file) && !file.endsWith(".js"))
    .map((file) => `[${JSON.stringify(file)}, new URL(${quoted(file)}, import.meta.url)]`);
  return `
import project from ${quoted("project.js")};
import { mount } from ${quoted("runtime/player/index.js")};
const urls = new Map([${urls.join(",\n")}]);
const locate = (path) => urls.get(path);
export default { mount: (element, options) => mount(project, element, { locate, ...options }) };
`;
}
