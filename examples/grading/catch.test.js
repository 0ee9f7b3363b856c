// Grades "catch what falls", which README.md describes. Pupils choose their own names, speeds and
// ways of building it, so the test finds the sprites and the score by what they do.
import { expect, test } from "sb3-transpile/test";

const ARROWS = ["left arrow", "right arrow"];
let catcher, things, score;

// Plays along from now on: it catches the falls that `isWanted` picks by number, and dodges the rest.
function play(game, isWanted = (_number) => true) {
  const falls = game.track("down", (it) => things?.includes(it.original) ?? it !== catcher);
  const caughtAt = new Map();
  game.eachFrame(() => {
    const low = falls.filter((fall) => fall.isMoving && fall.to.y < catcher.y + 120);
    const wanted = low.filter((fall) => isWanted(falls.indexOf(fall)));
    for (const fall of falls.filter((fall) => !caughtAt.has(fall))) {
      if (wanted.includes(fall) || fall.sprite.touched(catcher)) caughtAt.set(fall, game.time);
    }
    // A sprite that glides, or keeps its x in a variable, will not stay put, so the others go to it.
    const group = [...wanted.map((fall) => fall.sprite), catcher];
    const { x } = group.find((sprite) => sprite.dx !== 0) ?? catcher;
    if (wanted.length > 0) group.forEach((sprite) => (sprite.x = x));
    const dodged = low.find((fall) => !wanted.includes(fall))?.sprite;
    if (dodged) [dodged.x, catcher.x] = dodged.x > 0 ? [150, -180] : [-150, 180];
  });
  const catches = (ago = 0) => [...caughtAt.values()].filter((at) => at <= game.time - ago).length;
  const isFalling = (within = 0.6) => falls.some((fall) => game.time - fall.movedAt < within);
  return { falls, catches, isFalling };
}

function isReset(game, variable) {
  game.restart();
  variable.value = 7;
  play(game);
  return game.run(4, () => variable.value === 0);
}

// In trial games, scenery falls past the catcher, and the score is what acts most like a score.
function findRoles(game) {
  catcher = game.sprite([{ movedBy: ARROWS }, { near: { x: 0, y: -180 } }], "a catcher");
  const clocks = game.whatIf(() => {
    play(game, () => false);
    game.run(8);
    return game.variables((variable) => variable.rises > 0);
  });
  const { falls, isFalling } = play(game);
  game.run(20);
  const caught = falls.filter((it) => it.movedAt < 19 && Math.abs(it.to.y - catcher.y - 50) < 70);
  things = (caught.length > 0 || isFalling() ? caught : falls).map((it) => it.sprite.original);
  const ranked = game.variables().map((variable) => {
    const { name, rises, drops } = variable;
    const signs = [rises > 0, rises >= caught.length - 1, /^(score|points|punkte)$/i.test(name)];
    const isCalm = !clocks.includes(variable) && drops <= 1;
    return { variable, likeness: signs.filter(Boolean).length + (isCalm ? 2 : 0) };
  });
  for (const it of ranked) it.likeness += isReset(game, it.variable) ? 1.5 : 0;
  score = ranked.sort((a, b) => b.likeness - a.likeness)[0]?.variable;
}

function check(name, points, hint, body) {
  test(name, { points, hint }, (game) => {
    if (!things) game.whatIf(() => findRoles(game));
    body(game);
  });
}

check("steer", 2, "Test both arrow keys in a loop that lasts as long as the game.", (game) => {
  const { isFalling } = play(game);
  const drops = game.track("down", (sprite) => sprite === catcher);
  game.never(`"${catcher}" falls, but is steered`, () => drops.some(({ from }) => from.y > 120));
  game.step();
  catcher.x = 0;
  for (const key of ARROWS) game.sprite({ movedBy: key }, `that the ${key} moves "${catcher}"`);
  for (let turn = 0; game.time < 36; turn++) {
    const [key, sign] = turn % 2 === 0 ? ["left arrow", -1] : ["right arrow", 1];
    let distance = 0;
    catcher.x = 0;
    game.hold(key);
    const hasMoved = game.run(5, () => (distance += catcher.dx * sign) > 25);
    if (!hasMoved && turn > 1 && !isFalling(3)) break;
    expect(hasMoved, `the ${key} keeps moving "${catcher}" that way`).toBe(true);
    game.release(key);
    game.run(0.5);
  }
});

check("fall", 2, "Start near the top, then change y by a negative number in a loop.", (game) => {
  const { falls, catches } = play(game);
  game.runUntil("something falls from the top", () => falls.length > 0, 6);
  game.runUntil(`"${falls[0].sprite}" comes down`, () => falls[0].sprite.y < -60 || catches(), 30);
  game.run(40, () => falls.length > 4 || falls.some((fall) => fall.from.y <= 120));
  for (const { from } of falls) expect(from.y, "each fall starts at the top").toBeGreaterThan(120);
});

check("random", 1, "Pick a random x every time that a fall starts.", (game) => {
  const games = [1, 2, 3, 4, 5, 6].map((seed) => {
    game.restart(seed);
    const { falls } = play(game);
    game.runUntil("something falls", () => falls.length > 0, 6);
    game.run(30, () => falls.length >= 3 || game.isStopped);
    return falls.slice(0, 3).map((fall) => Math.round(fall.from.x));
  });
  for (const at of games[0].keys()) {
    const places = new Set(games.map((xs) => xs[at]));
    const shifts = new Set(games.map((xs) => xs[at] - (xs[at - 1] ?? 0)));
    if (places.size > 1 && shifts.size > 1) continue;
    const found = places.size > 1 ? "it followed from the last one" : `it was ${games[0][at]}`;
    game.fail(`fall ${at + 1} starts at a random x`, `${found} in each of six games`);
  }
});

check("reset", 1, "Set the score to 0 when the green flag is clicked.", (game) => {
  expect(isReset(game, score ?? game.variable("score")), `"${score}" is set to 0`).toBe(true);
});

check("score", 2, "Change the score when the thing touches the catcher, and only then.", (game) => {
  score ??= game.variable("score");
  for (const isCatching of [true, false]) {
    game.restart();
    const { catches, isFalling } = play(game, () => isCatching);
    game.never(`"${score}" rises without a catch`, () => score.rises > catches());
    game.always(`each catch raises "${score}"`, () => !isCatching || score.rises >= catches(6));
    game.never(`"${score}" drops`, () => isCatching && catches() > 0 && score.change < 0);
    game.run(6, isFalling);
    for (const key of ARROWS) game.hold(key, 0.1);
    game.run(30, () => catches(6) > 3 || (game.isStopped && !isCatching));
    if (isCatching) expect(score.rises, `a catch raises "${score}"`).toBeGreaterThan(0);
  }
});

check("again", 1, "After a catch, send the thing back to the top or make a new one.", (game) => {
  const { catches } = play(game);
  for (let n = 1; n <= 6; n++) game.runUntil(`fall ${n} is caught`, () => catches() >= n, 20);
});

check("end", 1, "Stop the game when the thing's y is below -160.", (game) => {
  for (const missed of [0, 2]) {
    game.restart();
    const { falls, isFalling } = play(game, (number) => number !== missed);
    const hasLanded = () => falls[missed]?.to.y < -100 && game.time - falls[missed].movedAt > 0.6;
    if (missed === 0) game.runUntil("something reaches the ground", hasLanded, 30);
    else game.run(60, () => hasLanded() || game.isStopped);
    game.run(5);
    game.run(8, () => isFalling() || game.isStopped);
    if (isFalling()) game.fail("a miss ends the game", `"${falls[0].sprite}" still fell 5 s later`);
  }
});
