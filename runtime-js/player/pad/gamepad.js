// Reads gamepads, whose buttons and axes are numbered as in the standard mapping.
import { steer } from "./layout.js";

const [UP, DOWN, LEFT, RIGHT] = [12, 13, 14, 15];
const START = 9;
/** The four face buttons, the four shoulder buttons, and Select. */
const ACTIONS = 9;
/** A stick seldom comes back to its very middle. */
const REST = 0.4;

function connected() {
  try {
    return navigator.getGamepads().filter((gamepad) => gamepad !== null);
  } catch {
    // A page that is insecure, or in a frame without permission, gets none.
    return [];
  }
}

/** @param {import("./layout.js").Layout} layout */
export function pressedOnGamepads({ crosses, buttons }) {
  const gamepads = connected();
  const main = ["space", "any"].filter((key) => buttons.includes(key));
  const actions = [...new Set([...main, ...buttons])];
  const keys = gamepads.flatMap((gamepad, player) => {
    /** @param {number} number */
    const level = (number) => +!!gamepad.buttons[number]?.pressed;
    const [x = 0, y = 0, otherX = 0, otherY = 0] = gamepad.axes;
    // A second gamepad, or the right stick, has the second direction pad.
    const [own = [], other = []] = player % 2 ? crosses.toReversed() : crosses;
    // With nothing else to do, the first button jumps.
    const wired = actions.length > 0 ? actions.slice(0, ACTIONS) : own.slice(0, 1);
    return [
      ...steer(own, x + level(RIGHT) - level(LEFT), y + level(DOWN) - level(UP), REST),
      ...steer(other, otherX, otherY, REST),
      ...wired.flatMap((key, number) => (key && level(number) ? key : [])),
      ...(level(START) && buttons.includes("enter") ? ["enter"] : []),
    ];
  });
  return { keys, isConnected: gamepads.length > 0 };
}
