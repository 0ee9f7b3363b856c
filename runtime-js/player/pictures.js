// Costumes, as images that are ready to be drawn.

/** @import { Costume } from "../project.js" */
/** @import { Files } from "./files.js" */

/**
 * Its measures are in stage units.
 * @typedef {object} Picture
 * @property {number} id Equal for those that share an image.
 * @property {CanvasImageSource} [image]
 * @property {(context: CanvasRenderingContext2D) => void} [paint] Draws one that has no image.
 * @property {string} [slot] Pictures that follow one another in a slot take turns in one texture.
 * @property {boolean} isVector
 * @property {number} resolution
 * @property {number} width
 * @property {number} height
 * @property {number} centerX
 * @property {number} centerY
 */

const SVG = "image/svg+xml";
const PLACEHOLDER = `<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64">
<rect width="64" height="64" rx="8" fill="#ccc"/>
<path d="M23 24a9 9 0 1 1 13 8q-4 2-4 7m0 10v.1" fill="none" stroke="#fff" stroke-width="6"
stroke-linecap="round"/></svg>`;

let lastId = 0;

/** @param {Blob} blob */
async function decode(blob) {
  const image = new Image();
  const url = URL.createObjectURL(blob);
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error("it is not an image that this browser reads"));
    image.src = url;
  }).finally(() => URL.revokeObjectURL(url));

  const isVector = blob.type === SVG;
  // An image rounds its size, and a vector's is seldom whole.
  const tag = isVector ? /<svg\s[^>]*/.exec(await blob.text())?.[0] : undefined;
  /** @param {"width" | "height"} side */
  const measure = (side) => +(tag?.match(`\\s${side}="([\\d.]+)"`)?.[1] ?? image[side]);
  return { id: ++lastId, image, isVector, width: measure("width"), height: measure("height") };
}

/**
 * @param {Costume[]} costumes
 * @param {Files} files
 * @returns {Promise<Map<Costume, Picture>>}
 */
export async function loadPictures(costumes, files) {
  /** @type {ReturnType<typeof decode> | undefined} */
  let placeholder;
  /** @param {Costume} costume @returns {Promise<[Costume, Picture]>} */
  async function load(costume) {
    const type = /\.svg$/i.test(costume.file) ? SVG : "";
    const found = await files.asset(costume.file, (bytes) => decode(new Blob([bytes], { type })));
    const source =
      found ?? (await (placeholder ??= decode(new Blob([PLACEHOLDER], { type: SVG }))));
    const { center, resolution = 1 } = found ? costume : {};
    const [width, height] = [source.width / resolution, source.height / resolution];
    const [centerX, centerY] = center?.map((n) => n / resolution) ?? [width / 2, height / 2];
    return [costume, { ...source, resolution, width, height, centerX, centerY }];
  }
  return new Map(await Promise.all(costumes.map(load)));
}
