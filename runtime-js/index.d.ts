// The types of index.js. Written from its JSDoc by src/edited/declarations.mjs.

declare const SCRATCH_SETTINGS: {
  /** Whether the project was made for TurboWarp, and was compiled to allow for that. */
  turboWarp: boolean;
  /** Whether it needs TurboWarp's keys even in a replay with Scratch's settings. */
  turboWarpKeys: boolean;
  turbo: boolean;
  frameRate: number;
  cloneLimit: number;
  fencing: boolean;
  miscLimits: boolean;
  width: number;
  height: number;
};

export type Sound = {
  name: string;
  /** Relative to project.js. A sound with none is silent. */
  file?: string;
  /** Leave this and `rate` out, and `transpile refresh` measures the file. */
  samples?: number;
  /** Samples a second. A replay takes the length from these two. */
  rate?: number;
};

export type Costume = {
  name: string;
  /** Relative to project.js. */
  file: string;
  /** In the image's pixels. By default its middle. */
  center?: [number, number];
  /** The image's pixels for each stage unit. By default 1. */
  resolution?: number;
};

export type VariableData = {
  /** Its name in Scratch, if that is not its key. */
  name?: string;
  /**
   * What the code counts on it, or its items, to hold: some of "integer",
   * "finite", "number", "boolean", "empty" and "text", joined by " | ". By default anything.
   */
  type?: string;
  cloud?: boolean;
};

export type DataKind = "variable" | "list";

export type Settings = typeof SCRATCH_SETTINGS;

export type MonitorData = {
  kind: "variable" | "list" | "reporter";
  /** A name in Scratch, or one of the reporters in engine/monitors.js. */
  name: string;
  sprite?: string;
  mode?: "normal" | "large" | "slider";
  /** By default true. */
  visible?: boolean;
  /** From the stage's top left corner. Without it, the player finds a place. */
  x?: number;
  y?: number;
  width?: number;
  height?: number;
  min?: number;
  max?: number;
  step?: number;
};

export type Font = {
  family: string;
  /** Relative to project.js. */
  file: string;
};

export type TargetData = {
  class: typeof Sprite;
  name?: string;
  costumes: Costume[];
  sounds?: Sound[];
  /** The one that it wears. By default the first. */
  costume?: string;
  /** By the key in the class's `vars`. */
  vars?: Record<string, VariableData>;
  /** By the key in the class's `lists`. */
  lists?: Record<string, VariableData>;
  volume?: number;
  tempo?: number;
  x?: number;
  y?: number;
  direction?: number;
  size?: number;
  visible?: boolean;
  draggable?: boolean;
  rotationStyle?: RotationStyle;
  /** From 1 at the back. By default its place among the sprites. */
  layer?: number;
};

export type Library = {
  blocks: Record<string, Function>;
  setup?: (stage: Sprite) => void;
};

type Scope = any;

type LibraryHost = any;

type Actor = any;

export type Value = number | string | boolean;

export type RotationStyle = "all around" | "left-right" | "don't rotate";

export type Project = {
  /** The version of this shape: 1. */
  format?: number;
  /** Of the saved project, in hexadecimal. It is a replay's default seed. */
  hash?: string;
  /** Names what the project stores in a browser. By default its hash. */
  storageKey?: string;
  /** Those that its code names. `transpile refresh` keeps this up to date. */
  keys?: string[];
  /** The keys to show on a touch screen instead, or `[]` for none. */
  touchKeys?: string[];
  /** Whether it needs core-paint.wasm, which knows the stage's colours. */
  paint?: boolean;
  settings?: Partial<Settings>;
  stage: TargetData;
  sprites: TargetData[];
  monitors?: MonitorData[];
  /**
   * Present if the project computes what it broadcasts. Scratch then
   * sends only a message that it knows in lower case: one that a hat receives, or one listed here.
   */
  messages?: string[];
  /** Those that a library draws text with. */
  fonts?: Font[];
  /**
   * What was saved
   * for each extension.
   */
  extensions?: Record<string, Record<string, string | number | boolean>>;
  /** A later one hides an earlier. */
  libraries?: Library[];
};

