// The storage that all projects of a site share.

/** @import { Host } from "../host.js" */

/**
 * Where the browser refuses to store, it forgets.
 * @param {Host["storage"]} given Takes the place of local storage.
 * @param {AbortSignal} signal
 * @returns {Host["sharedStorage"]}
 */
export function sharedStorage(given, signal) {
  /** @template T @param {(storage: NonNullable<Host["storage"]>) => T} action */
  function attempt(action) {
    try {
      return action(given ?? localStorage);
    } catch {
      return null;
    }
  }
  return {
    getItem: (key) => attempt((storage) => storage.getItem(key)),
    setItem: (key, text) => attempt((storage) => storage.setItem(key, text)),
    onChange: (listener) => addEventListener("storage", ({ key }) => listener(key), { signal }),
  };
}
