// Writes runtime-js/index.d.ts from the runtime's JSDoc: what a project may use, and no internals.
// It also writes vocabulary.json, for the checks of edited code: the fields of project.js, and the
// global names that the `globals` package lists.
// With --check it writes nothing, and fails if a file is out of date.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import globals from "globals";
import { format } from "prettier";
import { SCRATCH_SETTINGS } from "../../runtime-js/project.js";

const ENTRY = new URL("../../runtime-js/index.js", import.meta.url);
const TARGET = new URL("index.d.ts", ENTRY);
const COMMENT = String.raw`(?:/\*\*(?:(?!\*/)[^])*\*/\n)?`;

/** What tsc declares for the entry and all that it imports, as one text. */
function declareAll() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "transpile-"));
  const typescript = path.dirname(createRequire(ENTRY).resolve("typescript/package.json"));
  const flags = "--ignoreConfig --allowJs --strict --declaration --emitDeclarationOnly --module";
  try {
    const options = [...flags.split(" "), "nodenext", "--outDir", folder, fileURLToPath(ENTRY)];
    execFileSync(process.execPath, [path.join(typescript, "bin/tsc"), ...options]);
    const names = fs.readdirSync(folder, { recursive: true, encoding: "utf8" });
    const files = names.filter((name) => name.endsWith(".d.ts")).sort();
    return files.map((name) => fs.readFileSync(path.join(folder, name), "utf8")).join("");
  } finally {
    fs.rmSync(folder, { recursive: true });
  }
}

