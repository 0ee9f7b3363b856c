// `transpile build`, through the wasm. It ends with the exit codes of docs/commands.md.
import { existsSync, mkdirSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, parse, relative, resolve, sep } from "node:path";
import { Compiler, hasErrors } from "./compiler.js";
import { applyPlan, readFolder, survey, writeWhole } from "./disk.js";
import { HELP, parseFlags, UsageError } from "./flags.js";
import { loadWasm } from "./wasm-node.js";

/** @import { Answer } from "./compiler.js" */

/** @param {string} path */
const isFolder = (path) => statSync(path, { throwIfNoEntry: false })?.isDirectory();
/** @param {string} path */
const read = (path) => ({ path, bytes: readFileSync(path) });

/** @param {string[]} argv */
async function main(argv) {
  const { project, flags, options } = parseFlags(argv);
  if (flags.help || flags.version) {
    const { version } = JSON.parse(
      readFileSync(new URL("../../package.json", import.meta.url), "utf8"),
    );
    return console.log(flags.help ? HELP : `transpile ${version}`);
  }
  const name = isFolder(project) ? basename(resolve(project)) : parse(project).name;
  const singleFile = flags["single-file"];
  const isJson = flags.diagnostics === "json";
  const output = outputPath(project, name, flags.output, singleFile);

  /** Shows the diagnostics, and says whether to go on. @param {Answer} answer */
  const accept = (answer) => {
    const lines = isJson ? answer.diagnostics.map((it) => JSON.stringify(it)) : answer.report;
    lines.forEach((text) => console.error(text));
    const isDenied = flags["deny-warnings"] && answer.diagnostics.length > 0;
    if (isDenied && !hasErrors(answer) && !isJson)
      console.error("error: there are warnings, and --deny-warnings is set");
    if (isDenied || hasErrors(answer))
      process.exitCode = answer.diagnostics[0].code === "Usage" ? 2 : 1;
    return !process.exitCode;
  };

  const compiler = new Compiler(await loadWasm());
  const built = await compiler.ask(
    { job: "build", options: { title: name, ...options }, singleFile, pwa: flags.pwa },
    {
      ...(isFolder(project) ? { folder: readFolder(project) } : { saved: [read(project)] }),
      libraries: flags.lib.map(read),
      fonts: flags.font.map(read),
      icon: flags.icon ? [read(flags.icon)] : [],
    },
  );
  if (!accept(built)) return;
  const { files } = built;

  if (singleFile) {
    const present = existsSync(output) && !flags.force ? [read(output)] : [];
    const sealed = await compiler.ask({ job: "sealPage", path: output }, { files, present });
    if (!accept(sealed)) return;
    mkdirSync(dirname(output), { recursive: true });
    writeWhole(output, sealed.files[0].bytes);
  } else {
    const request = { job: "planFolder", root: output, force: flags.force };
    const plan = await compiler.ask(request, { files, ...survey(output) });
    if (!accept(plan)) return;
    applyPlan(output, plan);
  }
  const size = singleFile
    ? `${Math.ceil(files[0].bytes.length / 1000)} KB`
    : `${files.length} files`;
  if (!flags.quiet && !isJson) console.error(`Built ${output} (${size})`);
}

/**
 * @param {string} project
 * @param {string} name
 * @param {string | undefined} given
 * @param {boolean} singleFile
 */
function outputPath(project, name, given, singleFile) {
  const own = singleFile ? `${name}.html` : name;
  const isPlace = given !== undefined && singleFile && (isFolder(given) || /[/\\]$/.test(given));
  const output = isPlace ? join(given, own) : (given ?? own);
  if (!singleFile && /\.html?$/i.test(output)) {
    throw new UsageError("the output is a folder, and is named like a page. Add --single-file");
  }
  const way = relative(project, output);
  if (way.split(sep)[0] !== ".." && !parse(way).root) {
    throw new UsageError(
      `the output ${output} would be in the project itself. Choose another with -o`,
    );
  }
  return output;
}

await main(process.argv.slice(2)).catch((error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = error instanceof UsageError ? 2 : 1;
});