export type Global = [kind: DataKind, key: string, name: string, saved: any];

export type Variables = Tables & {
  stage: Tables;
};

export type Tables = {
  vars: Record<string, any>;
  lists: Record<string, any[]>;
};

export type LibraryScript = Script & {
  opcode?: string;
  matches?: (this: Self) => unknown;
};

export type Script<S = any> = {
  event: string;
  /** The hat as the editor shows it. */
  label: string;
  /** The message that it receives, as its hat spells it. */
  message?: string;
  /** Whether the event starts the script over if it is running. */
  restarts: boolean;
  body: Body<S>;
  /** Starts the script whenever it turns true. */
  condition?: (this: Self) => boolean;
};

export type Input = Value | ((this: Self) => Value);

export type Body<S = Self> = (this: S) => Steps<unknown> | void;

export type Self = Sprite & Record<string, any>;

export type Steps<T = void> = Generator<number | void, T, any>;

/** Thrown by the body of a C block to end the script, or the custom block, that it stands in. */
export declare class Leave {
  value: unknown;
  /** @param [value] What a custom reporter returns. */
  constructor(value?: unknown);
}

export declare class Sprite {
  /** The runtime's own state, and no part of its API. */
  actor: Actor;
  vars: Record<string, any>;
  lists: Record<string, any[]>;
  /** The variables that are for all sprites: the stage's `vars`. */
  globals: Record<string, any>;
  /** The lists that are for all sprites: the stage's `lists`. */
  globalLists: Record<string, any[]>;
  /** It holds the variables and lists that are for all sprites. */
  stage: Sprite;
  static scripts: Script[];
  /** The engine makes sprites. A constructor of your own has to pass this on. */
  constructor(actor: Actor);
  /** As in Scratch. A clone has its sprite's name. */
  get spriteName(): string;
  get isClone(): boolean;
  /** Finds variables and lists by their names in Scratch. */
  get scope(): Scope;
  /** Standard output and error, the clock, chance and storage. */
  get host(): LibraryHost;
  /** A number that no other sprite or clone has, and that is the same in every run. */
  hashCode(): number;
  /** Such as "Cat@1f2e3d4c". */
  toString(): string;
  /** Another sprite, never one of its clones. */
  sprite(name: string): Sprite;
  /**
   * The block `show variable (variable)`.
   * @param name As in Scratch.
   */
  showVariable(name: string): void;
  /** The block `hide variable (variable)`. */
  hideVariable(name: string): void;
  /** The block `show list (list)`. */
  showList(name: string): void;
  /** The block `hide list (list)`. */
  hideList(name: string): void;
  /**
   * Calls a custom block that is part of a recursion, yielding first where Scratch would.
   * @param depth How many loops and conditions are round the call.
   */
  recurse<Arguments extends unknown[], Result>(
    depth: number,
    block: (...args: Arguments) => Steps<Result>,
  ): (...args: Arguments) => Steps<Result>;
  /** Calls a custom block that runs without screen refresh, and may have to wait. */
  warp<Arguments extends unknown[], Result>(
    block: (...args: Arguments) => Steps<Result>,
  ): (...args: Arguments) => Steps<Result>;
  /** Runs a custom block that yields but never waits to its end, from a plain method. */
  withoutRefresh<Result>(steps: Steps<Result>): Result;
  /** Whether the script is running without screen refresh, where a bare `yield` does nothing. */
  get warping(): boolean;
  /** Goes on in the caller's mode, as Scratch does after a warp block has waited for a promise. */
  leaveWarp(): void;
  /**
   * For a loop that only the outside world may be able to end: it yields what the function gives
   * at each turn, and so gives way now and then even in warp mode.
   */
  countTurns(turns?: number): () => number | undefined;
  /** The block `wait (seconds) seconds`. */
  wait(seconds: Value): Steps;
  /** Waits for a promise, and goes on in a later frame with its value or its error. */
  waitFor<T>(promise: T | PromiseLike<T>): Steps<T>;
  /** The block `wait until <condition>`. */
  waitUntil(condition: () => boolean): Steps;
  /** The block `broadcast (message)`. */
  broadcast(message: Value): void;
  /** The block `broadcast (message) and wait`. */
  broadcastAndWait(message: Value): Steps;
  /**
   * The block `create clone of (sprite)`.
   * @param [sprite] By default this one.
   */
  createClone(sprite?: Value): void;
  /**
   * The block `delete this clone`.
   * Ends the script too, unless this is no clone.
   */
  deleteThisClone(): void;
  /**
   * The block `stop all`.
   * Ends this script too.
   */
  stopAll(): void;
  /** The block `stop other scripts in sprite`. */
  stopOtherScripts(): void;
  /**
   * The block `counter`.
   * Scratch 2's hidden counter, which all sprites share.
   */
  get counter(): number;
  /** The block `increment counter`. */
  incrementCounter(): void;
  /** The block `clear counter`. */
  clearCounter(): void;
  /**
   * The block `touching (sprite)?`.
   * @param sprite Its clones count too. May also be "_edge_" or "_mouse_".
   */
  touching(sprite: Value): boolean;
  /** The block `touching edge?`. */
  touchingEdge(): boolean;
  /** The block `touching mouse-pointer?`. */
  touchingMouse(): boolean;
  /**
   * The block `touching color (color)?`.
   * @param color As "#rrggbb" or a number.
   */
  touchingColor(color: Value): boolean;
  /** The block `color (color) is touching (other)?`. */
  colorTouchingColor(own: Value, other: Value): boolean;
  /**
   * The block `distance to (sprite)`.
   * @param sprite May also be "_mouse_".
   */
  distanceTo(sprite: Value): number;
  /** The block `distance to mouse-pointer`. */
  distanceToMouse(): number;
  /**
   * The block `(property) of (sprite)`.
   * The `of` block, for a sprite that is only known at run time. What is not there is 0.
   * @param sprite May also be "_stage_".
   * @param name A variable of that sprite's own, or such as "x position".
   */
  attributeOf(sprite: Value, name: string): Value;
  /** The block `ask (question) and wait`. */
  ask(question: Value): Steps<true>;
  /** The block `answer`. */
  get answer(): string;
  /**
   * The block `key (key) pressed?`.
   * @param key By Scratch's name, such as "space", "left arrow", "a" or "any".
   */
  keyPressed(key: Value): boolean;
  /** The block `mouse down?`. */
  get mouseDown(): boolean;
  /**
   * The block `is TurboWarp?`.
   * TurboWarp's block. It is false in a replay that keeps to Scratch's settings.
   */
  get isTurboWarp(): boolean;
  /**
   * The block `last key pressed`.
   * TurboWarp's block.
   */
  get lastKeyPressed(): string;
  /**
   * The block `(button) mouse button down?`.
   * TurboWarp's block. @param button 0 is the primary one, 1 the middle, 2 the secondary.
   */
  mouseButtonDown(button: Value): boolean;
  /** The block `mouse x`. */
  get mouseX(): number;
  /** The block `mouse y`. */
  get mouseY(): number;
  get draggable(): boolean;
  /** The block `set drag mode (draggable)`. */
  set draggable(draggable: boolean);
  /**
   * The block `loudness`.
   * From 0 to 100, or -1 with no microphone.
   */
  get loudness(): number;
  /**
   * The block `loud?`.
   * Scratch 2's block.
   */
  get isLoud(): boolean;
  /**
   * The block `timer`.
   * In seconds.
   */
  get timer(): number;
  /** The block `reset timer`. */
  resetTimer(): void;
  /**
   * The block `current (part)`.
   * @param part "year", "month", "date", "dayofweek", "hour", "minute" or "second".
   */
  current(part: string): number;
  /** The block `days since 2000`. */
  get daysSince2000(): number;
  /** The block `username`. */
  get username(): string;
  /** The block `online?`. */
  get online(): boolean;
  /** The block `x position`. */
  get x(): number;
  /** The block `set x to (x)`. */
  set x(x: Value);
  /** The block `y position`. */
  get y(): number;
  /** The block `set y to (y)`. */
  set y(y: Value);
  /** As the `of` block gives it: not rounded when it is next to a whole number. */
  get exactX(): number;
  get exactY(): number;
  /**
   * The block `direction`.
   * In degrees, clockwise from up.
   */
  get direction(): number;
  /** The block `point in direction (direction)`. */
  set direction(degrees: Value);
  get rotationStyle(): RotationStyle;
  /** The block `set rotation style (style)`. */
  set rotationStyle(style: string);
  /** The block `move (steps) steps`. */
  move(steps: Value): void;
  /** The block `change x by (dx)`. */
  changeX(dx: Value): void;
  /** The block `change y by (dy)`. */
  changeY(dy: Value): void;
  /** The block `go to x: (x) y: (y)`. */
  goTo(x: Value, y: Value): void;
  /**
   * The block `go to (to)`.
   * @param sprite May also be "_mouse_" or "_random_".
   */
  goToSprite(sprite: Value): void;
  /** The block `go to mouse-pointer`. */
  goToMouse(): void;
  /** The block `go to random position`. */
  goToRandomPosition(): void;
  /** The block `glide (seconds) secs to x: (x) y: (y)`. */
  glide(seconds: Value, x: Value, y: Value): Steps;
  /**
   * The block `glide (seconds) secs to (to)`.
   * @param sprite May also be "_mouse_" or "_random_". A function is asked
   *   again in each frame, and the glide stops where it is once that names no sprite.
   */
  glideToSprite(seconds: Value, sprite: Value | (() => Value)): Steps;
  /** The block `glide (seconds) secs to mouse-pointer`. */
  glideToMouse(seconds: Value): Steps;
  /** The block `glide (seconds) secs to random position`. */
  glideToRandomPosition(seconds: Value): Steps;
  /** The block `turn right (degrees) degrees`. */
  turnRight(degrees: Value): void;
  /** The block `turn left (degrees) degrees`. */
  turnLeft(degrees: Value): void;
  /**
   * The block `point towards (sprite)`.
   * @param sprite May also be "_mouse_", or "_random_" for any direction.
   */
  pointTowards(sprite: Value): void;
  /** The block `point towards mouse-pointer`. */
  pointTowardsMouse(): void;
  /** The block `if on edge, bounce`. */
  bounceIfOnEdge(): void;
  /**
   * The block `say (message)`.
   * @param message An empty one takes the bubble away.
   */
  say(message: Value): void;
  /** The block `think (message)`. */
  think(message: Value): void;
  /** The block `say (message) for (seconds) seconds`. */
  sayFor(message: Value, seconds: Value): Steps<true>;
  /** The block `think (message) for (seconds) seconds`. */
  thinkFor(message: Value, seconds: Value): Steps<true>;
  get visible(): boolean;
  /** The same as `show()` or `hide()`. */
  set visible(visible: boolean);
  /** The block `show`. */
  show(): void;
  /** The block `hide`. */
  hide(): void;
  /**
   * The block `costume number`.
   * Counted from 1.
   */
  get costumeNumber(): number;
  /** The block `costume name`. */
  get costumeName(): string;
  /**
   * The block `switch costume to (costume)`.
   * @param costume Its name or number, "next costume" or "previous costume".
   */
  switchCostume(costume: Value): void;
  /** The block `next costume`. */
  nextCostume(): void;
  /** The block `backdrop number`. */
  get backdropNumber(): number;
  /** The block `backdrop name`. */
  get backdropName(): string;
  /**
   * The block `switch backdrop to (backdrop)`.
   * @param backdrop Its name or number, or "next", "previous" or "random backdrop".
   */
  switchBackdrop(backdrop: Value): void;
  /** The block `switch backdrop to (backdrop) and wait`. */
  switchBackdropAndWait(backdrop: Value): Steps;
  /** The block `next backdrop`. */
  nextBackdrop(): void;
  /**
   * The block `size`.
   * In percent, rounded.
   */
  get size(): number;
  /** The block `set size to (size) %`. */
  set size(percent: Value);
  /** As the `of` block gives it: not rounded. */
  get exactSize(): number;
  /** The block `change size by (change)`. */
  changeSize(percent: Value): void;
  /**
   * The block `set (effect) effect to (value)`.
   * @param effect "color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost".
   */
  setEffect(effect: string, amount: Value): void;
  /** The block `change (effect) effect by (change)`. */
  changeEffect(effect: string, amount: Value): void;
  /** The block `clear graphic effects`. */
  clearEffects(): void;
  /** The block `go to front layer`. */
  goToFront(): void;
  /** The block `go to back layer`. */
  goToBack(): void;
  /** The block `go forward (number) layers`. */
  goForward(layers: Value): void;
  /** The block `go backward (number) layers`. */
  goBackward(layers: Value): void;
  /** The block `erase all`. */
  eraseAll(): void;
  /** The block `stamp`. */
  stamp(): void;
  /** The block `pen down`. */
  penDown(): void;
  /** The block `pen up`. */
  penUp(): void;
  /**
   * The block `set pen color to (color)`.
   * @param color As "#rrggbb", or a number 0xAARRGGBB.
   */
  setPenColor(color: Value): void;
  /**
   * The block `set pen (parameter) to (value)`.
   * @param parameter "color", "saturation", "brightness" or "transparency".
   * @param amount From 0 to 100.
   */
  setPen(parameter: Value, amount: Value): void;
  /** The block `change pen (parameter) by (value)`. */
  changePen(parameter: Value, amount: Value): void;
  /** The block `set pen size to (size)`. */
  setPenSize(size: Value): void;
  /** The block `change pen size by (size)`. */
  changePenSize(amount: Value): void;
  /**
   * The block `set pen color to (hue)`.
   * Scratch 2's block. @param hue From 0 to 200.
   */
  setPenHue(hue: Value): void;
  /**
   * The block `change pen color by (hue)`.
   * Scratch 2's block.
   */
  changePenHue(amount: Value): void;
  /**
   * The block `set pen shade to (shade)`.
   * Scratch 2's block. @param shade From 0 to 100.
   */
  setPenShade(shade: Value): void;
  /**
   * The block `change pen shade by (shade)`.
   * Scratch 2's block.
   */
  changePenShade(amount: Value): void;
  /**
   * The block `play note (note) for (beats) beats`.
   * @param note 60 is middle C.
   */
  playNote(note: Value, beats: Value): Steps;
  /**
   * The block `play drum (drum) for (beats) beats`.
   * @param drum From 1 to 18.
   */
  playDrum(drum: Value, beats: Value): Steps;
  /**
   * The block `play drum (drum) for (beats) beats`.
   * Scratch 2's block.
   */
  playMidiDrum(key: Value, beats: Value): Steps;
  /** The block `rest for (beats) beats`. */
  rest(beats: Value): Steps;
  /**
   * The block `set instrument to (instrument)`.
   * @param instrument From 1 to 21.
   */
  setInstrument(instrument: Value): void;
  /**
   * The block `set instrument to (instrument)`.
   * Scratch 2's block.
   */
  setMidiInstrument(program: Value): void;
  /**
   * The block `tempo`.
   * In beats a minute, for all sprites.
   */
  get tempo(): number;
  /** The block `set tempo to (tempo)`. */
  set tempo(tempo: Value);
  /** The block `change tempo by (tempo)`. */
  changeTempo(amount: Value): void;
  /**
   * The block `start sound (sound)`.
   * @param sound Its name or number.
   */
  startSound(sound: Value): void;
  /** The block `play sound (sound) until done`. */
  playSoundUntilDone(sound: Value): Steps<boolean>;
  /** The block `stop all sounds`. */
  stopAllSounds(): void;
  /**
   * The block `volume`.
   * In percent.
   */
  get volume(): number;
  /** The block `set volume to (volume) %`. */
  setVolume(percent: Value): Steps<boolean>;
  /** The block `change volume by (volume)`. */
  changeVolume(percent: Value): Steps<boolean>;
  /** The block `set (effect) effect to (value)`. */
  setSoundEffect(effect: "pitch" | "pan", amount: Value): Steps<boolean>;
  /** The block `change (effect) effect by (value)`. */
  changeSoundEffect(effect: "pitch" | "pan", amount: Value): Steps<boolean>;
  /** The block `clear sound effects`. */
  clearSoundEffects(): void;
}

