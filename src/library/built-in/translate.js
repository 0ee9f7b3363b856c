// Scratch translates on its server, which a built project never contacts.
/* global document */

/** @param {{ WORDS: string }} inputs */
export function translate({ WORDS }) {
  return WORDS;
}

/** The name of the browser's language in that language, and "English" outside a browser. */
export function viewerLanguage() {
  if (typeof document === "undefined") return "English";
  const [tag] = navigator.language.split("-");
  return new Intl.DisplayNames(tag, { type: "language" }).of(tag) ?? tag;
}

export const blocks = {
  translate_getTranslate: {
    run: translate,
    inputs: { WORDS: "string", LANGUAGE: "string" },
    returns: "string",
    warning:
      "`translate` gives its text back unchanged. To translate, pass a library that has translate_getTranslate with --lib",
  },
  translate_getViewerLanguage: { run: viewerLanguage, returns: "string" },
};
