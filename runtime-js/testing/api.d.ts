// The types of "sb3-transpile/test", which a NAME.test.js imports. docs/test-api.md is its manual.

/**
 * Adds a check. Each check gets the project afresh, as it was saved, with the green flag just
 * clicked and no frame run yet.
 */
export function test(name: string, body: Body): void;
export function test(name: string, options: CheckOptions, body: Body): void;

export type Body = (game: Game) => void | Promise<void>;

export interface CheckOptions {
  /** What the check is worth. By default 1. */
  points?: number;
  /** What the pupil is told if the check fails. */
  hint?: string;
  /** Repeats the check with the seeds from 1 to this number, or with each seed of a list. */
  seeds?: number | number[];
  /** "project" follows the project's TurboWarp settings, such as its frame rate. */
  settings?: "scratch" | "project";
}

/** Fails the check unless the value is as the matcher says. `what` is a sentence, such as "the cat moves". */
export function expect(value: unknown, what?: string): Matchers & { not: Matchers };

export interface Matchers {
  /** Compares as Scratch's `=` does, so 5 is "5" and "Hi" is "hi". Lists are compared item by item. */
  toBe(wanted: unknown): void;
  /** The same as `toBe`. */
  toEqual(wanted: unknown): void;
  /** Within `margin` of the number, by default 0.5. */
  toBeNear(wanted: number, margin?: number): void;
  toBeGreaterThan(limit: number): void;
  toBeGreaterThanOrEqual(limit: number): void;
  toBeLessThan(limit: number): void;
  toBeLessThanOrEqual(limit: number): void;
  /** Text that has this in it, in any letter case, or a list that has this item. */
  toContain(part: unknown): void;
  /** Text in which the pattern finds a match, or a list with such an item. */
  toMatch(pattern: RegExp): void;
  toHaveLength(length: number): void;
  toBeTruthy(): void;
  toBeFalsy(): void;
}

export type Value = number | string | boolean;

/** A place on the stage. A sprite is one too. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** One character or one of Scratch's or TurboWarp's names. "mouse" is the pointer's button. */
export type Key =
  | "space"
  | "enter"
  | "left arrow"
  | "right arrow"
  | "up arrow"
  | "down arrow"
  | "backspace"
  | "caps lock"
  | "control"
  | "delete"
  | "end"
  | "escape"
  | "home"
  | "insert"
  | "page down"
  | "page up"
  | "scroll lock"
  | "shift"
  | "mouse"
  | (string & {});

/** What a test does to see what comes of it: it holds a key, holds each of several, or calls a function. */
export type Action = Key | Key[] | (() => void);

/**
 * A name in any letter case, a pattern for the name, or a function that says which is meant.
 * In a list, the first query that finds something counts.
 */
export type Query<Thing, Special = never> =
  string | RegExp | ((thing: Thing) => unknown) | Special | Query<Thing, Special>[];

/** `movedBy` tries the action on a copy of the game, and compares that with doing nothing. */
export type SpriteQuery = Query<Sprite, { movedBy: Action } | { near: Point }>;
/** `raisedBy` tries the action on a copy of the game, and compares that with doing nothing. */
export type VariableQuery = Query<Variable, { raisedBy: Action }>;

/** A sprite with its clones, a colour such as "#ff0000", "edge" or "mouse-pointer". */
export type Touchable = Sprite | "edge" | "mouse-pointer" | (string & {});

/** A kind of block, or a block's words without its slots, such as "pick random" or "repeat until". */
export type BlockKind =
  "loop" | "condition" | "variable" | "list" | "custom block" | "message" | "clone" | (string & {});

export interface Game {
  /** Runs for so many seconds, or until the condition holds. Gives whether it came to hold. */
  run(seconds: number, until?: () => unknown): boolean;
  /** Runs so many frames, by default one. A second has 30. */
  step(frames?: number): void;
  /**
   * Runs until the condition holds, and gives what it returned. Fails the check if that takes more
   * than `seconds`, by default 10. `what` is a sentence, such as "the cat reaches the edge".
   */
  runUntil<Result>(what: string, condition: () => Result, seconds?: number): NonNullable<Result>;
  /** From now on, fails the check after any frame in which the condition is false. Gives a function that ends this. */
  always(what: string, condition: () => unknown): () => void;
  /** From now on, fails the check after any frame in which the condition is true. Gives a function that ends this. */
  never(what: string, condition: () => unknown): () => void;
  /** Fails the check in your own words: "expected that `what`, but `happened`". */
  fail(what: string, happened: string): never;
  /** From now on, calls the function after every frame. Gives a function that ends this. */
  eachFrame(action: () => void): () => void;
  /**
   * From now on, lists each trip that a sprite or clone makes in one direction, such as a fall.
   * The list grows as frames run.
   */
  track(direction: "up" | "down" | "left" | "right", which?: (sprite: Sprite) => unknown): Trip[];

  /** Holds a key for so many seconds, or else until `release`. It repeats as on a keyboard. */
  hold(key: Key, seconds?: number): void;
  release(key: Key): void;
  /** Presses a key for one frame, and runs one more. */
  tap(key: Key): void;
  /** Moves the pointer, from the next frame on. */
  moveMouse(to: Point): void;
  /** Clicks a sprite, the stage or a place, which takes two frames. */
  click(target: Sprite | Point): void;
  /** Drags a sprite with the pointer, which takes three frames. */
  drag(sprite: Sprite, to: Point): void;
  /** Runs until a question is asked, for up to 10 seconds, and answers it. */
  answer(text: Value): void;
  /** Clicks the green flag again. Variables and sprites stay as they are. */
  greenFlag(): void;