/** The editor offers the stage fewer blocks, but Scratch lets it run any, so it has them all. */
export declare class StageBase extends Sprite {}

/** The block `acos of (number)`. */
export declare function acos(number: number): number;

/**
 * The block `add (item) to (list)`.
 * Adds an item at the end, unless the list is full.
 */
export declare function addItem<T extends Value>(list: T[], item: T): void;

/**
 * Marks `vars` or `lists` in which something may hold a number at one time and text at another, as
 * Scratch allows. It only tells an editor not to mind, and gives back the same object.
 */
export declare function anyValues<T>(
  table: T,
): Record<keyof T, T[keyof T] extends unknown[] ? any[] : any>;

/** The block `asin of (number)`. */
export declare function asin(number: number): number;

/** The block `atan of (number)`. */
export declare function atan(number: number): number;

/**
 * The block `<a> and <b>`.
 * `&&` with both sides evaluated, for when the second draws by chance or has another effect.
 */
export declare function both(a: boolean, b: boolean): boolean;

/**
 * The block `(a) contains (b)?`.
 * In any letter case.
 */
export declare function contains(text: string, part: string): boolean;

/** The block `cos of (number)`. */
export declare function cos(degrees: number): number;

/**
 * The block `delete all of (list)`.
 * Setting the length would give the array's memory back, and a list is mostly filled again. Popping
 * and refilling is quicker at every length, in Chromium and in Node.
 */
