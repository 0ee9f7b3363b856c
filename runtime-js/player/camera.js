// The camera, which lies over the backdrop. It is asked for when a library first turns it on.
import { EFFECTS } from "../engine/actor.js";
import { clamp } from "../values.js";
import { reasonOf } from "./files.js";

/** @import { CameraHost } from "../host.js" */
/** @import { Renderer } from "./gl/renderer.js" */
/** @import { View } from "./ui/view.js" */

const WIDTH = 480;
const HEIGHT = 360;
const FRAME = {
  slot: "camera",
  isVector: false,
  resolution: 1,
  width: WIDTH,
  height: HEIGHT,
  centerX: WIDTH / 2,
  centerY: HEIGHT / 2,
};
const UPRIGHT = { x: 0, y: 0, stretchX: 100, stretchY: 100, drawnDirection: 90, isMirrored: false };

/** @implements {CameraHost} */
export class Camera {
  /** Settles with nothing if the camera is refused. @type {Promise<MediaStream | void> | undefined} */
  #stream;
  #video = Object.assign(document.createElement("video"), { muted: true, playsInline: true });
  #canvas = new OffscreenCanvas(WIDTH, HEIGHT);
  #context = /** @type {OffscreenCanvasRenderingContext2D} */ (
    this.#canvas.getContext("2d", { willReadFrequently: true })
  );
  /** @type {Uint8Array | undefined} */
  #brightness;
  #hasNewPicture = false;
  #count = 0;
  #stage;
  #view;
  #renderer;

  /**
   * @param {View} view
   * @param {Renderer} renderer
   * @param {{ width: number, height: number }} stage
   * @param {AbortSignal} signal
   */
  constructor(view, renderer, stage, signal) {
    this.#stage = stage;
    this.#view = view;
    this.#renderer = renderer;
    signal.addEventListener("abort", () => this.#turnOff());
    const onPicture = () => {
      this.#hasNewPicture = true;
      this.#video.requestVideoFrameCallback(onPicture);
    };
    this.#video.requestVideoFrameCallback(onPicture);
  }

  /** @type {CameraHost["watch"]} */
  watch({ isOn, isMirrored, ghost }) {
    if (!isOn) return void this.#turnOff();
    this.#stream ??= this.#open().catch((error) => {
      this.#view.showNotice(`The camera cannot be used: ${reasonOf(error)}`);
    });
    if (this.#hasNewPicture && this.#video.videoWidth > 0) this.#take(isMirrored);
    if (!this.#brightness) return undefined;
    const { width, height } = this.#stage;
    const size = 100 * Math.max(width / WIDTH, height / HEIGHT);
    const effects = EFFECTS.map((name) => (name === "ghost" ? clamp(ghost, 0, 100) : 0));
    const picture = { ...FRAME, image: this.#canvas, id: this.#count };
    this.#renderer.video = [{ ...UPRIGHT, size, effects }, picture];
    return this.#brightness;
  }

  async #open() {
    if (!navigator.mediaDevices) throw new Error("the page is not served over HTTPS");
    const stream = await navigator.mediaDevices.getUserMedia({
      video: { width: 640, height: 480 },
    });
    this.#video.srcObject = stream;
    // Playing fails only if the camera has been turned off meanwhile.
    this.#video.play().catch(() => {});
    return stream;
  }

  #turnOff() {
    this.#stream?.then((stream) => stream?.getTracks().forEach((track) => track.stop()));
    this.#stream = this.#brightness = this.#renderer.video = undefined;
    this.#hasNewPicture = false;
  }

  /** Fills the stage's shape with the middle of the picture. @param {boolean} isMirrored */
  #take(isMirrored) {
    const { videoWidth: width, videoHeight: height } = this.#video;
    const scale = Math.max(WIDTH / width, HEIGHT / height);
    this.#context.setTransform(isMirrored ? -scale : scale, 0, 0, scale, WIDTH / 2, HEIGHT / 2);
    this.#context.drawImage(this.#video, -width / 2, -height / 2);
    const { data } = this.#context.getImageData(0, 0, WIDTH, HEIGHT);
    // Scratch looks at the red of each pixel.
    this.#brightness = new Uint8Array(WIDTH * HEIGHT).map((_, index) => data[4 * index]);
    this.#hasNewPicture = false;
    this.#count++;
  }
}
