// Lookup by Scratch name, for hand-written code, libraries and pages. docs/scopes.md describes it.
import { running } from "../engine/thread.js";
import { NONE } from "./exports.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Steps } from "../engine/thread.js" */
/** @import { Sprite } from "../sprite.js" */
/** @import { Value } from "../values.js" */
/** @import { Binding, DataKind } from "./bindings.js" */
/** @import { Holder, Kind } from "./names.js" */

/** One activation: a stack of scopes above a chain. The static members are the runtime's own. */
export class Scope {
  #engine;
  #handle;
  #holders;
  /** Whether one call of `with` owns it. A sprite's scope serves all its scripts, and never grows. */
  #isPrivate = false;

  /**
   * @param {Engine} engine
   * @param {number} handle
   * @param {Holder[]} holders
   */
  constructor(engine, handle, holders) {
    this.#engine = engine;
    this.#handle = handle;
    this.#holders = holders;
  }

  /** Whether there is such a variable. @param {string} name */
  has(name) {
    return Scope.find(this, "variable", name) !== undefined;
  }

  /**
   * @param {string} name
   * @returns {Value}
   */
  get(name) {
    return this.#binding("variable", name).read();
  }

  /**
   * Throws a TypeError if the project was compiled to count on another type.
   * @param {string} name
   * @param {Value} value
   */
  set(name, value) {
    this.#binding("variable", name).write(value);
  }

  /**
   * @param {string} name
   * @returns {Value[]} A copy.
   */
  getList(name) {
    return this.#binding("list", name).read().slice();
  }

  /**
   * @param {string} name
   * @param {Value[]} items
   */
  setList(name, items) {
    this.#binding("list", name).write(items);
  }

  /**
   * Makes a variable, or a list from an array. If the owner has it already, it is set.
   * @param {string} name
   * @param {Value | Value[]} value
   * @param {Sprite} [owner] By default the stage. On a sprite, only `with` and `of` find the name.
   */
  define(name, value, owner) {
    this.#engine.names.define(owner?.actor ?? this.#engine.stage, name, value);
  }

  /**
   * A method of the sprite's class, else a sprite, else a library's function by its block.
   * @param {string} name
   * @returns {any}
   */
  definition(name) {
    return Scope.find(this, "definition", name);
  }

  /**
   * For a library: a definition in the domain of the project that called it.
   * @param {string} name
   * @returns {any}
   */
  callerDefinition(name) {
    const domain = this.#holder(this.#engine.core.scopes_caller_domain(this.#live()));
    return domain && this.#engine.names.search(domain.handle, this.#holders, "definition", name);
  }

  /**
   * The sprite at an index of the stack, counted from the bottom.
   * @param {number} index
   * @returns {any}
   */
  local(index) {
    return this.#holder(this.#engine.core.scopes_local(this.#live(), index))?.self;
  }

  /**
   * The sprite or class at an index of the chain. The stage is at 0.
   * @param {number} index
   * @returns {any}
   */
  outer(index) {
    return this.#holder(this.#engine.core.scopes_outer(this.#live(), index))?.self;
  }

  /**
   * Runs `body` with a scope in which the sprite's names come first. If `body` is a generator
   * function, call this with `yield*`.
   * @template T
   * @param {Sprite} sprite
   * @param {(scope: Scope) => T} body
   * @returns {T}
   */
  with(sprite, body) {
    const { scope, leave } = this.#push(sprite);
    let result;
    try {
      result = body(scope);
    } catch (error) {
      leave();
      throw error;
    }
    if (Object.prototype.toString.call(result) !== "[object Generator]") {
      leave();
      return result;
    }
    // A stopped script is never resumed, so its `finally` is not enough.
    const { held } = running.thread;
    held.push(leave);
    return /** @type {T} */ (leaveAfter(/** @type {Steps<unknown>} */ (result), leave, held));
  }

  /** @param {Sprite} sprite */
  #push(sprite) {
    const { core, names } = this.#engine;
    const instance = names.instance(sprite.actor);
    const scope = this.#isPrivate ? this : this.#capture();
    const depth = core.scopes_push(scope.#live(), instance.handle, true);
    const count = scope.#holders.push(instance) - 1;
    const leave = () => {
      if (scope !== this) return Scope.end(scope);
      core.scopes_unwind(scope.#handle, depth);
      scope.#holders.splice(count);
    };
    return { scope, leave };
  }

  /** The activation of a function that is made in this one. */
  #capture() {
    const { core } = this.#engine;
    const chain = core.scopes_capture(this.#live(), NONE);
    const scope = new Scope(this.#engine, Scope.call(this, chain), this.#holders.slice());
    core.scopes_release(chain);
    scope.#isPrivate = true;
    return scope;
  }

  /**
   * @param {DataKind} kind
   * @param {string} name
   * @returns {Binding}
   */
  #binding(kind, name) {
    const binding = Scope.find(this, kind, name);
    if (!binding) throw new ReferenceError(`there is no ${kind} named "${name}" in this scope`);
    return binding;
  }

  /** @param {number} id */
  #holder(id) {
    return this.#holders.find((holder) => holder.id === id);
  }

  #live() {
    if (this.#handle !== NONE) return this.#handle;
    throw new ReferenceError("this scope is gone: its `with` has ended, or its clone is deleted");
  }

  /**
   * @param {Scope} scope
   * @param {Kind} kind
   * @param {string} name
   */
  static find(scope, kind, name) {
    return scope.#engine.names.search(scope.#live(), scope.#holders, kind, name);
  }

  /**
   * @param {Scope} caller
   * @param {number} chain
   */
  static call(caller, chain) {
    return caller.#engine.core.scopes_enter(chain, caller.#live());
  }

  /** @param {Scope} scope */
  static end(scope) {
    scope.#engine.core.scopes_release(scope.#handle);
    scope.#handle = NONE;
  }
}

/**
 * @template T
 * @param {Steps<T>} steps
 * @param {() => void} leave
 * @param {(() => void)[]} held
 * @returns {Steps<T>}
 */
function* leaveAfter(steps, leave, held) {
  try {
    return yield* steps;
  } finally {
    const index = held.lastIndexOf(leave);
    if (index >= 0) held.splice(index, 1);
    leave();
  }
}
