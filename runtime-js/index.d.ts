// The types of index.js. Written from its JSDoc by src/js/declarations.mjs.

declare const SCRATCH_SETTINGS: {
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
  samples: number;
  /** Samples a second. A replay takes the length from these two. */
  rate: number;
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
  /** Whether it needs core-paint.wasm, which knows the stage's colours. */
  paint?: boolean;
  settings?: Partial<Settings>;
  stage: TargetData;
  sprites: TargetData[];
  monitors?: MonitorData[];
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
  /** @param name As in Scratch. */
  showVariable(name: string): void;
  hideVariable(name: string): void;
  showList(name: string): void;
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
  wait(seconds: Value): Steps;
  /** Waits for a promise, and goes on in a later frame with its value or its error. */
  waitFor<T>(promise: T | PromiseLike<T>): Steps<T>;
  waitUntil(condition: () => boolean): Steps;
  broadcast(message: Value): void;
  broadcastAndWait(message: Value): Steps;
  /** @param [sprite] By default this one. */
  createClone(sprite?: Value): void;
  /** Ends the script too, unless this is no clone. */
  deleteThisClone(): void;
  /** Ends this script too. */
  stopAll(): void;
  stopOtherScripts(): void;
  /** Scratch 2's hidden counter, which all sprites share. */
  get counter(): number;
  incrementCounter(): void;
  clearCounter(): void;
  /** @param sprite Its clones count too. May also be "_edge_" or "_mouse_". */
  touching(sprite: Value): boolean;
  touchingEdge(): boolean;
  touchingMouse(): boolean;
  /** @param color As "#rrggbb" or a number. */
  touchingColor(color: Value): boolean;
  colorTouchingColor(own: Value, other: Value): boolean;
  /** @param sprite May also be "_mouse_". */
  distanceTo(sprite: Value): number;
  distanceToMouse(): number;
  /**
   * The `of` block, for a sprite that is only known at run time. What is not there is 0.
   * @param sprite May also be "_stage_".
   * @param name A variable of that sprite's own, or such as "x position".
   */
  attributeOf(sprite: Value, name: string): Value;
  ask(question: Value): Steps<true>;
  get answer(): string;
  /** @param key By Scratch's name, such as "space", "left arrow", "a" or "any". */
  keyPressed(key: Value): boolean;
  get mouseDown(): boolean;
  /** TurboWarp's block. */
  get lastKeyPressed(): string;
  /** TurboWarp's block. @param button 0 is the primary one, 1 the middle, 2 the secondary. */
  mouseButtonDown(button: Value): boolean;
  get mouseX(): number;
  get mouseY(): number;
  get draggable(): boolean;
  set draggable(draggable: boolean);
  /** From 0 to 100, or -1 with no microphone. */
  get loudness(): number;
  /** Scratch 2's block. */
  get isLoud(): boolean;
  /** In seconds. */
  get timer(): number;
  resetTimer(): void;
  /** @param part "year", "month", "date", "dayofweek", "hour", "minute" or "second". */
  current(part: string): number;
  get daysSince2000(): number;
  get username(): string;
  get online(): boolean;
  get x(): number;
  set x(x: Value);
  get y(): number;
  set y(y: Value);
  /** As the `of` block gives it: not rounded when it is next to a whole number. */
  get exactX(): number;
  get exactY(): number;
  /** In degrees, clockwise from up. */
  get direction(): number;
  set direction(degrees: Value);
  get rotationStyle(): RotationStyle;
  set rotationStyle(style: string);
  move(steps: Value): void;
  changeX(dx: Value): void;
  changeY(dy: Value): void;
  goTo(x: Value, y: Value): void;
  /** @param sprite May also be "_mouse_" or "_random_". */
  goToSprite(sprite: Value): void;
  goToMouse(): void;
  goToRandomPosition(): void;
  glide(seconds: Value, x: Value, y: Value): Steps;
  /** @param sprite May also be "_mouse_" or "_random_". */
  glideToSprite(seconds: Value, sprite: Value): Steps;
  glideToMouse(seconds: Value): Steps;
  glideToRandomPosition(seconds: Value): Steps;
  turnRight(degrees: Value): void;
  turnLeft(degrees: Value): void;
  /** @param sprite May also be "_mouse_", or "_random_" for any direction. */
  pointTowards(sprite: Value): void;
  pointTowardsMouse(): void;
  bounceIfOnEdge(): void;
  /** @param message An empty one takes the bubble away. */
  say(message: Value): void;
  think(message: Value): void;
  sayFor(message: Value, seconds: Value): Steps<true>;
  thinkFor(message: Value, seconds: Value): Steps<true>;
  get visible(): boolean;
  show(): void;
  hide(): void;
  /** Counted from 1. */
  get costumeNumber(): number;
  get costumeName(): string;
  /** @param costume Its name or number, "next costume" or "previous costume". */
  switchCostume(costume: Value): void;
  nextCostume(): void;
  get backdropNumber(): number;
  get backdropName(): string;
  /** @param backdrop Its name or number, or "next", "previous" or "random backdrop". */
  switchBackdrop(backdrop: Value): void;
  switchBackdropAndWait(backdrop: Value): Steps;
  nextBackdrop(): void;
  /** In percent, rounded. */
  get size(): number;
  set size(percent: Value);
  /** As the `of` block gives it: not rounded. */
  get exactSize(): number;
  changeSize(percent: Value): void;
  /** @param effect "color", "fisheye", "whirl", "pixelate", "mosaic", "brightness", "ghost". */
  setEffect(effect: string, amount: Value): void;
  changeEffect(effect: string, amount: Value): void;
  clearEffects(): void;
  goToFront(): void;
  goToBack(): void;
  goForward(layers: Value): void;
  goBackward(layers: Value): void;
  eraseAll(): void;
  stamp(): void;
  penDown(): void;
  penUp(): void;
  /** @param color As "#rrggbb", or a number 0xAARRGGBB. */
  setPenColor(color: Value): void;
  /**
   * @param parameter "color", "saturation", "brightness" or "transparency".
   * @param amount From 0 to 100.
   */
  setPen(parameter: Value, amount: Value): void;
  changePen(parameter: Value, amount: Value): void;
  setPenSize(size: Value): void;
  changePenSize(amount: Value): void;
  /** Scratch 2's block. @param hue From 0 to 200. */
  setPenHue(hue: Value): void;
  /** Scratch 2's block. */
  changePenHue(amount: Value): void;
  /** Scratch 2's block. @param shade From 0 to 100. */
  setPenShade(shade: Value): void;
  /** Scratch 2's block. */
  changePenShade(amount: Value): void;
  /** @param note 60 is middle C. */
  playNote(note: Value, beats: Value): Steps;
  /** @param drum From 1 to 18. */
  playDrum(drum: Value, beats: Value): Steps;
  /** Scratch 2's block. */
  playMidiDrum(key: Value, beats: Value): Steps;
  rest(beats: Value): Steps;
  /** @param instrument From 1 to 21. */
  setInstrument(instrument: Value): void;
  /** Scratch 2's block. */
  setMidiInstrument(program: Value): void;
  /** In beats a minute, for all sprites. */
  get tempo(): number;
  set tempo(tempo: Value);
  changeTempo(amount: Value): void;
  /** @param sound Its name or number. */
  startSound(sound: Value): void;
  playSoundUntilDone(sound: Value): Steps<boolean>;
  stopAllSounds(): void;
  /** In percent. */
  get volume(): number;
  setVolume(percent: Value): Steps<true>;
  changeVolume(percent: Value): Steps<true>;
  setSoundEffect(effect: "pitch" | "pan", amount: Value): Steps<true>;
  changeSoundEffect(effect: "pitch" | "pan", amount: Value): Steps<true>;
  clearSoundEffects(): void;
}

