// Tells the command which script was running when a run reached its time limit.
import { running } from "../engine/thread.js";
import { toJson } from "./job.js";

/**
 * The record that ends a late run.
 * @param {string} [stack] The calls that were interrupted.
 */
export function lateRecord(stack = "") {
  // Between turns, `running.thread` is only the last one that ran.
  const { actor, script } = (/engine[/\\]thread\.js/.test(stack) && running.thread) || {};
  return toJson({ sprite: actor?.name, script: script?.label, stack });
}
