// The stage as src/grading/records.rs reads it.

/** @import { Engine } from "../engine/engine.js" */

/** A report shows no more variables beside a picture, and no more of each value. */
const MOST_VARIABLES = 6;
const LONGEST_VALUE = 24;

/**
 * Drawing leaves no mark on the run, which may go on.
 * @param {Engine} engine
 * @param {(bytes: Uint8Array) => string} toBase64
 */
export function picture(engine, toBase64) {
  const { core, stage } = engine;
  core.stage_save();
  core.stage_draw();
  const frame = toBase64(core.receive());
  const speakers = engine.layers().filter((actor) => actor.isBubbleOpen && !actor.isStage);
  const bubbles = speakers.map(({ slot, bubble }) => {
    core.bubble_bounds(slot);
    const bounds = [0, 1, 2, 3].map((index) => core.result(index));
    return { text: bubble.text, think: bubble.kind === "think", bounds };
  });
  core.stage_restore();

  const variables = Object.entries(stage.sprite.vars).map(([key, value]) => {
    const shown = typeof value === "number" ? Number(value.toFixed(2)) : value;
    return [stage.sheet.data.vars?.[key]?.name ?? key, String(shown).slice(0, LONGEST_VALUE)];
  });
  return { frame, bubbles, variables: variables.slice(0, MOST_VARIABLES) };
}