/** The editor offers the stage fewer blocks, but Scratch lets it run any, so it has them all. */
export declare class StageBase extends Sprite {}

export declare function acos(number: number): number;

/** Adds an item at the end, unless the list is full. */
export declare function addItem<T extends Value>(list: T[], item: T): void;

export declare function asin(number: number): number;

export declare function atan(number: number): number;

/** `&&` with both sides evaluated, for when the second draws by chance or has another effect. */
export declare function both(a: boolean, b: boolean): boolean;

/** In any letter case. */
export declare function contains(text: string, part: string): boolean;

export declare function cos(degrees: number): number;

/** Setting the length would give the array's memory back, and a list is mostly filled again. */
export declare function deleteAllItems(list: Value[]): void;

/** @param position May also be "all". */
export declare function deleteItem(list: Value[], position: Value): void;

/** `||` with both sides evaluated. */
export declare function either(a: boolean, b: boolean): boolean;

/** Scratch's `=`: as numbers if both are numbers, and otherwise as text in any letter case. */
export declare function equals(a: Value, b: Value): boolean;

export declare function greaterThan(a: Value, b: Value): boolean;

export declare function hasItem(list: Value[], item: Value): boolean;

/** A full list loses its last item. */
export declare function insertItem<T extends Value>(list: T[], position: Value, item: T): void;

