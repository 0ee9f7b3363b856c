/**
 * src/runtime/scopes/handles.rs. Parts are known by handles, and -1 stands for none.
 * @typedef {object} ScopeExports
 * @property {() => number} scopes_declarations
 * @property {(declarations: number, name: number, slot: number) => void} scopes_declare
 * @property {(holder: number, declarations: number) => number} scopes_object
 * @property {(holder: number, parent: number) => number} scopes_domain
 * @property {(part: number, name: number, slot: number) => void} scopes_define
 * @property {(domain: number) => number} scopes_chain
 * @property {(chain: number, caller: number) => number} scopes_enter
 * @property {(activation: number, object: number, isWith: boolean) => number} scopes_push Gives the
 *   depth before the push.
 * @property {(activation: number, depth: number) => void} scopes_unwind
 * @property {(activation: number, classObject: number) => number} scopes_capture
 * @property {(part: number, name: number) => number} scopes_find A slot, with its holder as result 0.
 * @property {(activation: number, index: number) => number} scopes_local A holder.
 * @property {(activation: number, index: number) => number} scopes_outer A holder.
 * @property {(activation: number) => number} scopes_caller_domain A holder.
 * @property {(handle: number) => void} scopes_release
 * @property {() => number} scopes_held
 */

export const NONE = -1;
