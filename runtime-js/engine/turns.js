// How long scripts may run before a page gets to breathe. See "Long scripts" in docs/output.md.

/** What a pausable twin yields when `turns.left` has run out. */
export const LOOK = 5;

/** Reading the clock costs as much as a hundred quick turns. */
const TURNS_BETWEEN_LOOKS = 2000;

export const turns = {
  /** How many more loop turns and calls may be made before the next look at the clock. */
  left: TURNS_BETWEEN_LOOKS,
  /** Whether plain twins are saving their locals and returning, so that the thread can pause. */
  isUnwinding: false,
  /** The locals of the plain twin that is about to go on. @type {unknown[] | undefined} */
  frame: undefined,
};

/** By a sprite's class, what puts its pausable twins in place. @type {Map<Function | object, () => void>} */
export const offers = new Map();

/** @param {{ host: { isLate?: () => boolean } }} engine */
export function isLate({ host }) {
  turns.left = TURNS_BETWEEN_LOOKS;
  return host.isLate?.() ?? false;
}
