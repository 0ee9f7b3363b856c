// Pictures on the GPU. A vector is rasterised for the size at which it is shown.

/** @import { Picture } from "../pictures.js" */

export const LONGEST_SIDE = 4096;
/** Past this many texels, the textures that were used longest ago are dropped. */
const BUDGET = 2 ** 26;

/**
 * Makes a texture and leaves it bound.
 * @param {WebGL2RenderingContext} gl
 */
export function createTexture(gl) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  return texture;
}

export class Textures {
  /** @type {Map<string, { texture: WebGLTexture, id: number, texels: number, used: number }>} */
  #cache = new Map();
  #texels = 0;
  #uses = 0;
  #scratch = document.createElement("canvas");
  #gl;

  /** @param {WebGL2RenderingContext} gl */
  constructor(gl) {
    this.#gl = gl;
  }

  /**
   * @param {Picture} picture
   * @param {number} density The pixels that a stage unit of it will cover.
   */
  bind(picture, density) {
    const gl = this.#gl;
    const wanted = picture.isVector ? density : picture.resolution;
    const scale = Math.min(wanted, LONGEST_SIDE / Math.max(picture.width, picture.height));
    const key = `${picture.slot ?? picture.id} ${picture.slot ? density : scale}`;
    if (this.#cache.get(key)?.id !== picture.id) this.#drop(key);
    const entry = this.#cache.get(key) ?? this.#upload(picture, scale, key);
    entry.used = this.#uses++;
    gl.bindTexture(gl.TEXTURE_2D, entry.texture);
  }

  /**
   * @param {Picture} picture
   * @param {number} scale
   * @param {string} key
   */
  #upload(picture, scale, key) {
    const gl = this.#gl;
    const canvas = this.#scratch;
    canvas.width = Math.max(1, Math.round(picture.width * scale));
    canvas.height = Math.max(1, Math.round(picture.height * scale));
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (picture.image) context?.drawImage(picture.image, 0, 0, canvas.width, canvas.height);
    context?.scale(canvas.width / picture.width, canvas.height / picture.height);
    picture.paint?.(/** @type {any} */ (context));

    if (this.#texels > BUDGET) this.#evict();
    const entry = {
      texture: createTexture(gl),
      id: picture.id,
      texels: canvas.width * canvas.height,
      used: 0,
    };
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    if (!picture.isVector) gl.generateMipmap(gl.TEXTURE_2D);
    this.#cache.set(key, entry);
    this.#texels += entry.texels;
    return entry;
  }

  /** @param {string} key */
  #drop(key) {
    const entry = this.#cache.get(key);
    if (!entry) return;
    this.#gl.deleteTexture(entry.texture);
    this.#cache.delete(key);
    this.#texels -= entry.texels;
  }

  #evict() {
    for (const [key] of [...this.#cache].sort(([, a], [, b]) => a.used - b.used)) {
      if (this.#texels < BUDGET * 0.75) break;
      this.#drop(key);
    }
  }
}
