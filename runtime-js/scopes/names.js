// Builds a project's scopes in the Rust module, each when it is first needed. Rust says which
// holder has a name and in which slot; the values stay here.
import { declaredBinding, madeBinding, tableOf } from "./bindings.js";
import { NONE } from "./exports.js";
import { Scope } from "./scope.js";

/** @import { Actor } from "../engine/actor.js" */
/** @import { Engine } from "../engine/engine.js" */
/** @import { Sheet } from "../engine/sheet.js" */
/** @import { Binding, DataKind } from "./bindings.js" */

/** @typedef {DataKind | "definition"} Kind */
/**
 * An object or a domain.
 * @typedef {object} Holder
 * @property {number} id
 * @property {number} handle
 * @property {unknown} self The sprite or the class that it stands for.
 * @property {any[]} slots Bindings for a sprite, and otherwise what is defined.
 */
/** @typedef {Holder & { answers: Map<string, Binding | undefined>, scope?: Scope }} Instance */
/** @typedef {{ handle: number, holders: Holder[] }} Chain */

export class Names {
  #engine;
  #core;
  /** @type {Record<Kind, Map<string, number>>} */
  #numbers = { variable: new Map(), list: new Map(), definition: new Map() };
  #lastNumber = 0;
  /** @type {Map<Actor, Instance>} */
  #instances = new Map();
  /** @type {Map<Sheet, { handle: number, members: [DataKind, string][] }>} */
  #declarations = new Map();
  /** @type {Map<Sheet, Chain>} */
  #chains = new Map();
  /** @type {{ libraries: Holder, project: Holder } | undefined} */
  #domains;
  /** @type {Scope | undefined} */
  #libraryScope;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
    this.#core = engine.core;
  }

  /**
   * As a script of the actor sees it.
   * @param {Actor} actor
   * @param {DataKind} kind
   * @param {string} name
   * @returns {Binding | undefined}
   */
  find(actor, kind, name) {
    return Scope.find(this.scopeOf(actor), kind, name);
  }

  /**
   * In one scope only, as the `of` block searches. A loop that asks again stays in JavaScript.
   * @param {Actor} owner
   * @param {DataKind} kind
   * @param {string} name
   * @returns {Binding | undefined}
   */
  findOwn(owner, kind, name) {
    const instance = this.instance(owner);
    if (kind === "list") return this.search(instance.handle, [instance], kind, name);
    const { answers } = instance;
    const known = answers.get(name);
    if (known || answers.has(name) || !this.#numbers.variable.has(name)) return known;
    return answers.set(name, this.search(instance.handle, [instance], kind, name)).get(name);
  }

  /**
   * @param {number} handle
   * @param {Holder[]} holders All that the search can reach.
   * @param {Kind} kind
   * @param {string} name
   */
  search(handle, holders, kind, name) {
    const number = this.#numbers[kind].get(name);
    const slot = number === undefined ? NONE : this.#core.scopes_find(handle, number);
    if (slot === NONE) return undefined;
    const id = this.#core.result(0);
    return holders.find((holder) => holder.id === id)?.slots[slot];
  }

  /**
   * Adds a name at run time, or sets the one that the owner has.
   * @param {Actor} owner
   * @param {string} name
   * @param {unknown} value An array makes a list.
   */
  define(owner, name, value) {
    const kind = Array.isArray(value) ? "list" : "variable";
    const existing = this.findOwn(owner, kind, name);
    if (existing) return existing.write(value);
    const { handle, slots, answers } = this.instance(owner);
    const slot = slots.push(madeBinding(owner, kind, name, value)) - 1;
    this.#core.scopes_define(handle, this.#number(kind, name), slot);
    answers.delete(name);
  }

  /** The sprite itself on the stack, above the chain of its class. @param {Actor} actor */
  scopeOf(actor) {
    const instance = this.instance(actor);
    if (!instance.scope) {
      const chain = this.#classChain(actor.sheet);
      const activation = this.#core.scopes_enter(chain.handle, NONE);
      this.#core.scopes_push(activation, instance.handle, false);
      instance.scope = new Scope(this.#engine, activation, [...chain.holders, instance]);
    }
    return instance.scope;
  }

  /** The stage, above the libraries' domain. It knows of a caller only the project's domain. */
  get libraryScope() {
    if (!this.#libraryScope) {
      const { libraries, project } = this.#bothDomains();
      const { stage } = this.#engine;
      const chain = this.#chain(libraries, NONE);
      const activation = Scope.call(this.scopeOf(stage), chain);
      this.#core.scopes_release(chain);
      const holders = [libraries, project, this.instance(stage)];
      this.#libraryScope = new Scope(this.#engine, activation, holders);
    }
    return this.#libraryScope;
  }

  /** @param {Actor} clone */
  forgetClone(clone) {
    const instance = this.#instances.get(clone);
    if (!instance) return;
    this.#instances.delete(clone);
    this.#core.scopes_release(instance.handle);
    if (instance.scope) Scope.end(instance.scope);
  }

  /**
   * @param {Actor} actor
   * @returns {Instance}
   */
  instance(actor) {
    return this.#instances.get(actor) ?? this.#addInstance(actor);
  }

  /** @param {Actor} actor */
  #addInstance(actor) {
    if (this.#engine.actors[actor.slot] !== actor || actor.isDeleted) {
      throw new ReferenceError(`this clone of "${actor.name}" has been deleted`);
    }
    const { handle, members } = this.#declarationsOf(actor.sheet);
    const slots = members.map(([kind, key]) => declaredBinding(actor, kind, key));
    const instance = { ...this.#object(handle, actor.sprite, slots), answers: new Map() };
    this.#instances.set(actor, instance);
    return instance;
  }

  /** @param {Sheet} sheet */
  #declarationsOf(sheet) {
    let declarations = this.#declarations.get(sheet);
    if (declarations) return declarations;
    declarations = { handle: this.#core.scopes_declarations(), members: [] };
    for (const kind of /** @type {const} */ (["variable", "list"])) {
      for (const key of Object.keys(sheet.original.sprite[tableOf(kind)])) {
        const number = this.#number(kind, sheet.data[tableOf(kind)]?.[key]?.name ?? key);
        const slot = declarations.members.push([kind, key]) - 1;
        this.#core.scopes_declare(declarations.handle, number, slot);
      }
    }
    this.#declarations.set(sheet, declarations);
    return declarations;
  }

  /** The stage, then the class, which declares the methods. @param {Sheet} sheet */
  #classChain(sheet) {
    let chain = this.#chains.get(sheet);
    if (chain) return chain;
    const core = this.#core;
    const members = Object.entries(Object.getOwnPropertyDescriptors(sheet.data.class.prototype));
    const methods = members.filter(([name, { value }]) => value && name !== "constructor");
    const declarations = core.scopes_declarations();
    for (const [slot, [name]] of methods.entries()) {
      core.scopes_declare(declarations, this.#number("definition", name), slot);
    }
    const slots = methods.map(([, { value }]) => value);
    const shared = this.#object(declarations, sheet.data.class, slots);
    const { libraries, project } = this.#bothDomains();
    const holders = [libraries, project, this.instance(this.#engine.stage), shared];
    chain = { handle: this.#chain(project, shared.handle), holders };
    core.scopes_release(declarations);
    this.#chains.set(sheet, chain);
    return chain;
  }

  /**
   * What top-level code in the domain captures, for a class or else for a function.
   * @param {Holder} domain
   * @param {number} classObject
   */
  #chain(domain, classObject) {
    const core = this.#core;
    const empty = core.scopes_chain(domain.handle);
    const topLevel = core.scopes_enter(empty, NONE);
    core.scopes_push(topLevel, this.instance(this.#engine.stage).handle, false);
    const chain = core.scopes_capture(topLevel, classObject);
    core.scopes_release(topLevel);
    core.scopes_release(empty);
    return chain;
  }

  #bothDomains() {
    if (!this.#domains) {
      const { project, sprites } = this.#engine;
      const blocks = (project.libraries ?? []).flatMap(({ blocks }) => Object.entries(blocks));
      const libraries = this.#domain(NONE, blocks);
      const originals = Array.from(sprites.values(), ({ name, original }) => {
        return /** @type {[string, unknown]} */ ([name, original.sprite]);
      });
      this.#domains = { libraries, project: this.#domain(libraries.handle, originals) };
    }
    return this.#domains;
  }

  /**
   * @param {number} parent
   * @param {[string, unknown][]} definitions
   * @returns {Holder}
   */
  #domain(parent, definitions) {
    const id = ++this.#lastNumber;
    const handle = this.#core.scopes_domain(id, parent);
    for (const [slot, [name]] of definitions.entries()) {
      this.#core.scopes_define(handle, this.#number("definition", name), slot);
    }
    return { id, handle, self: undefined, slots: definitions.map(([, value]) => value) };
  }

  /**
   * @param {number} declarations
   * @param {unknown} self
   * @param {unknown[]} slots
   * @returns {Holder}
   */
  #object(declarations, self, slots) {
    const id = ++this.#lastNumber;
    return { id, handle: this.#core.scopes_object(id, declarations), self, slots };
  }

  /**
   * @param {Kind} kind
   * @param {string} name
   */
  #number(kind, name) {
    const number = this.#numbers[kind].get(name) ?? ++this.#lastNumber;
    this.#numbers[kind].set(name, number);
    return number;
  }
}
