// Completes and explains the runtime's names, and those that the project declares.
import { javascriptLanguage } from "@codemirror/lang-javascript";
import { syntaxTree } from "@codemirror/language";
import { hoverTooltip } from "@codemirror/view";
import { compiler } from "../compiler.js";
import { element } from "../dom.js";

/** @import { Completion, CompletionContext } from "@codemirror/autocomplete" */

/** @typedef {{ name: string, kind: string, wording: string, parameters: string[], needsYield: boolean }} Word */

/** @type {Promise<Word[]>} */
const vocabulary = compiler.ask({ job: "vocabulary" }).then(({ words }) => words ?? []);

/**
 * The methods of a module's class, and the keys of its `vars` and `lists`.
 * @param {string} code
 */
function declaredIn(code) {
  /** @type {Record<string, Completion[]>} */
  const names = { methods: [], vars: [], lists: [] };
  javascriptLanguage.parser.parse(code).iterate({
    enter({ name, from, to, node }) {
      if (name !== "PropertyDefinition") return;
      const label = code.slice(from, to);
      if (node.parent?.name === "MethodDeclaration")
        names.methods.push({ label, type: "method", boost: 1 });
      // The object may be the argument of `anyValues`.
      const around = node.parent?.parent?.parent;
      const field = around?.name === "ArgList" ? around.parent?.parent : around;
      const table = field?.name === "PropertyDeclaration" && field.getChild("PropertyDefinition");
      const key = table && code.slice(table.from, table.to);
      if (key === "vars" || key === "lists") names[key].push({ label, type: "variable" });
    },
  });
  return names;
}

/** @param {Word} word */
function explanation({ wording, needsYield }) {
  return [wording && `The block “${wording}”.`, needsYield && "It waits, so call it with yield*."]
    .filter(Boolean)
    .join(" ");
}

/**
 * @param {(word: Word) => boolean} isWanted
 * @returns {Promise<Completion[]>}
 */
async function completions(isWanted) {
  const firsts = new Map(
    (await vocabulary)
      .filter(isWanted)
      .toReversed()
      .map((word) => [word.name, word]),
  );
  return Array.from(firsts.values(), (word) => ({
    label: word.name,
    type: word.kind,
    detail: word.kind === "property" ? "" : `(${word.parameters.join(", ")})`,
    info: explanation(word) || undefined,
  }));
}

/** @param {() => string} stageCode */
export function assistance(stageCode) {
  /** @param {CompletionContext} context */
  async function complete(context) {
    const typed = context.state
      .sliceDoc(Math.max(context.pos - 200, 0), context.pos)
      .match(/[\p{ID_Continue}$.]+$/u)?.[0];
    if (
      !typed ||
      /String|Comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)
    )
      return null;
    const [, path = "", name] = typed.match(/^(?:(.*)\.)?(.*)$/) ?? [];
    const [own, stage] = [
      () => declaredIn(context.state.sliceDoc()),
      () => declaredIn(stageCode()),
    ];
    const members = () => completions(({ kind }) => kind !== "function");
    /** @type {Record<string, () => Promise<Completion[]> | Completion[]>} */
    const sources = {
      "": () => completions(({ kind }) => kind === "function"),
      this: async () => [...own().methods, ...(await members())],
      "this.vars": () => own().vars,
      "this.lists": () => own().lists,
      "this.globals": () => stage().vars,
      "this.globalLists": () => stage().lists,
      "this.stage": async () => [...stage().methods, ...(await members())],
      "this.stage.vars": () => stage().vars,
      "this.stage.lists": () => stage().lists,
    };
    const options = Object.hasOwn(sources, path) ? await sources[path]() : [];
    return { from: context.pos - name.length, options, validFor: /^[\p{ID_Continue}$]+$/u };
  }

  const tooltip = hoverTooltip(async ({ state }, position) => {
    const range = state.wordAt(position);
    if (!range) return null;
    const name = state.sliceDoc(range.from, range.to);
    const isMember = state.sliceDoc(Math.max(range.from - 5, 0), range.from) === "this.";
    const word = (await vocabulary).find(
      (it) => it.name === name && (it.kind !== "function") === isMember,
    );
    if (!word || !explanation(word)) return null;
    const create = () => ({ dom: element("div", { className: "tooltip" }, explanation(word)) });
    return { pos: range.from, end: range.to, above: true, create };
  });

  return [javascriptLanguage.data.of({ autocomplete: complete }), tooltip];
}
