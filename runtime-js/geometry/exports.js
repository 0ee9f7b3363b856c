// What src/runtime/stage exports. A body is a slot that the caller chooses and may reuse; 0 is the
// backdrop. A sheet is a target's index in the project. Points are in stage coordinates, and a
// colour is 0xRRGGBB. Bounds are given as results 0 to 3: left, right, bottom and top.

/**
 * A boolean as it crosses: 0 or 1 on the way back.
 * @typedef {number | boolean} Flag
 */

/**
 * @typedef {object} ShapeExports
 * @property {() => Flag} stage_load Takes shapes.bin from the mailbox, before any body is made.
 *   False when the file is damaged or of another version.
 * @property {(width: number, height: number, fencing: Flag) => void} stage_configure
 * @property {() => Flag} stage_has_colors Whether shapes.bin holds colours.
 * @property {() => void} stage_frame_end Stands for Scratch's drawing, which collisions depend on.
 * @property {() => void} stage_save A query can change the answers of later ones. Queries between
 *   this and `stage_restore` do not; nothing else may come between the two.
 * @property {() => void} stage_restore
 * @property {(body: number, sheet: number) => void} body_create In front of all others.
 * @property {(body: number, from: number) => void} body_clone Directly behind `from`.
 * @property {(body: number) => void} body_destroy Closes its bubble too.
 * @property {(body: number, x: number, y: number) => void} body_place With no fence.
 * @property {(body: number, x: number, y: number) => Flag} body_go Whether the fence held it back.
 *   Results 0 and 1 are where it is.
 * @property {(body: number, direction: number, scaleX: number, scaleY: number) => void} body_orient
 *   As drawn: scales are in percent, and `scaleX` is negative for a flipped costume.
 * @property {(body: number, index: number) => void} body_costume
 * @property {(body: number, width: number, height: number, centerX: number, centerY: number) => void}
 *   body_drape Makes the body a filled rectangle with no colours, until its costume is set.
 * @property {(body: number, visible: Flag) => void} body_show
 * @property {(body: number, effect: number, value: number) => void} body_effect From 0: color,
 *   fisheye, whirl, pixelate, mosaic, brightness, ghost. Setting 1 to 4 forgets the hull.
 * @property {(body: number, dragging: Flag) => void} body_drag No other touches a dragged body.
 * @property {(body: number, percent: number) => number} body_limit_size The nearest size allowed.
 * @property {(body: number) => void} body_bounds Finds the hull, and gives its bounds.
 * @property {(body: number) => void} bubble_open Gives its bubble a layer, unless it has one.
 * @property {(body: number) => void} bubble_close
 * @property {(body: number) => void} bubble_bounds Finds the hull, and gives the bounds of its top.
 * @property {(body: number) => void} layer_front
 * @property {(body: number) => void} layer_back
 * @property {(body: number, count: number) => void} layer_shift Towards the front, past bubbles too.
 * @property {() => number} layer_count The backdrop and the sprites.
 * @property {(index: number) => number} layer_body Counted from the back.
 * @property {(body: number, sheet: number) => Flag} touching_sheet
 * @property {(body: number) => Flag} touching_edge
 * @property {(body: number, x: number, y: number) => Flag} touching_point
 * @property {(x: number, y: number) => number} pick The foremost body there, or the backdrop.
 * @property {(body: number) => void} pen_stamp Leaves a mark only in core-paint.wasm, but changes
 *   later collisions in both.
 */

/**
 * Only in core-paint.wasm and the native build.
 * @typedef {object} PaintExports
 * @property {(x0: number, y0: number, x1: number, y1: number, diameter: number, rgb: number,
 *   alpha: number) => void} pen_line A dot when the ends are equal. `alpha` is from 0 to 1.
 * @property {() => void} pen_clear
 * @property {(body: number, rgb: number) => Flag} touching_color
 * @property {(body: number, ownRgb: number, otherRgb: number) => Flag} color_touching_color
 * @property {() => void} stage_draw Leaves the frame in the mailbox, for a screenshot.
 */

/** @typedef {ShapeExports & PaintExports} StageExports */

export {};
