// What the editor and the read-only view share: the language, and its colours from the theme.
import { javascript } from "@codemirror/lang-javascript";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)" },
  { tag: [tags.string, tags.regexp], color: "var(--string)" },
  { tag: [tags.number, tags.bool], color: "var(--number)" },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className],
    color: "var(--call)",
  },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
]);

export const look = [javascript(), syntaxHighlighting(COLOURS)];

/**
 * The range of a place as the compiler gives it, which counts characters where the editor counts
 * UTF-16 units.
 * @param {import("@codemirror/state").Text} text
 * @param {{ line: number, column: number, length?: number }} place
 */
export function rangeOf(text, { line, column, length = 0 }) {
  const own = text.line(Math.min(Math.max(line, 1), text.lines));
  const characters = [...own.text];
  const at = (/** @type {number} */ count) =>
    own.from + characters.slice(0, Math.max(count, 0)).join("").length;
  return { from: at(column - 1), to: at(column - 1 + length) };
}
