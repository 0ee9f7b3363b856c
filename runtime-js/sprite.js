// The classes that a project extends. Their methods are in blocks/, one file for each palette.
import { SoundBlocks } from "./blocks/sound.js";

export class Sprite extends SoundBlocks {}

/** The editor offers the stage fewer blocks, but Scratch lets it run any, so it has them all. */
export class StageBase extends Sprite {}
