// Types for `import game from "./game.sb3"`. docs/player.md describes the options and the player.

declare module "*.sb3" {
  type Value = string | number | boolean;

  /** Each member takes the place of the browser's own. */
  export interface Host {
    print?: (line: string) => void;
    printError?: (line: string) => void;
    storage?: Pick<Storage, "getItem" | "setItem">;
    random?: () => number;
    date?: () => Date;
  }

  /** An exception that ended one script. */
  export interface ScriptError extends Error {
    sprite: string;
    script: string;
    cause?: unknown;
  }

  export interface PlayerEvents {
    frame: Event;
    error: Omit<ErrorEvent, "error"> & { readonly error: ScriptError };
  }

  export interface Options {
    autoplay?: boolean;
    controls?: boolean;
    fill?: boolean;
    touchKeys?: string[];
    username?: string;
    storageKey?: string;
    host?: Host;
    locate?: (path: string) => string | URL;
  }

  export interface Player extends EventTarget {
    readonly ready: Promise<void>;
    paused: boolean;
    turbo: boolean;
    start(): void;
    stop(): void;
    broadcast(message: string): void;
    getVariable(name: string, sprite?: string): Value;
    setVariable(name: string, value: Value, sprite?: string): void;
    getList(name: string, sprite?: string): Value[];
    setList(name: string, items: Value[], sprite?: string): void;
    define(name: string, value: Value | Value[]): void;
    destroy(): void;
    addEventListener<Type extends keyof PlayerEvents>(
      type: Type,
      listener: (event: PlayerEvents[Type]) => void,
      options?: boolean | AddEventListenerOptions,
    ): void;
    addEventListener(...parts: Parameters<EventTarget["addEventListener"]>): void;
    removeEventListener<Type extends keyof PlayerEvents>(
      type: Type,
      listener: (event: PlayerEvents[Type]) => void,
      options?: boolean | EventListenerOptions,
    ): void;
    removeEventListener(...parts: Parameters<EventTarget["removeEventListener"]>): void;
  }

  const game: { mount(element: Element, options?: Options): Player };
  export default game;
}

declare module "*.sb2" {
  export * from "*.sb3";
  export { default } from "*.sb3";
}
