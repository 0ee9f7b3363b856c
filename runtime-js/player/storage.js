// What outlasts the page: cloud variables and what libraries store. docs/player.md has the format.
import { reasonOf } from "./files.js";

/** @import { Host } from "../host.js" */
/** @import { Project } from "../project.js" */

/** @param {string} project */
const prefixOf = (project) => `transpile:${encodeURIComponent(project)}:`;

/**
 * What stands for the hash of a project that was written by hand: its place and its sprites.
 * @param {Project} project
 * @param {string | URL} file The address of one of its files.
 */
function placeAndCast({ sprites }, file) {
  const { protocol, pathname } = new URL(file, location.href);
  const place = protocol.startsWith("http") ? pathname.replace(/[^/]*$/, "") : location.pathname;
  return [place, ...sprites.map((sprite) => sprite.name ?? sprite.class.name)].join();
}

/** One project's corner of a storage. Where the browser refuses, it warns once and forgets. */
export class Store {
  #hasWarned = false;
  /** Version 0.1 kept everything in local storage, and gave projects with no hash one key. */
  #oldPrefix;
  #storage;

  /**
   * @param {Project} project
   * @param {{ storageKey?: string, host?: Pick<Host, "storage"> }} options
   * @param {(path: string) => string | URL} locate
   */
  constructor(project, { storageKey = project.storageKey, host }, locate) {
    const key = storageKey ?? project.hash;
    this.prefix = prefixOf(key ?? placeAndCast(project, locate("shapes.bin")));
    this.#oldPrefix = prefixOf(key ?? "");
    this.#storage = host?.storage;
  }

  /** @param {string} key */
  get(key) {
    return (
      this.#attempt(() => (this.#storage ?? localStorage).getItem(this.prefix + key)) ??
      this.#attempt(() => localStorage.getItem(this.#oldPrefix + key)) ??
      null
    );
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  set(key, text) {
    this.#attempt(() => (this.#storage ?? localStorage).setItem(this.prefix + key, text));
  }

  /** @template T @param {() => T} action */
  #attempt(action) {
    try {
      return action();
    } catch (error) {
      if (!this.#hasWarned) console.warn(`The project's data is not kept: ${reasonOf(error)}`);
      this.#hasWarned = true;
    }
  }
}
