// Writes runtime-js/index.d.ts from the runtime's JSDoc: what a project may use, and no internals.
// With --check it writes nothing, and fails if the file is out of date.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { format } from "prettier";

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
 * The members of a class, after those of the classes that it extends.
 * @param {string} name
 * @returns {string}
 */
function members(name) {
  const pattern = new RegExp(`^export declare class ${name}(?: extends (\\w+))? {\n([^]*?)^}`, "m");
  const [, base, own] = pattern.exec(all) ?? [];
  return (base ? members(base) : "") + own;
}

/** @param {string} name */
function declaration(name) {
  if (name === "Sprite") return `export declare class Sprite {\n${members(name)}}`;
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
    types.set(name, constant.replace("export ", ""));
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

const exported = Object.keys(await import(ENTRY.href));
const body = withoutTypeTags(withTypes(exported.map(declaration).join("\n\n"), ["Project"]));
const header = "// The types of index.js. Written from its JSDoc by src/js/declarations.mjs.\n\n";
const text = await format(`${header}${body}\n\nexport {};`, {
  parser: "typescript",
  printWidth: 100,
});
if (!process.argv.includes("--check")) {
  fs.writeFileSync(TARGET, text);
} else if (fs.readFileSync(TARGET, "utf8") !== text) {
  console.error("runtime-js/index.d.ts is out of date: run `node src/js/declarations.mjs`");
  process.exitCode = 1;
}
