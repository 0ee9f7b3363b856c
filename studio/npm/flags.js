// Reads the flags of `transpile build` into the compiler's options, which the compiler then checks.
import { parseArgs } from "node:util";

export class UsageError extends Error {}

export const HELP = `Usage: transpile build <PROJECT> [OPTIONS]

Writes a Scratch project as JavaScript modules, or as one HTML file.

  -o, --output PATH       The folder or HTML file to write
      --single-file       Write one HTML file that plays offline
      --pwa               Let the folder be installed and played offline
      --icon FILE         The installed app's icon
      --force             Overwrite files that were edited, or that transpile did not write
      --map               Add a map from each line to its block
  -q, --quiet             Print only problems
      --diagnostics json  Print each warning and error as one line of JSON
      --deny-warnings     Fail on a warning too

Compiling:  --allow-unsupported, --expose NAME, --lib FILE, --font FILE, --no-optimize
Playing:    --title TEXT, --autoplay, --[no-]turbo, --[no-]fencing, --frame-rate FPS,
            --clone-limit COUNT, --stage-size WxH, --storage-key NAME, --touch-keys KEYS,
            --no-touch-keys

The other commands (run, test, serve, refresh, check, explain and lib) need the transpile program.`;

const OTHER_COMMANDS = [
  "run",
  "test",
  "serve",
  "refresh",
  "check",
  "explain",
  "lib",
  "completions",
];
const on = /** @type {const} */ ({ type: "boolean", default: false });
const text = /** @type {const} */ ({ type: "string" });
const many = /** @type {const} */ ({
  type: "string",
  multiple: true,
  default: /** @type {string[]} */ ([]),
});
const FLAGS = {
  output: { ...text, short: "o" },
  quiet: { ...on, short: "q" },
  help: { ...on, short: "h" },
  version: { ...on, short: "V" },
  "single-file": on,
  pwa: on,
  icon: text,
  force: on,
  map: on,
  diagnostics: { ...text, default: "text" },
  "deny-warnings": on,
  "allow-unsupported": on,
  expose: many,
  lib: many,
  font: many,
  "no-optimize": on,
  title: text,
  autoplay: on,
  turbo: on,
  "no-turbo": on,
  fencing: on,
  "no-fencing": on,
  "frame-rate": text,
  "clone-limit": text,
  "stage-size": text,
  "storage-key": text,
  "touch-keys": text,
  "no-touch-keys": on,
};

/** @param {string[]} args */
function parse(args) {
  if (OTHER_COMMANDS.includes(args[0])) {
    throw new UsageError(
      `\`${args[0]}\` needs the transpile program. The npm package has only \`build\``,
    );
  }
  try {
    return parseArgs({
      args: args.slice(args[0] === "build" ? 1 : 0),
      options: FLAGS,
      allowPositionals: true,
    });
  } catch (cause) {
    throw new UsageError(
      `${/** @type {Error} */ (cause).message.split(". ")[0]}. See \`transpile --help\``,
    );
  }
}

/** @param {string[]} args */
export function parseFlags(args) {
  const { values: flags, positionals } = parse(args);
  if (positionals.length !== 1 && !flags.help && !flags.version) {
    throw new UsageError("name one project, as in `transpile build game.sb3`");
  }
  if (!["text", "json"].includes(flags.diagnostics)) {
    throw new UsageError("--diagnostics expects text or json");
  }
  /** @param {"frame-rate" | "clone-limit" | "stage-size"} flag @param {RegExp} form @param {string} example */
  const numbers = (flag, form, example) => {
    const found = flags[flag]?.match(form);
    if (found === null) throw new UsageError(`--${flag} expects something like ${example}`);
    return found?.slice(1).map((part) => (part === "none" ? 2 ** 32 - 1 : Number(part))) ?? [];
  };
  const [width, height] = numbers("stage-size", /^(\d+) *[x×] *(\d+)$/i, "640x360");
  const keys = flags["touch-keys"];
  const options = {
    map: flags.map,
    allowUnsupported: flags["allow-unsupported"],
    noOptimize: flags["no-optimize"],
    expose: flags.expose,
    ...(flags.title !== undefined && { title: flags.title }),
    autoplay: flags.autoplay,
    storageKey: flags["storage-key"],
    touchKeys: flags["no-touch-keys"] ? [] : keys?.split(","),
    settings: {
      turbo: flags.turbo || (flags["no-turbo"] ? false : undefined),
      fencing: flags.fencing || (flags["no-fencing"] ? false : undefined),
      frameRate: numbers("frame-rate", /^(\d+(?:\.\d*)?)$/, "60")[0],
      cloneLimit: numbers("clone-limit", /^(\d+|none)$/, "1000, or none")[0],
      width,
      height,
    },
  };
  return { project: positionals[0], flags, options };
}
