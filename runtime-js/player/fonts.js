// The fonts that a library draws text with.

/** @import { Project } from "../project.js" */
/** @import { Files } from "./files.js" */

/**
 * @param {Project} project
 * @param {Files} files
 * @param {AbortSignal} signal
 */
export function loadFonts({ fonts = [] }, files, signal) {
  const loads = fonts.map(({ family, file }) =>
    files.asset(file, async (bytes) => {
      const face = await new FontFace(family, bytes).load();
      signal.throwIfAborted();
      document.fonts.add(face);
      signal.addEventListener("abort", () => document.fonts.delete(face));
    }),
  );
  return Promise.all(loads);
}
