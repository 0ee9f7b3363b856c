// Grades the boat race, which README.md describes. Every pupil starts from the same course.
import { expect, test } from "sb3-transpile/test";

const WOOD = "#663b00";
const SAND = "#ffee88";
const START = { x: -180, y: -130 };
const ISLAND = { x: 190, y: 130 };
// The way round the two walls.
const BUOYS = [
  { x: -180, y: 130 },
  { x: -10, y: 130 },
  { x: -10, y: -125 },
  { x: 190, y: -125 },
];

// The boat is whatever the pointer moves. Three seconds are left for the race to begin.
function launch(game) {
  const pointAway = () => {
    game.moveMouse(BUOYS[0]);
    game.run(3);
  };
  const boat = game.sprite([{ movedBy: pointAway }, "boat"], "a boat that follows the pointer");
  game.moveMouse(START);
  game.run(3);
  return boat;
}

function sail(game, boat, to) {
  game.moveMouse(to);
  game.runUntil(`"${boat}" reaches the pointer`, () => boat.distanceTo(to) < 15, 20);
}

function finish(game, boat) {
  for (const buoy of BUOYS) sail(game, boat, buoy);
  game.moveMouse(ISLAND);
  game.runUntil(`"${boat}" reaches the island`, () => boat.touched(SAND), 20);
}

test("start", { hint: "Go to the bottom left corner when the green flag is clicked." }, (game) => {
  const boat = launch(game);
  boat.goTo(BUOYS[3]);
  game.greenFlag();
  game.runUntil(`"${boat}" goes to the start`, () => boat.distanceTo(START) < 40, 3);
});

test("follow", { points: 3, hint: "In a loop, point towards the pointer and move." }, (game) => {
  const boat = launch(game);
  expect(boat.countBlocks("loop"), `"${boat}" has a loop`).toBeGreaterThan(0);
  game.never(`"${boat}" jumps`, () => Math.abs(boat.dx) > 30 || Math.abs(boat.dy) > 30);
  for (const buoy of BUOYS) sail(game, boat, buoy);
});

test("crash", { points: 2, hint: "If the boat touches brown, go back to the start." }, (game) => {
  const boat = launch(game);
  // It steers into the first wall, and then from the far side into the second.
  for (const buoys of [BUOYS.slice(0, 1), BUOYS]) {
    for (const buoy of buoys) sail(game, boat, buoy);
    game.moveMouse({ x: buoys === BUOYS ? 85 : -95, y: 0 });
    game.runUntil(`"${boat}" reaches the wall`, () => boat.touched(WOOD), 20);
    game.runUntil(`"${boat}" goes back to the start`, () => boat.distanceTo(START) < 40, 4);
  }
});

test("win", { points: 2, hint: "In the loop, say something if the boat touches sand." }, (game) => {
  const boat = launch(game);
  const before = game.said.length;
  const stop = game.never("it cheers too early", () => boat.x < 100 && game.said.length > before);
  finish(game, boat);
  stop();
  game.runUntil("something is said on the island", () => game.said.length > before, 2);
});

test("time", { points: 2, hint: "Count the seconds from 0, and stop at the island." }, (game) => {
  const boat = launch(game);
  game.run(2);
  const clock = game.variable((variable) => variable.rises > 0, "a variable that counts the time");
  expect(clock, `"${clock}" counts the seconds from 0`).toBeNear(game.time - 1.5, 2);
  finish(game, boat);
  game.run(4);
  game.never(`"${clock}" goes on after the race`, () => clock.change > 0);
  game.run(3);
});