export declare function deleteAllItems(list: Value[]): void;

/**
 * The block `delete (position) of (list)`.
 * @param position May also be "all".
 */
export declare function deleteItem(list: Value[], position: Value): void;

/**
 * The block `<a> or <b>`.
 * `||` with both sides evaluated.
 */
export declare function either(a: boolean, b: boolean): boolean;

/**
 * The block `(a) = (b)`.
 * Scratch's `=`: as numbers if both are numbers, and otherwise as text in any letter case.
 */
export declare function equals(a: Value, b: Value): boolean;

/** The block `(a) > (b)`. */
export declare function greaterThan(a: Value, b: Value): boolean;

/** The block `(list) contains (item)?`. */
export declare function hasItem(list: Value[], item: Value): boolean;

/**
 * The block `insert (item) at (position) of (list)`.
 * A full list loses its last item.
 */
export declare function insertItem<T extends Value>(list: T[], position: Value, item: T): void;

/**
 * The block `item (position) of (list)`.
 * The item at a position, or "" if there is none.
 */
export declare function itemOf<T extends Value>(list: T[], position: Value): T | "";

/**
 * The block `(list)`.
 * A list used as a value: its items with spaces between, unless each is one letter of text.
 */
export declare function joinItems(list: Value[]): string;

/** The block `(a) < (b)`. */
export declare function lessThan(a: Value, b: Value): boolean;

