// An extension with two reporters and a C block.

/** The word that each sprite's loop has come to. */
const current = new WeakMap();

function split(text) {
  return text.match(/\S+/g) ?? [];
}

export function countWords({ TEXT }) {
  return split(TEXT).length;
}

export function* forEachWord(sprite, { TEXT, SUBSTACK }) {
  for (const word of split(TEXT)) {
    current.set(sprite, word);
    yield* SUBSTACK();
    yield; // As Scratch's loops do, let the other scripts have a turn.
  }
}

export function word(sprite) {
  return current.get(sprite) ?? "";
}

export const blocks = {
  words_count: { run: countWords, inputs: { TEXT: "string" }, returns: "number" },
  words_forEach: { run: forEachWord, inputs: { TEXT: "string", SUBSTACK: "stack" } },
  words_word: { run: word, returns: "string" },
};
