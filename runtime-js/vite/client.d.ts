// Types for `import game from "./game.sb3"`. docs/player.md describes the options and the player.

declare module "*.sb3" {
  type Value = string | number | boolean;

  export interface Options {
    autoplay?: boolean;
    controls?: boolean;
    fill?: boolean;
    username?: string;
    storageKey?: string;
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
  }

  const game: { mount(element: Element, options?: Options): Player };
  export default game;
}

declare module "*.sb2" {
  export * from "*.sb3";
  export { default } from "*.sb3";
}
