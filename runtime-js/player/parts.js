// The parts of the player that a project gets only if it uses them.
import { optional } from "../optional.js";
import { Audio } from "./audio/index.js";
import { Camera } from "./camera.js";
import { CloudVariables } from "./cloud.js";
import { loadFonts } from "./fonts.js";
import { Pad } from "./pad/index.js";
import { Screen } from "./screen.js";
import { sharedStorage } from "./shared-storage.js";
import { Store } from "./storage.js";
import { AskBox } from "./ui/ask.js";
import { Bubbles } from "./ui/bubbles.js";
import { MonitorViews } from "./ui/monitors.js";

export const parts = {
  ask: optional({ AskBox }, "ask"),
  audio: optional(
    { Audio },
    "startSound playSoundUntilDone playNote playDrum playMidiDrum loudness isLoud whenLoudnessExceeds",
  ),
  bubbles: optional({ Bubbles }, "say sayFor think thinkFor ask"),
  camera: optional({ Camera }, "camera"),
  cloud: optional({ CloudVariables }, "cloud"),
  fonts: optional({ loadFonts }, "fonts"),
  monitors: optional({ MonitorViews }, "monitors showVariable showList"),
  pad: optional({ Pad }, "keyPressed whenKeyPressed touchKeys"),
  screen: optional({ Screen }, "measureText setCursor"),
  shared: optional({ sharedStorage }, "sharedStorage"),
  storage: optional({ Store }, "cloud storage"),
};
