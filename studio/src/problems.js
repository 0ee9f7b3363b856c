// Shows diagnostics as a list, each with its place and its hint.
import { element } from "./dom.js";

/** @import { Diagnostic, Label } from "../npm/types.js" */

/** @typedef {Pick<Label, "file" | "line" | "column">} Place */

const MOST_SHOWN = 50;

/** Shows what a message has between backticks as code. @param {string} text */
export function worded(text) {
  const sentence = text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase());
  return sentence.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
}

/**
 * @param {HTMLElement} list
 * @param {Diagnostic[]} diagnostics
 * @param {(place: Place) => void} [goTo]
 */
export function showProblems(list, diagnostics, goTo) {
  const sorted = diagnostics.toSorted((a, b) => a.severity.localeCompare(b.severity));
  const items = sorted
    .slice(0, MOST_SHOWN)
    .map(({ severity, message, hint, sprite, script, labels }) => {
      const [place] = labels ?? [];
      const where = place
        ? `${place.file}, line ${place.line}`
        : [sprite, script].filter(Boolean).join(": ");
      return element(
        "li",
        { className: severity },
        element("strong", {}, severity === "error" ? "Error" : "Warning"),
        place && goTo
          ? element("button", { className: "link", onclick: () => goTo(place) }, where)
          : element("span", { className: "where" }, where),
        element("p", {}, ...worded(message)),
        hint && element("p", { className: "hint" }, ...worded(hint)),
      );
    });
  const more = diagnostics.length - items.length;
  list.replaceChildren(...items, ...(more > 0 ? [element("li", {}, `And ${more} more.`)] : []));
}
