// Scratch's Makey Makey extension. The board is a keyboard, so these blocks need only keys.

/** @import { Sprite } from "sb3-transpile/runtime" */

const KEYS = new Map([
  ["SPACE", "space"],
  ["LEFT", "left arrow"],
  ["RIGHT", "right arrow"],
  ["UP", "up arrow"],
  ["DOWN", "down arrow"],
]);
const REMEMBERED_PRESSES = 100;
/** How long a sequence counts as just pressed, in ms. */
const SEQUENCE_TIME = 100;

/** @typedef {{ presses: { key: string, time: number }[], isBeat: boolean }} Board */

/** By stage. @type {WeakMap<Sprite, Board>} */
const boards = new WeakMap();

/** @param {Sprite} stage */
export function setup(stage) {
  const { host } = stage;
  /** @type {Board} */
  const board = { presses: [], isBeat: true };
  boards.set(stage, board);
  host.onKey((key) => {
    if (!stage.keyPressed("any")) board.isBeat = true;
    board.presses.push({ key: key.split(" ")[0].toUpperCase(), time: host.time });
    if (board.presses.length > REMEMBERED_PRESSES) board.presses.shift();
  });
  host.onFrame(() => (board.isBeat = !board.isBeat));
  host.onStop(() => (board.presses = []));
}

/**
 * It is true in every other frame, so that a key that is held starts the script again and again.
 * @param {Sprite} sprite
 * @param {string} key
 */
export function makeyKeyPressed(sprite, key) {
  return !!boards.get(sprite.stage)?.isBeat && sprite.keyPressed(KEYS.get(key) ?? key);
}

/**
 * @param {Sprite} sprite
 * @param {string} sequence Such as "LEFT UP RIGHT".
 */
export function pressedInOrder(sprite, sequence) {
  const keys = sequence.toUpperCase().split(" ");
  const presses = boards.get(sprite.stage)?.presses ?? [];
  /** @param {Board["presses"][number]} last @param {number} at */
  const endsSequence = (last, at) =>
    sprite.host.time - last.time < SEQUENCE_TIME &&
    keys.every((key, index) => presses[at + 1 - keys.length + index]?.key === key);
  return keys.length > 1 && presses.some(endsSequence);
}

export const blocks = {
  makeymakey_whenMakeyKeyPressed: { run: makeyKeyPressed, inputs: { KEY: "string" }, hat: "edge" },
  makeymakey_whenCodePressed: { run: pressedInOrder, inputs: { SEQUENCE: "string" }, hat: "edge" },
};
