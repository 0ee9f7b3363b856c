// A Vite plugin for `import game from "./game.sb3"`. It has the binary build the project into Vite's
// cache, and leaves the modules and assets to Vite, which bundles them like any others.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, unwatchFile, watchFile } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { normalizePath } from "vite";

/** The files of a built folder that the player fetches. */
const FETCHED = /^(assets|data)\/|^(?!runtime\/headless\/).*\.(wasm|bin|woff2?|ttf|otf)$/;
const OWN_COMMAND = fileURLToPath(new URL("../../studio/npm/bin.js", import.meta.url));
/** How often a project and its libraries are looked at in development, in ms. */
const PATROL = 200;

/**
 * @param {import("./plugin.js").Options} [options]
 * @returns {import("vite").Plugin}
 */
export default function transpile({ binary, args = [] } = {}) {
  /** For each project and library, the projects made from it. @type {Map<string, Set<string>>} */
  const inputs = new Map();
  /** @type {import("vite").ViteDevServer | undefined} */
  let server;
  /** @type {(() => void)[]} */
  const watches = [];

  /**
   * Vite's own watcher misses a file that is deleted and made again, or whose folder is replaced.
   * @param {string} file
   * @param {string} project
   */
  function follow(file, project) {
    const isNew = !inputs.has(file);
    inputs.set(file, (inputs.get(file) ?? new Set()).add(project));
    if (!isNew) return;
    /** @type {import("node:fs").StatsListener} */
    const reload = (now, before) => {
      if (!now.isFile() && !before.isFile()) return;
      for (const { moduleGraph, hot } of Object.values(server?.environments ?? {})) {
        inputs.get(file)?.forEach((stale) => moduleGraph.onFileChange(stale));
        hot.send({ type: "full-reload" });
      }
    };
    watchFile(file, { interval: PATROL, persistent: false }, reload);
    watches.push(() => unwatchFile(file, reload));
  }

  return {
    name: "sb3-transpile",
    enforce: "pre",
    configureServer: (own) => void (server = own),
    // One reload is enough, and `follow` sees to it.
    hotUpdate: ({ file }) => (inputs.has(file) ? [] : undefined),
    closeBundle() {
      watches.splice(0).forEach((end) => end());
      inputs.clear();
    },
    load: {
      filter: { id: /\.sb[23]$/i },
      async handler(project) {
        const { root, cacheDir } = this.environment.config;
        // An argument may name a library, and a change to that needs a new build too.
        const libraries = args.map((arg) => resolve(root, arg.replace(/^--[^=]*=/, "")));
        for (const file of [project, ...libraries]) {
          if (this.environment.mode === "dev") follow(normalizePath(file), project);
          else if (existsSync(file)) this.addWatchFile(file);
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
 * Runs a build, and gives its warnings. With no `binary`, the package's own command looks for the
 * program on the PATH, and uses the wasm if there is none.
 * @param {string | undefined} binary
 * @param {string[]} args
 * @param {string} cwd
 */
async function run(binary, args, cwd) {
  const [program, ...first] = binary ? [binary] : [process.execPath, OWN_COMMAND];
  try {
    return (
      await promisify(execFile)(program, [...first, ...args], { cwd, maxBuffer: Infinity })
    ).stderr.trim();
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
  // Vite rewrites an SVG that it inlines, and the player could no longer read its exact size.
  const url = (/** @type {string} */ file) =>
    `new URL(${quoted(file.endsWith(".svg") ? `${file}?no-inline` : file)}, import.meta.url)`;
  const urls = files
    .filter((file) => FETCHED.test(file) && !file.endsWith(".js"))
    .map((file) => `[${JSON.stringify(file)}, ${url(file)}]`);
  return `
import project from ${quoted("project.js")};
import { mount } from ${quoted("runtime/player/index.js")};
const urls = new Map([${urls.join(",\n")}]);
const locate = (path) => urls.get(path);
export default { mount: (element, options) => mount(project, element, { locate, ...options }) };
`;
}
