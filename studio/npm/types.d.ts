/** A file of a build, a library or a font. */
export interface File {
  /** Relative, with `/` between its parts. */
  path: string;
  bytes: Uint8Array;
}

/** A place in a JavaScript file. Lines and columns are counted from 1. */
export interface Label {
  file: string;
  line: number;
  column: number;
  length: number;
  /** The text of the line. */
  source: string;
  message: string;
}

/** One problem: what is wrong, where, and what to do about it. */
export interface Diagnostic {
  /** After an error, nothing is built. */
  severity: "error" | "warning";
  /** Names the kind of problem, such as `UnsupportedBlock`. It stays the same between releases. */
  code: string;
  message: string;
  hint?: string;
  sprite?: string;
  /** The script's first block, as the editor shows it. */
  script?: string;
  /** The main place comes first. */
  labels?: Label[];
}

/** Departures from Scratch's own limits. They take the place of a TurboWarp settings comment's. */
export interface Settings {
  turbo?: boolean;
  /** From 1 to 250. */
  frameRate?: number;
  /** 2 ** 32 - 1 stands for no limit. */
  cloneLimit?: number;
  fencing?: boolean;
  miscLimits?: boolean;
  width?: number;
  height?: number;
}

/** These are the flags of `transpile build`. */
export interface Options {
  /** Gives one `index.html` that plays offline. */
  singleFile?: boolean;
  /** Lets the folder be installed and played offline. */
  pwa?: boolean;
  /** The app's icon, as an SVG, PNG or JPEG. By default it is made from the project. */
  icon?: Uint8Array;
  /** Turns an unsupported block from an error into a warning, and a block that does nothing. */
  allowUnsupported?: boolean;
  noOptimize?: boolean;
  /** Variables and lists that a page may set to any value. */
  expose?: string[];
  /** JavaScript modules, sprites and precompiled libraries. A later one replaces an earlier one. */
  libraries?: File[];
  /** For the letters in costumes that Scratch's fonts lack. */
  fonts?: File[];
  /** Adds blocks.map.json, which leads from each line to its block. */
  map?: boolean;
  title?: string;
  autoplay?: boolean;
  /** Names what the project stores in a browser. By default the hash of the saved project. */
  storageKey?: string;
  /** The keys to show on a touch screen. By default those that the project listens for. */
  touchKeys?: string[];
  settings?: Settings;
}

export interface Output {
  /** Empty when there is an error among the diagnostics. */
  files: File[];
  diagnostics: Diagnostic[];
}

/**
 * Compiles a project to the files that `transpile build` would write. Whatever is wrong with the
 * project is reported among the diagnostics, and not thrown.
 * @param project The bytes of an .sb3, .sb2, .sprite3 or project.json, or of a zipped built folder.
 */
export function transpile(project: Uint8Array | ArrayBuffer, options?: Options): Promise<Output>;