/** The item at a position, or "" if there is none. */
export declare function itemOf<T extends Value>(list: T[], position: Value): T | "";

/** A list used as a value: its items with spaces between, unless each is one letter of text. */
export declare function joinItems(list: Value[]): string;

export declare function lessThan(a: Value, b: Value): boolean;

/** @param position Counted from 1. */
export declare function letterOf(text: string, position: number): string;

/**
 * Gives a function from a sprite to its variables. Call that with the stage before frame 1.
 * @param globals Each is made on the stage if the project does not have it.
 */
export declare function libraryVariables(
  saved: () => Partial<Tables>,
  globals: Global[],
): (sprite: Sprite) => Variables;

/** To base 10. `Math.log10` differs from Scratch in the last digit, as for 1000. */
export declare function log(number: number): number;

/** The remainder, with the sign of the divisor. */
export declare function mod(number: number, divisor: number): number;

/** A whole number if both ends are written as whole numbers, and otherwise a fraction. */
export declare function pickRandom(from: Value, to: Value): number;

/** The position of the first item that `equals` this one, or 0. */
export declare function positionOf(list: Value[], item: Value): number;

export declare function replaceItem<T extends Value>(list: T[], position: Value, item: T): void;

export declare function sin(degrees: number): number;

export declare function tan(degrees: number): number;

export declare function tenToThe(exponent: number): number;

export declare function toBoolean(value: Value): boolean;

/** Anything that is no number, NaN included, counts as 0. */
export declare function toNumber(value: Value | undefined): number;

/** What a library's reporter gave, as a value that a variable can hold. */
export declare function toValue(result: unknown): Value;

/** Runs a C block, and gives the `Leave` if its body threw one. */
export declare function untilLeft(steps: Steps<unknown>): Steps<Leave | undefined>;

export declare function whenBackdropSwitchesTo<S = Self>(
  backdrop: string,
  body: Body<S>,
): Script<S>;

export declare function whenClicked<S = Self>(body: Body<S>): Script<S>;

export declare function whenCloned<S = Self>(body: Body<S>): Script<S>;

export declare function whenFlagClicked<S = Self>(body: Body<S>): Script<S>;

/** @param key By Scratch's name, such as "space", "left arrow", "a" or "any". */
export declare function whenKeyPressed<S = Self>(key: string, body: Body<S>): Script<S>;

export declare function whenLoudnessExceeds<S = Self>(loudness: Input, body: Body<S>): Script<S>;

export declare function whenReceived<S = Self>(message: string, body: Body<S>): Script<S>;

/** @param matches Asked at the moment of the event. */
export declare function whenStartedBy(
  opcode: string,
  matches: (this: Self) => unknown,
  body: Body,
): LibraryScript;

export declare function whenTimerExceeds<S = Self>(seconds: Input, body: Body<S>): Script<S>;

/** @param object A sprite's name, "_edge_" or "_mouse_". */
export declare function whenTouching<S = Self>(object: Input, body: Body<S>): Script<S>;

/** Asks the condition once a frame, and starts the script when it has turned true. */
export declare function whenTrue<S = Self>(
  condition: (this: Self) => boolean,
  body: Body<S>,
): Script<S>;

export {};
