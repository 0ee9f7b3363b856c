// Makes seeded random projects in the .blocks notation: mixed types, recursion, warp, clones,
// messages, monitors, and sprites pushed to their limits. Each ends by itself within a frame, however its loops and calls fall.
// To write some for recording in Scratch: node random-program.mjs FOLDER FIRST_SEED COUNT
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const WHOLE = ["0", "1", "2", "3", "-1", "5", "7", "10", "37", "65", "-4"];
const FRACTIONS = [
  "0.5",
  "-2.5",
  "0.1",
  "1.25",
  "0.004",
  "3.14159265",
  "1e308",
  "-1e308",
  "1e-320",
];
const ODD = ["", " ", "-0", "2.0", "007", "1e3", "0x10", " 4 ", "Infinity", "-Infinity", "NaN"];
const WORDS = ["a", "B", "cat", "Cat", "true", "false", "last", "random", "any", "all", "É", "?"];
// The engines' libraries round the others differently, and a program can magnify that.
const MATH = ["abs", "floor", "ceiling", "sqrt", "sin", "cos"];
const HUGE = ["(/ 1 0)", "(/ -1 0)", '"1e300"', '"-7e45"', '"3e30"'];
const PROPERTIES = ["x position", "y position", "direction", "size", "volume"];
const MESSAGES = ["go", "tick", "turn"];

class Author {
  #state;

  constructor(seed) {
    this.#state = Math.imul(seed, 0x9e3779b1) || 1;
    // Most programs keep mostly to numbers, or no fast form would be admitted.
    this.oddness = this.pick([0, 0, 0.03, 0.1, 0.4]);
    this.fractions = this.pick([0, 0.05, 0.3]);
    this.waits = this.pick([0, 0.04, 0.2]);
    this.geometry = this.pick([0, 0.1, 0.3]);
  }