const all = declareAll()
  .replace(/import\("[^"]*"\)\./g, "")
  .replace(/^\/\*\* @(import|typedef) .*\*\/\n/gm, "");

/**
 * The members that a class declares itself.
 * @param {string} name
 */
function members(name) {
  return new RegExp(`^export declare class ${name} .*\n([^]*?)^}`, "m").exec(all)?.[1];
}

/** `Sprite` has the members of every palette, so that editors complete those that are not linked. */
function spriteDeclaration() {
  const palettes = /^export type AllBlocks = (.*);/m.exec(all)?.[1].split(" & ") ?? [];
  return `export declare class Sprite {\n${["DataBlocks", ...palettes].map(members).join("")}}`;
}

/** @param {string} name */
function declaration(name) {
  if (name === "Sprite") return spriteDeclaration();
  const forms = `function ${name}\\b.*|const ${name}\\b.*|class ${name}\\b[^]*?^}`;
  const found = new RegExp(`^${COMMENT}export declare (?:${forms})`, "m").exec(all);
  if (!found) throw new Error(`tsc did not declare ${name}`);
  return found[0];
}

/**
 * Adds the types that the text names. A class that is not exported becomes `any`.
 * @param {string} text
 * @param {string[]} wanted Types to add whether it names them or not.
 */
function withTypes(text, wanted) {
  const aliases = all.matchAll(/^export type (\w+)(?:<.*?>)? = (?:.*{\n[^]*?^})?.*/gm);
  const types = new Map();
  for (const [alias, name] of aliases) {
    if (!alias.endsWith(`= ${name};`)) types.set(name, alias);
  }
  for (const [, name] of all.matchAll(/^export declare class (\w+)/gm)) {
    if (!types.has(name) && !text.includes(`class ${name} `))
      types.set(name, `type ${name} = any;`);
  }
  for (const [constant, name] of all.matchAll(/^export declare const (\w+): {\n[^]*?^};/gm)) {
    if (all.includes(`typeof ${name}`)) types.set(name, constant.replace("export ", ""));
  }
  for (let grew = true; grew;) {
    const named = new Set(text.replace(/\/\*[^]*?\*\//g, "").match(/\w+/g));
    const missing = [...types].filter(([name]) => named.has(name) || wanted.includes(name));
    for (const [name, alias] of missing) {
      text = `${alias}\n\n${text}`;
      types.delete(name);
    }
    grew = missing.length > 0;
  }
  return text;
}

/**
 * Takes out what the signature now says, and comments that are left with nothing.
 * @param {string} text
 */
function withoutTypeTags(text) {
  const type = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
  return text
    .replace(new RegExp(`@(?:returns|type|this) ${type}|@template (?:${type} )?\\S+`, "g"), "")
    .replace(new RegExp(`@param ${type} `, "g"), "@param ")
    .replace(/@param \S+(?= *(\*\/)?$)/gm, "")
    .replace(/^ *\* *\n/gm, "")
    .replace(/^ *\/\*\*\s*\*\/\n/gm, "")
    .replace(/ +\*\/$/gm, (end, at, whole) => (whole[at - 1] === "\n" ? end : " */"))
    .replace(/\/\*\*\n +\* (.*?) *\n +\*\//g, "/** $1 */");
}

/**
 * Starts each block's comment with its wording, for an editor to show. docs/blocks.md has the words.
 * @param {string} text
 */
function withWording(text) {
  const reference = fs.readFileSync(new URL("../../docs/blocks.md", import.meta.url), "utf8");
  const rows = reference.matchAll(
    /^\| `(.*?)` \| `(?:yield\* )?(?:this\.)?(\w+)( = \w+|\(.*\))?` /gm,
  );
  /** @type {Map<string, string>} */
  const wordings = new Map();
  for (const [, wording, name, rest] of rows) {
    const key = `${!rest ? "get " : rest.startsWith(" =") ? "set " : ""}${name}`;
    if (!wordings.has(key)) wordings.set(key, wording);
  }
  const comment = String.raw`(?:^ */\*\*((?:(?!\*/)[^])*)\*/\n)?`;
  const declared = String.raw`^( {4}|export declare function )((?:get |set )?\w+)(?=[(<])`;
  return text.replace(new RegExp(comment + declared, "gm"), (whole, told = "", start, key) => {
    if (!wordings.has(key)) return whole;
    const indent = start.trim() ? "" : start;
    const lines = [`The block \`${wordings.get(key)}\`.`, ...told.split("\n")]
      .map((line) => line.replace(/^ *\*? ?/, "").trimEnd())
      .filter(Boolean);
    const inside =
      lines.length > 1
        ? `\n${lines.map((it) => `${indent} * ${it}\n`).join("")}${indent}`
        : ` ${lines}`;
    return `${indent}/**${inside} */\n${start}${key}`;
  });
}

const exported = Object.keys(await import(ENTRY.href));
const declarations = withTypes(exported.map(declaration).join("\n\n"), ["Project"]);
const body = withWording(withoutTypeTags(declarations));
const header =
  "// The types of index.js. Written from its JSDoc by src/edited/declarations.mjs.\n\n";
const text = await format(`${header}${body}\n\nexport {};`, {
  parser: "typescript",
  printWidth: 100,
});

/** The type of each field of one of the object types in `text`. @param {string} name */
function fieldsOf(name) {
  const [, members] = new RegExp(`^export type ${name} = {\n([^]*?)^};`, "m").exec(text) ?? [];
  const fields = [...members.matchAll(/^ {2}(\w+)\??: (.*);$/gm)];
  const spelledOut = (/** @type {string} */ type) =>
    new RegExp(`^export type ${type.replace(/\W/g, "-")} = (".*");$`, "m").exec(text)?.[1] ?? type;
  return Object.fromEntries(fields.map(([, field, type]) => [field, spelledOut(type)]));
}

const shapes = ["Project", "TargetData", "VariableData", "Costume", "Sound", "MonitorData"];
const settings = Object.entries(SCRATCH_SETTINGS).map(([name, value]) => [name, typeof value]);
const hosts = { ...globals.builtin, ...globals.browser, ...globals.nodeBuiltin };
const vocabulary = {
  fields: {
    ...Object.fromEntries(shapes.map((name) => [name, fieldsOf(name)])),
    "Partial<Settings>": Object.fromEntries(settings),
  },
  globals: Object.keys(hosts).sort().join(" "),
};

/** @type {[URL, string][]} */
const files = [
  [TARGET, text],
  [new URL("vocabulary.json", import.meta.url), `${JSON.stringify(vocabulary, null, 2)}\n`],
];
for (const [file, content] of files) {
  if (!process.argv.includes("--check")) {
    fs.writeFileSync(file, content);
  } else if (fs.readFileSync(file, "utf8") !== content) {
    console.error(
      `${fileURLToPath(file)} is out of date: run \`node src/edited/declarations.mjs\``,
    );
    process.exitCode = 1;
  }
}
