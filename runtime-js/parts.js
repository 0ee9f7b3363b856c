// The parts of the engine that a project gets only if it uses them.
import { MusicBlocks } from "./blocks/music.js";
import { PenBlocks } from "./blocks/pen.js";
import { SoundBlocks } from "./blocks/sound.js";
import { Canvas } from "./engine/canvas.js";
import { Sounds } from "./engine/sounds.js";
import { optional } from "./optional.js";

export const parts = {
  music: optional({ blocks: MusicBlocks }),
  pen: optional({ blocks: PenBlocks, Canvas }),
  sound: optional({ blocks: SoundBlocks, Sounds }),
};

/** The linker lists here the members of `Sprite` that it has left out. @type {string[]} */
export const leftOut = [];