  draw() {
    this.#state ^= this.#state << 13;
    this.#state ^= this.#state >>> 17;
    this.#state ^= this.#state << 5;
    return (this.#state >>> 0) / 2 ** 32;
  }

  chance = (share) => this.draw() < share;
  pick = (items) => items[Math.floor(this.draw() * items.length)];
  oneOf = (...makers) => this.pick(makers)();
  some = (most, make) =>
    Array.from({ length: Math.floor(this.draw() * (most + 1)) }, make).join(" ");

  literal() {
    if (this.chance(this.oddness)) return JSON.stringify(this.pick(this.pick([ODD, WORDS])));
    return JSON.stringify(this.pick(this.chance(this.fractions) ? FRACTIONS : WHOLE));
  }

  variable = () => this.pick(this.variables);
  list = () => this.pick(this.lists);

  value(depth = 2) {
    if (depth === 0 || this.chance(0.3)) {
      return this.chance(0.35)
        ? this.literal()
        : this.pick([...this.variables, ...this.parameters]);
    }
    const inner = () => this.value(depth - 1);
    if (this.chance(this.geometry)) return this.strained(this.property());
    if (this.chance(this.oddness + 0.03)) {
      return this.oneOf(
        () => `(join ${this.literal()} (letter ${inner()} ${inner()}))`,
        () => `(join (length ${inner()}) ${this.literal()})`,
        () => `(letter ${inner()} ${this.list()})`,
        () => this.condition(depth - 1),
        () =>
          `(of "${this.pick(["a", "s", "x position", "costume #"])}" "${this.pick(["One", "Two", "_stage_"])}")`,
      );
    }
    return this.oneOf(
      () => `(${this.pick(["+", "-", "+", "*"])} ${inner()} ${inner()})`,
      () => `(${this.pick(["+", "-", "*", "mod"])} ${inner()} ${this.literal()})`,
      () => `(${this.chance(this.fractions) ? "/" : "mod"} ${inner()} ${inner()})`,
      () => `(item ${this.list()} ${inner()})`,
      () => `(math "${this.chance(this.fractions) ? this.pick(MATH) : "abs"}" ${inner()})`,
      () => `(random ${inner()} ${inner()})`,
      () => this.pick([`(count ${this.list()})`, `(round ${inner()})`, '(which-costume "number")']),
      () => `(index-of ${this.list()} ${inner()})`,
    );
  }

  property() {
    return this.oneOf(
      () => this.pick(["(x)", "(y)", "(direction)", "(size)", "(size)", "(volume)", "(tempo)"]),
      () => `(of "${this.pick(PROPERTIES)}" "${this.pick(["One", "Two"])}")`,
      () => `(distance "${this.pick(["One", "Two", "_mouse_"])}")`,
    );
  }

  /** Arithmetic that goes wrong if a number is infinite or NaN where it was proven not to be. */
  strained(number) {
    return this.oneOf(
      () => `(+ (* ${number} 0) 5)`,
      () => `(+ (mod ${number} 10) 1)`,
      () => `(+ (* (* ${number} ${number}) 0) 1)`,
      () => `(+ ${number} 1)`,
    );
  }

  /** A block that changes a property, often by far too much. */
  reshape() {
    const amount = () => (this.chance(0.5) ? this.pick(HUGE) : this.value(1));
    const word = this.pick([
      "set-size",
      "change-size",
      "point",
      "turn",
      "move",
      "set-x",
      "change-y",
    ]);
    return this.oneOf(
      () => `(${word} ${amount()})`,
      () => `(costume "blank") (${word} ${amount()}) (costume "one")`,
      () => this.pick(['(go-to "One")', '(point-to "Two")', "(bounce)", `(set-tempo ${amount()})`]),
    );
  }

  condition(depth = 1) {
    const compare = () =>
      `(${this.pick(["<", "=", ">"])} ${this.value(depth)} ${this.value(depth)})`;
    if (depth === 0 || this.chance(0.6)) return compare();
    return this.oneOf(
      () => `(${this.pick(["and", "or"])} ${compare()} ${compare()})`,
      () => `(not ${compare()})`,
      () => `(has ${this.list()} ${this.value(0)})`,
      () => `(contains ${this.value(0)} ${this.value(0)})`,
    );
  }

  stack(depth, most = 4) {
    return this.some(most, () => this.statement(depth));
  }

  statement(depth) {
    if (this.chance(this.waits)) return this.waiting();
    if (this.chance(this.geometry)) return this.reshape();
    if (depth > 0 && this.chance(0.33)) return this.compound(depth - 1);
    return this.oneOf(
      () => `(set ${this.variable()} ${this.value()})`,
      () => `(set ${this.variable()} ${this.value()})`,
      () => `(change ${this.variable()} ${this.value(1)})`,
      () => `(if (< (count log) 400) (add log (join ${this.value()} (join "@" turns))))`,
      () => this.listCommand(),
      () => this.call(),
      () => this.call(),
      () => (this.chance(0.4) ? this.action() : `(change ${this.variable()} 1)`),
    );
  }

  listCommand() {
    const list = this.list();
    return this.oneOf(
      () => `(if (< (count ${list}) 12) (add ${list} ${this.value(1)}))`,
      () => `(if (< (count ${list}) 12) (insert ${list} ${this.value(1)} ${this.value(1)}))`,
      () => `(replace ${list} ${this.value(1)} ${this.value(1)})`,
      () => (this.chance(0.1) ? `(clear ${list})` : `(delete ${list} ${this.value(1)})`),
    );
  }

  action() {
    return this.oneOf(
      () => `(say ${this.value(1)})`,
      () => `(costume ${this.value(0)})`,
      () => `(show-variable ${this.variable()})`,
      () => `(broadcast "${this.pick(MESSAGES)}")`,
      () => `(if (< clones 5) (change clones 1) (clone "_myself_"))`,
      () =>
        `(if ${this.condition()} ${this.pick(["(delete-clone)", '(stop "other scripts in sprite")'])})`,
      () => `(change-x (mod (round ${this.value(0)}) 9))`,
    );
  }

  waiting() {
    return this.oneOf(
      () => `(wait ${this.pick(["0", "0.05"])})`,
      () => `(say-for ${this.value(0)} 0.03)`,
      () => `(set-volume ${this.pick(WHOLE)})`,
      () => `(play-wait ${this.pick(['"pop"', '"none"', this.variable()])})`,
      () => `(broadcast-wait "${this.pick(MESSAGES)}")`,
      () => `(wait-until (> (mod turns 4) 1))`,
    );
  }

  compound(depth) {
    const body = () => this.stack(depth, 3);
    const bounded = (loop) => `(repeat 1 ${loop})`;
    return this.oneOf(
      () => `(if ${this.condition()} ${body()})`,
      () => `(if-else ${this.condition()} (then ${body()}) (else ${body()}))`,
      () => `(if ${this.condition()} ${body()} (stop "this script"))`,
      () => `(repeat ${this.pick(["2", "2.5", `(mod (round ${this.value(0)}) 3)`])} ${body()})`,
      () => `(until (or (> fuel 60) ${this.condition()}) (change fuel 1) ${body()})`,
      () => `(for-each ${this.variable()} ${this.pick(["2", "1.5"])} ${body()})`,
      () => (this.chance(0.5) ? `(at-once ${body()})` : bounded(body())),
    );
  }

  /** A block's first parameter counts down, and all calls share a budget. */
  call() {
    const depth = this.parameters.length > 0 ? "(- n 1)" : this.pick(["1", "2", "3"]);
    return `(call f${this.pick([0, 1, 2, 3])} ${depth} ${this.value(1)})`;
  }

  sprite(name) {
    this.variables = ["a", "b", "c", "d", "s", "t"];
    this.lists = ["own", "shared"];
    const blocks = [0, 1, 2, 3].map((index) => {
      this.parameters = ["n", "p"];
      const guard = `(change calls 1) (if (or (< n 1) (> calls 400)) (stop "this script"))`;
      const body = `${this.chance(0.7) ? guard : ""} ${this.statement(2)} ${this.stack(2)}`;
      // One with no guard calls nothing.
      const safe = body.startsWith(guard) ? body : body.replaceAll(/\(call f\d/g, "(call leaf");
      return `(${this.chance(0.45) ? "warp" : "define"} (f${index} n p) ${safe})`;
    });
    this.parameters = [];
    const hats = [
      "(flag)",
      "(flag)",
      "(on-clone)",
      ...MESSAGES.map((it) => `(on-message "${it}")`),
    ];
    const scripts = hats
      .filter((_, index) => index === 0 || this.chance(0.5))
      .map((hat) => `(script ${hat} ${this.stack(3, 6)} ${this.call()} ${this.stack(1)})`);
    const declared = ["a", "b", "c", "d"].map((it) => `(var ${it} ${this.literal()})`).join(" ");
    const blank = this.chance(0.5) ? '(look "blank" 0 0)' : "";
    return `(sprite ${name} (look "one") (look "3") (look "2") ${blank} (monitor a) (sound "pop" 0.05) ${declared}
  (list own ${this.some(5, () => this.literal())})
  (define (leaf n p) (change a p))
  ${[...blocks, ...scripts].join("\n  ")})`;
  }

  project(seed) {
    return `; scenario {"frames": 16, "passes": 6, "seed": ${seed}}
(stage (var s ${this.literal()}) (var t ${this.literal()}) (var turns 0) (var fuel 0) (var calls 0) (var clones 0)
  (list shared ${this.some(5, () => this.literal())}) (list log)
  (script (flag) (forever (change turns 1) (set fuel 0) (set calls (math "floor" (/ calls 2))))))
${this.sprite("One")}
${this.sprite("Two")}
`;
  }
}

export function randomProgram(seed) {
  return new Author(seed).project(seed);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, first, count] = process.argv.slice(2);
  for (let seed = Number(first); seed < Number(first) + Number(count); seed++) {
    writeFileSync(join(folder, `${seed}.blocks`), randomProgram(seed));
  }
}
