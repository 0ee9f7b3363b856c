// What the player needs of a browser, beside WebGL 2, which only making a context can show.
import { translate } from "./words.js";

/** @param {string} feature */
export function lacks(feature) {
  return translate("This browser has no %, or it is switched off.", feature);
}

/** The first thing that this browser is without. */
export function missingFeature() {
  const features = {
    WebAssembly: globalThis.WebAssembly,
    // These two came to browsers later than anything else that the player uses.
    "JavaScript 2023": [].toSorted,
    adoptedStyleSheets: document.adoptedStyleSheets,
  };
  return Object.entries(features).find(([, feature]) => !feature)?.[0];
}