  /** Starts afresh from the saved project, with the same seed or another. It ends `always`, `never`, `eachFrame` and `track`. */
  restart(seed?: number): void;
  /** Plays on in a copy of the game, and gives what the function returns. Then the game is as it was before. */
  whatIf<Result>(play: () => Result): Result;
  /** Waits for the promises of a project's JavaScript libraries. Projects made only of blocks have none. */
  settle(): Promise<void>;

  /** The first sprite that the query finds. Fails the check if there is none; `what` then names it. */
  sprite(query?: SpriteQuery, what?: string): Sprite;
  /** The sprites, and then the clones, that the query finds. By default all of them. */
  sprites(query?: SpriteQuery): Sprite[];
  /** The first variable that the query finds, the stage's before any sprite's. Fails the check if there is none. */
  variable(query?: VariableQuery, what?: string): Variable;
  variables(query?: VariableQuery): Variable[];
  list(query?: Query<List>, what?: string): List;
  lists(query?: Query<List>): List[];
  /** How many such blocks there are in the scripts that can run. By default all blocks are counted. */
  countBlocks(what?: BlockKind): number;
  /** Its `costume` is the backdrop. */
  readonly stage: Sprite;

  /** In seconds since the start. */
  readonly time: number;
  readonly frame: number;
  readonly seed: number;
  /** Whether no script is running or waiting. A key, a click or a timer may still start one. */
  readonly isStopped: boolean;
  /** The question that waits for an answer, if one does. */
  readonly question: string | undefined;
  /** Every bubble and question so far, in order. */
  readonly said: string[];
  /** Every sound so far, by name. Music is given as "note 60" or "drum 1". */
  readonly sounds: string[];
  /** Every message that has been broadcast so far. */
  readonly messages: string[];
  /** What the pen has drawn and stamped since it was last erased. */
  readonly penMarks: PenMark[];
  /** What the stage shows at a place, such as "#ff0000". */
  colorAt(place: Point): string;
}

/** The stage, a sprite or a clone. It always gives the present values. */
export interface Sprite {
  readonly name: string;
  x: number;
  y: number;
  direction: number;
  size: number;
  /** False for a clone that has been deleted. */
  visible: boolean;
  /** By name. */
  costume: string;
  /** Puts it somewhere, without drawing. */
  goTo(place: Point): void;
  /** Its `x` and `y` now, which do not change when it moves on. */
  readonly position: Point;
  /** How far its scripts moved it in the last frame. */
  readonly dx: number;
  readonly dy: number;
  /** From 1 at the back. */
  readonly layer: number;
  readonly volume: number;
  readonly effects: Record<
    "color" | "fisheye" | "whirl" | "pixelate" | "mosaic" | "brightness" | "ghost",
    number
  >;
  /** The sides of the box round what it shows. */
  readonly bounds: { left: number; right: number; bottom: number; top: number };
  /** What it says or thinks now, or "". */
  readonly bubble: string;
  /** Every bubble and question so far of this sprite and its clones. */
  readonly said: string[];

  readonly isClone: boolean;
  readonly isDeleted: boolean;
  /** The sprite that it is a clone of, or else itself. */
  readonly original: Sprite;
  readonly clones: Sprite[];
  /** One that is for this sprite only. Each clone has its own. */
  variable(query?: VariableQuery, what?: string): Variable;
  list(query?: Query<List>, what?: string): List;

  /** As `game.countBlocks`, for its own scripts. */
  countBlocks(what?: BlockKind): number;

  distanceTo(place: Point): number;
  /** Whether it touches that now. */
  touching(other: Touchable): boolean;
  /** Whether it touched that at any moment of the last frame, even if it then jumped away. */
  touched(other: Touchable): boolean;
}

export interface Variable {
  readonly name: string;
  /** Text that reads as a number is given as the number. */
  value: any;
  /** How much its scripts raised it in the last frame. */
  readonly change: number;
  /** How often its scripts have raised it so far. A rise over several frames in a row counts once. */
  readonly rises: number;
  readonly drops: number;
  /** Whether it is shown on the stage. */
  readonly visible: boolean;
  readonly owner: Sprite;
}

export interface List {
  readonly name: string;
  /** A copy. To change the list, assign to this. */
  items: any[];
  readonly visible: boolean;
  readonly owner: Sprite;
}

/**
 * A shown sprite's way in one direction, once that is 40 steps long. It may pause on the way. The
 * trip ends when the sprite turns back, is hidden, or jumps by more than 60 steps at once.
 */
export interface Trip {
  readonly sprite: Sprite;
  readonly from: Point;
  /** How far it has come. */
  readonly to: Point;
  /** As `game.time` was. */
  readonly startedAt: number;
  readonly movedAt: number;
  /** Whether it got further in the last frame. */
  readonly isMoving: boolean;
}

/** A dot has equal ends. */
export type PenMark =
  | { kind: "line"; from: Point; to: Point; color: string; size: number }
  | { kind: "stamp"; at: Point; sprite: string; costume: string };
