// Has the service worker keep the studio's files, so that it works offline. Its downloads wait, so
// that they do not hold up the first project.
import { wasm } from "./compiler.js";

const FILES_AFTER_MS = 3000;
const FONTS_AFTER_MS = 15_000;

export async function keepFiles() {
  const { serviceWorker } = navigator;
  if (!serviceWorker) return;
  await wasm;
  setTimeout(
    () => serviceWorker.register("./service-worker.js").catch(console.warn),
    FILES_AFTER_MS,
  );
}

/** Call it once a project has been opened. Until then nothing can need a font. */
export function keepFonts() {
  const ask = async () => (await navigator.serviceWorker?.ready)?.active?.postMessage("fonts");
  setTimeout(ask, FONTS_AFTER_MS);
}