/**
 * The block `letter (position) of (text)`.
 * @param position Counted from 1.
 */
export declare function letterOf(text: string, position: number): string;

/**
 * Gives a function from a sprite to its variables. Call that with the stage before frame 1.
 * @param globals Each is made on the stage if the project does not have it.
 */
export declare function libraryVariables(
  saved: () => Partial<Tables>,
  globals: Global[],
): (sprite: Sprite) => Variables;

/**
 * The block `log of (number)`.
 * To base 10. `Math.log10` differs from Scratch in the last digit, as for 1000.
 */
export declare function log(number: number): number;

/**
 * The block `(a) mod (b)`.
 * The remainder, with the sign of the divisor.
 */
export declare function mod(number: number, divisor: number): number;

/**
 * The block `pick random (from) to (to)`.
 * A whole number if both ends are written as whole numbers, and otherwise a fraction.
 */
export declare function pickRandom(from: Value, to: Value): number;

/**
 * The block `item # of (item) in (list)`.
 * The position of the first item that `equals` this one, or 0.
 */
export declare function positionOf(list: Value[], item: Value): number;

/** The block `replace item (position) of (list) with (item)`. */
export declare function replaceItem<T extends Value>(list: T[], position: Value, item: T): void;

/** Gives back the scripts. Naming their class lets an editor complete `this.` inside them. */
export declare function scriptsOf<S>(
  sprite: new (actor: any) => S,
  scripts: Script<NoInfer<S>>[],
): Script[];

