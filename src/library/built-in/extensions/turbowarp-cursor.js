// TurboWarp's Mouse Cursor: what the pointer looks like while it is over the stage.

/** @import { Sprite } from "sb3-transpile/runtime" */

/** What the reporter says, and the cursor that a costume falls back on. */
const SHOWN = "cursor";
const NAMED = "named cursor";

/** @param {Sprite} sprite @param {string} name One of CSS's, such as "pointer". */
export function setCursor(sprite, name) {
  const { host } = sprite;
  host.projectState.set(SHOWN, name).set(NAMED, name);
  host.looks.setCursor(name);
}

/** @param {Sprite} sprite */
export function hideCursor(sprite) {
  setCursor(sprite, "none");
}

/**
 * @param {Sprite} sprite
 * @param {string} point The point that clicks, in percent from the top left, such as "50,50".
 * @param {string} size The most pixels, such as "32x32".
 */
export function setCursorToCostume(sprite, point, size) {
  const { projectState, looks } = sprite.host;
  const [x, y = 0] = point.split(/[ ,x]/).map((percent) => (+percent || 0) / 100);
  const [width, height = width] = size.split(/[ ,x]/).map((pixels) => +pixels || 0);
  projectState.set(SHOWN, sprite.costumeName);
  looks.setCursor(projectState.get(NAMED) ?? "default", { sprite, width, height, x, y });
}

/** @param {Sprite} sprite @returns {string} */
export function cursor(sprite) {
  return sprite.host.projectState.get(SHOWN) ?? "default";
}

export const blocks = {
  MouseCursor_setCur: { run: setCursor, inputs: { cur: "string" } },
  MouseCursor_hideCur: hideCursor,
  MouseCursor_setCursorImage: {
    run: setCursorToCostume,
    inputs: { position: "string", size: "string" },
  },
  MouseCursor_getCur: { run: cursor, returns: "string" },
};
