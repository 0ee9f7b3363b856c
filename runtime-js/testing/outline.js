// What the compiler has found out about a project's blocks. Each build for a test writes this file
// anew, from src/grading/outline.rs.

/**
 * @typedef {object} Outline
 * @property {OutlinedRoutine[]} routines
 * @property {string[]} vocabulary Everything that can be counted.
 * @property {string[]} answers The texts that scripts compare an answer with.
 */

/**
 * @typedef {object} OutlinedRoutine A script or a custom block.
 * @property {number} sheet
 * @property {string} label
 * @property {string | null} method
 * @property {Record<string, number>} counts Its blocks by kind and by wording, and all under "".
 *   It is empty if nothing can start the routine.
 */

/** A built folder has no blocks, and so no outline. @type {Outline | null} */
export const outline = null;