/** The block `sin of (number)`. */
export declare function sin(degrees: number): number;

/** The block `tan of (number)`. */
export declare function tan(degrees: number): number;

/** The block `10 ^ of (number)`. */
export declare function tenToThe(exponent: number): number;

export declare function toBoolean(value: Value): boolean;

/** Anything that is no number, NaN included, counts as 0. */
export declare function toNumber(value: Value | undefined): number;

/** What a library's reporter gave, as a value that a variable can hold. */
export declare function toValue(result: unknown): Value;

/** Runs a C block, and gives the `Leave` if its body threw one. */
export declare function untilLeft(steps: Steps<unknown>): Steps<Leave | undefined>;

/** The block `when backdrop switches to (backdrop)`. */
export declare function whenBackdropSwitchesTo<S = Self>(
  backdrop: string,
  body: Body<S>,
): Script<S>;

/** The block `when this sprite clicked`. */
export declare function whenClicked<S = Self>(body: Body<S>): Script<S>;

/** The block `when I start as a clone`. */
export declare function whenCloned<S = Self>(body: Body<S>): Script<S>;

/** The block `when flag clicked`. */
export declare function whenFlagClicked<S = Self>(body: Body<S>): Script<S>;

/**
 * The block `when (key) key pressed`.
 * @param key By Scratch's name, such as "space", "left arrow", "a" or "any".
 */
export declare function whenKeyPressed<S = Self>(key: string, body: Body<S>): Script<S>;

/** The block `when loudness > (value)`. */
export declare function whenLoudnessExceeds<S = Self>(loudness: Input, body: Body<S>): Script<S>;

/** The block `when I receive (message)`. */
export declare function whenReceived<S = Self>(message: string, body: Body<S>): Script<S>;

/** @param matches Asked at the moment of the event. */
export declare function whenStartedBy(
  opcode: string,
  matches: (this: Self) => unknown,
  body: Body,
): LibraryScript;

/** The block `when timer > (value)`. */
export declare function whenTimerExceeds<S = Self>(seconds: Input, body: Body<S>): Script<S>;

/**
 * The block `when touching (sprite)`.
 * @param object A sprite's name, "_edge_" or "_mouse_".
 */
export declare function whenTouching<S = Self>(object: Input, body: Body<S>): Script<S>;

/** Asks the condition once a frame, and starts the script when it has turned true. */
export declare function whenTrue<S = Self>(
  condition: (this: Self) => boolean,
  body: Body<S>,
): Script<S>;

export {};
