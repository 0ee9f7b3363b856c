// The variables of a library made of blocks. Those that are "for this sprite only" are kept for each
// caller, outside its own. Those "for all sprites" are the project's, found by name.

/** @import { DataKind } from "../scopes/bindings.js" */
/** @import { Sprite } from "../sprite.js" */

/** @typedef {{ vars: Record<string, any>, lists: Record<string, any[]> }} Tables */
/** @typedef {Tables & { stage: Tables }} Variables */
/** @typedef {[kind: DataKind, key: string, name: string, saved: any]} Global */

/**
 * Gives a function from a sprite to its variables. Call that with the stage before frame 1.
 * @param {() => Partial<Tables>} saved
 * @param {Global[]} globals Each is made on the stage if the project does not have it.
 * @returns {(sprite: Sprite) => Variables}
 */
export function libraryVariables(saved, globals) {
  /** @type {WeakMap<Sprite, Variables>} */
  const bySprite = new WeakMap();

  /**
   * @param {Sprite} sprite
   * @returns {Variables}
   */
  function variablesOf(sprite) {
    return bySprite.get(sprite) ?? add(sprite);
  }

  /** @param {Sprite} sprite */
  function add(sprite) {
    const stage = sprite === sprite.stage ? join(sprite) : variablesOf(sprite.stage).stage;
    const variables = { vars: {}, lists: {}, ...saved(), stage };
    bySprite.set(sprite, variables);
    return variables;
  }

  /** Joins a project, once. @param {Sprite} stage */
  function join(stage) {
    stage.host.onClone((clone, parent) => {
      const from = bySprite.get(parent);
      if (!from) return;
      const lists = Object.entries(from.lists).map(([key, items]) => [key, items.slice()]);
      bySprite.set(clone, { ...from, vars: { ...from.vars }, lists: Object.fromEntries(lists) });
    });
    const { names } = stage.actor.engine;
    /** @type {Tables} */
    const tables = { vars: {}, lists: {} };
    for (const [kind, key, name, value] of globals) {
      if (!names.findOwn(stage.actor, kind, name)) names.define(stage.actor, name, value);
      const binding = names.findOwn(stage.actor, kind, name);
      const table = kind === "list" ? tables.lists : tables.vars;
      Object.defineProperty(table, key, { get: binding?.read, set: binding?.write });
    }
    return tables;
  }

  return variablesOf;
}
