/**
 * Marks an entry of a table of parts, which is any file named parts.js. A built folder gets the
 * entry, and the files that only it imports, if the project's code mentions one of the words.
 * docs/architecture.md says what counts as a mention.
 * @template Part
 * @param {Part} part
 * @param {string} [_words] Divided by spaces. The members of the part's `blocks` class count too.
 * @returns {Part | undefined}
 */
export function optional(part, _words) {
  return part;
}
