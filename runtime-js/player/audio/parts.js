// The parts of the player's audio that a project gets only if it uses them.
import { optional } from "../../optional.js";

export const parts = {
  microphone: optional(() => import("./microphone.js"), "loudness isLoud whenLoudnessExceeds"),
  music: optional(() => import("./music.js"), "playNote playDrum playMidiDrum"),
  sounds: optional(() => import("./sounds.js"), "startSound playSoundUntilDone"),
};
