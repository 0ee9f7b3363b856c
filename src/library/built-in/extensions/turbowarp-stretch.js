// TurboWarp's Stretch: a sprite's width and height, each in percent of what its size gives it.

/** @import { Sprite } from "sb3-transpile/runtime" */

/** @param {Sprite} sprite @param {number} x @param {number} y */
export function setStretch(sprite, x, y) {
  sprite.host.looks.setStretch(sprite, x, y);
}

/** @param {Sprite} sprite */
export function stretchX(sprite) {
  return sprite.host.looks.stretchOf(sprite).x;
}

/** @param {Sprite} sprite */
export function stretchY(sprite) {
  return sprite.host.looks.stretchOf(sprite).y;
}

/** @param {Sprite} sprite @param {number} x */
export function setStretchX(sprite, x) {
  setStretch(sprite, x, stretchY(sprite));
}

/** @param {Sprite} sprite @param {number} y */
export function setStretchY(sprite, y) {
  setStretch(sprite, stretchX(sprite), y);
}

/** @param {Sprite} sprite @param {number} dx @param {number} dy */
export function changeStretch(sprite, dx, dy) {
  setStretch(sprite, stretchX(sprite) + dx, stretchY(sprite) + dy);
}

/** @param {Sprite} sprite @param {number} dx */
export function changeStretchX(sprite, dx) {
  changeStretch(sprite, dx, 0);
}

/** @param {Sprite} sprite @param {number} dy */
export function changeStretchY(sprite, dy) {
  changeStretch(sprite, 0, dy);
}

export const blocks = {
  stretch_setStretch: { run: setStretch, inputs: { X: "number", Y: "number" } },
  stretch_setStretchX: { run: setStretchX, inputs: { X: "number" } },
  stretch_setStretchY: { run: setStretchY, inputs: { Y: "number" } },
  stretch_changeStretch: { run: changeStretch, inputs: { DX: "number", DY: "number" } },
  stretch_changeStretchX: { run: changeStretchX, inputs: { DX: "number" } },
  stretch_changeStretchY: { run: changeStretchY, inputs: { DY: "number" } },
  stretch_getX: { run: stretchX, returns: "number" },
  stretch_getY: { run: stretchY, returns: "number" },
};
