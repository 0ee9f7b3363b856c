/** @import { Value } from "../values.js" */

/**
 * What a library's reporter gave, as a value that a variable can hold.
 * @param {unknown} result
 * @returns {Value}
 */
export function toValue(result) {
  return typeof result === "number" || typeof result === "boolean" ? result : String(result ?? "");
}
