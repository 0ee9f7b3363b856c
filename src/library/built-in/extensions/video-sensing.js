// Scratch's video sensing. Motion is the optical flow between the camera's last two pictures, by the
// method of Lucas and Kanade, and is scaled so that Scratch's usual thresholds mean the same here.

/** @import { Sprite } from "sb3-transpile/runtime" */

const WIDTH = 480;
const HEIGHT = 360;
/** The whole picture's flow is the mean of that in squares of this side. */
const SQUARE = 17;
/** A sprite's outline is tested at every third pixel each way. */
const STRIDE = 3;
/** Scratch reports this while it has no pictures. */
const UNKNOWN = { amount: -1, direction: -1 };

/**
 * @typedef {{ amount: number, direction: number }} Motion
 * @typedef {object} Video
 * @property {string} state "on", "on-flipped" or "off".
 * @property {number} transparency
 * @property {Uint8Array[]} pictures The last two, the older first.
 * @property {WeakMap<object, Motion & { of: Uint8Array }>} found By sprite, or by this for the whole.
 */

/** By stage. @type {WeakMap<Sprite, Video>} */
const videos = new WeakMap();

/** @param {Sprite} stage */
export function setup(stage) {
  const { host } = stage;
  const { state = "on", transparency = 50 } = host.saved("videoSensing");
  /** @type {Video} */
  const video = {
    state: String(state),
    transparency: +transparency,
    pictures: [],
    found: new WeakMap(),
  };
  videos.set(stage, video);
  // No frame runs before the project is started, so the camera is not asked for until then.
  host.onFrame(() => {
    const isOn = video.state !== "off";
    const look = { isOn, isMirrored: video.state === "on", ghost: video.transparency };
    const picture = host.camera?.watch(look);
    if (!picture) video.pictures = [];
    else if (picture !== video.pictures.at(-1))
      video.pictures = [...video.pictures.slice(-1), picture];
  });
}

/** @param {Sprite} sprite */
function videoOf(sprite) {
  return /** @type {Video} */ (videos.get(sprite.stage));
}

/** Finds the one shift that best explains how a set of pixels has changed. */
class Flow {
  count = 0;
  /** Sums of products of the slopes across, down and in time. */
  #xx = 0;
  #xy = 0;
  #yy = 0;
  #xt = 0;
  #yt = 0;

  /** @param {Uint8Array[]} pictures @param {number} column @param {number} row */
  add([before, after], column, row) {
    const at = row * WIDTH + column;
    const across = after[at + 1] - after[at - 1];
    const down = after[at + WIDTH] - after[at - WIDTH];
    const change = before[at] - after[at];
    this.#xx += across * across;
    this.#xy += across * down;
    this.#yy += down * down;
    this.#xt += across * change;
    this.#yt += down * change;
    this.count++;
  }

  /** To the right and down. A shift by one pixel is 4. */
  get shift() {
    const determinant = this.#xx * this.#yy - this.#xy * this.#xy;
    // Along a straight edge only the shift across it can be known.
    if (determinant === 0) {
      const energy = this.#xx + this.#yy || 1;
      return [(8 * this.#xt) / energy, (8 * this.#yt) / energy];
    }
    return [
      (8 * (this.#yy * this.#xt - this.#xy * this.#yt)) / determinant,
      (8 * (this.#xx * this.#yt - this.#xy * this.#xt)) / determinant,
    ];
  }
}

/** @param {Uint8Array[]} pictures */
function wholeMotion(pictures) {
  const shifts = [];
  for (let top = 1; top + SQUARE < HEIGHT; top += SQUARE) {
    for (let left = 1; left + SQUARE < WIDTH; left += SQUARE) {
      const flow = new Flow();
      for (let at = 0; at < SQUARE * SQUARE; at++) {
        flow.add(pictures, left + (at % SQUARE), top + Math.floor(at / SQUARE));
      }
      shifts.push(flow.shift);
    }
  }
  const sound = shifts.filter((shift) => shift.every((part) => Math.abs(part) < SQUARE));
  const [x, y] = [0, 1].map(
    (axis) => sound.reduce((sum, it) => sum + it[axis], 0) / (sound.length || 1),
  );
  return { x, y, amount: Math.round(100 * Math.hypot(x, y)), least: 10 };
}

/** @param {Uint8Array[]} pictures @param {Sprite} sprite */
function motionUnder(pictures, sprite) {
  const flow = new Flow();
  for (const [x, y] of sprite.host.looks.pointsOf(sprite, STRIDE)) {
    const [column, row] = [x + WIDTH / 2, HEIGHT / 2 - y];
    if (column > 0 && column < WIDTH - 1 && row > 0 && row < HEIGHT - 1)
      flow.add(pictures, column, row);
  }
  const [x, y] = flow.shift;
  return { x, y, amount: Math.min(100, Math.round(5.12 * Math.hypot(x, y))), least: 10 / 3 };
}

/**
 * @param {Sprite} sprite
 * @param {boolean} isWhole Of the whole picture, and not of the part under the sprite.
 * @returns {Motion}
 */
function motion(sprite, isWhole) {
  const video = videoOf(sprite);
  const { pictures, found } = video;
  if (pictures.length < 2) return UNKNOWN;
  const subject = isWhole ? video : sprite;
  const last = found.get(subject);
  if (last?.of === pictures[1]) return last;
  const { x, y, amount, least } = isWhole ? wholeMotion(pictures) : motionUnder(pictures, sprite);
  // Too little motion has no direction, so the last one stays.
  const direction = amount > least ? (Math.atan2(x, -y) * 180) / Math.PI : (last?.direction ?? 0);
  found.set(subject, { amount, direction, of: pictures[1] });
  return { amount, direction };
}

/** @param {Sprite} sprite @param {string} attribute @param {string} subject */
export function videoMotion(sprite, attribute, subject) {
  const { amount, direction } = motion(sprite, subject !== "this sprite");
  return attribute === "motion" ? amount : direction;
}

/** @param {Sprite} sprite @param {number} amount */
export function motionExceeds(sprite, amount) {
  return motion(sprite, false).amount > amount;
}

/** @param {Sprite} sprite @param {string} state */
export function turnVideo(sprite, state) {
  videoOf(sprite).state = state;
}

/** @param {Sprite} sprite @param {number} percent */
export function setVideoTransparency(sprite, percent) {
  videoOf(sprite).transparency = percent;
}

export const blocks = {
  videoSensing_whenMotionGreaterThan: {
    run: motionExceeds,
    inputs: { REFERENCE: "number" },
    hat: "edge",
  },
  videoSensing_videoOn: {
    run: videoMotion,
    inputs: { ATTRIBUTE: "string", SUBJECT: "string" },
    returns: "number",
  },
  videoSensing_videoToggle: { run: turnVideo, inputs: { VIDEO_STATE: "string" } },
  videoSensing_setVideoTransparency: {
    run: setVideoTransparency,
    inputs: { TRANSPARENCY: "number" },
  },
};
