// Every check here passes on api.blocks.
import { expect, test } from "sb3-transpile/test";

test("frames and seconds", (game) => {
  expect(game.variable("score")).toBe(5);
  game.step();
  expect(game.variable("score")).toBe(0);
  game.run(1);
  expect([game.frame, game.sprite("cloud").x]).toBe([31, 31]);
  expect(game.run(1, () => game.frame === 40)).toBe(true);
  expect(game.run(1, () => false)).toBe(false);
  expect(game.runUntil("it is late", () => game.time > 3 && game.frame)).toBe(91);
});

test("keys are held, repeat and are let go", (game) => {
  const cat = game.sprite("KÄTZCHEN");
  game.hold("Right Arrow", 1);
  game.run(1);
  expect(cat.x).toBe(150);
  game.tap("up arrow");
  expect(cat.y).toBe(1);
  game.hold("up arrow", 1);
  expect(cat.y).toBe(17);
});

test("clicks, sounds, messages and bubbles", (game) => {
  const cat = game.sprite(["cat", /^Kä/]);
  game.click(cat);
  expect([game.sounds, game.messages, game.said, cat.said]).toBe([
    ["meow"],
    ["purr"],
    ["Purr"],
    ["Purr"],
  ]);
  expect([cat.bubble, game.sprite("wall").said]).toBe(["Purr", []]);
  game.click(game.stage);
  expect(game.stage.costume).toBe("night");
});

test("dragging", (game) => {
  const [wall, cat] = [game.sprite("wall"), game.sprite("kätzchen")];
  game.drag(wall, { x: -50, y: -120 });
  game.drag(cat, { x: 100, y: 100 });
  expect([wall.position, cat.position]).toBe([
    { x: -50, y: -120 },
    { x: 0, y: 0 },
  ]);
});

test("questions and lists", (game) => {
  game.tap("q");
  expect(game.question).toBe("Name?");
  game.answer("Ada");
  game.step();
  expect(game.list("names")).toBe(["a", 7, "Ada"]);
  expect(game.question).toBe(undefined);
  game.list().items = [true];
  expect(game.list().items).toHaveLength(1);
});

test("a variable takes a value of any type, and blocks convert it as Scratch does", (game) => {
  game.step();
  game.variable("score").value = "word";
  game.tap("h");
  expect(game.variable("half")).toBe(1);
  expect([game.variable("ticks").visible, game.variable("half").visible]).toBe([true, false]);
});

test("things are found by what they do, and the game is left as it was", (game) => {
  const cat = game.sprite({ movedBy: ["left arrow", "right arrow"] });
  expect(cat.name).toBe("Kätzchen");
  expect(game.sprites({ movedBy: "z" })).toHaveLength(0);
  expect(game.sprite({ near: { x: 240, y: -180 } }).name).toBe("Wall");
  expect(game.frame).toBe(0);
  game.step();
  expect(game.variables({ raisedBy: () => game.click(cat) }).map(String)).toBe(["☁ Score"]);
  game.click(cat);
  game.click(cat);
  const { rises, drops } = game.variable("score");
  expect([rises, drops]).toBe([2, 1]);
});

test("a copy has all that was done, and changes nothing", (game) => {
  const cat = game.sprite("kätzchen");
  cat.goTo({ x: -100, y: 20 });
  game.hold("right arrow");
  game.step(4);
  expect(game.whatIf(() => (game.step(2), cat.position))).toBe({ x: -70, y: 20 });
  expect([cat.x, cat.dx, game.frame]).toBe([-80, 5, 4]);
});

test("a touch within a frame is seen, even when it is asked about afterwards", (game) => {
  const [cat, wall] = [game.sprite("kätzchen"), game.sprite("wall")];
  game.hold("j");
  game.step();
  expect([cat.touched(wall), wall.touched(cat), cat.touched("#0000ff")]).toBe([true, true, true]);
  expect([cat.touching(wall), cat.touched("edge"), cat.x]).toBe([false, false, 0]);
  game.step();
  expect(cat.touched(wall)).toBe(false);
});

test("clones and their trips", (game) => {
  const falls = game.track("down");
  game.tap("d");
  const [clone] = game.sprite("drop").clones;
  expect([clone.isClone, clone.variable("speed").value, clone.original.variable().value]).toBe([
    true,
    10,
    0,
  ]);
  game.run(1);
  expect([clone.isDeleted, clone.visible, game.sprites("drop").length]).toBe([true, false, 1]);
  expect(falls.map(({ from, to }) => [from.y, to.y])).toBe([[125, 25]]);
});

test("the pen and colours", (game) => {
  game.tap("p");
  const line = {
    kind: "line",
    from: { x: 0, y: 0 },
    to: { x: 0, y: -50 },
    color: "#ff0000",
    size: 6,
  };
  expect(game.penMarks.at(-1)).toBe(line);
  expect([game.colorAt({ x: 0, y: -10 }), game.colorAt({ x: 50, y: 0 })]).toBe([
    "#ff0000",
    "#ddeeff",
  ]);
  game.tap("e");
  expect(game.penMarks).toHaveLength(0);
});

test("stopping, and the flag again", (game) => {
  game.tap("s");
  expect(game.isStopped).toBe(true);
  game.greenFlag();
  game.step();
  expect(game.isStopped).toBe(false);
});

test("blocks count only where they can run", (game) => {
  const cat = game.sprite("kätzchen");
  const kinds = ["loop", "custom block", "message", "pen down", "stamp", "repeat until"];
  expect(kinds.map((kind) => cat.countBlocks(kind))).toBe([1, 1, 1, 1, 0, 0]);
  expect(["loop", "Pick Random", "clone"].map((kind) => game.countBlocks(kind))).toBe([4, 1, 1]);
  expect(game.sprite("cloud").countBlocks()).toBe(3);
});

const draws = [];
test("seeds", { seeds: [1, 2, 1] }, (game) => {
  game.run(2);
  draws.push([game.variable("rolled").value, Math.random()]);
  expect([Date.now(), new Date().getHours()]).toBe([Date.UTC(2024, 0, 1, 0, 0, 2), 0]);
});

test("chance follows the seed", (game) => {
  expect(draws[2]).toBe(draws[0]);
  draws[1].forEach((draw, index) => expect(draw).not.toBe(draws[0][index]));
  game.restart(2);
  game.step();
  expect(game.variable("rolled")).toBe(draws[1][0]);
});
