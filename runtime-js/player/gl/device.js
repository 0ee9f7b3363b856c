// All that lives in a WebGL context. When the browser takes the context away, a new one is made.
import { IMAGE_NUMBERS, LINE_NUMBERS, ROW_NUMBERS, ROWS } from "./draw-list.js";
import { LINE, ROW } from "./shaders.js";
import { createTexture, Textures } from "./textures.js";

/** @import { DrawList } from "./draw-list.js" */

/** @typedef {{ width: number, height: number }} Size */
/** @typedef {Size & { buffer: WebGLFramebuffer | null, texture?: WebGLTexture }} Surface */

/**
 * @param {WebGL2RenderingContext} gl
 * @param {string[]} sources
 */
function compile(gl, sources) {
  const program = gl.createProgram();
  for (const [index, type] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
    const shader = gl.createShader(type);
    if (!shader) break;
    gl.shaderSource(shader, sources[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  /** @param {string} name */
  const uniform = (name) => gl.getUniformLocation(program, name);
  gl.uniform1i(uniform("numbers"), 1);
  gl.uniform1i(uniform("exact"), 2);
  return {
    sources,
    program,
    first: uniform("first"),
    stage: uniform("stage"),
    density: uniform("density"),
  };
}

export class Device {
  /** Each is compiled when first used. @type {Map<string[], ReturnType<typeof compile>>} */
  #programs = new Map();
  #gl;
  #stage;
  #textures;
  #samplers;

  /**
   * @param {WebGL2RenderingContext} gl
   * @param {Size} stage
   */
  constructor(gl, stage) {
    this.#gl = gl;
    this.#stage = stage;
    this.#textures = new Textures(gl);
    this.#samplers = {
      exact: this.#sampler(gl.NEAREST, gl.NEAREST),
      smooth: this.#sampler(gl.LINEAR, gl.LINEAR),
      // Enlarged pixel art keeps its edges, as in Scratch.
      bitmap: this.#sampler(gl.LINEAR_MIPMAP_LINEAR, gl.NEAREST),
    };
    gl.enable(gl.BLEND);
    gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
    // Texture unit 0 holds the image, unit 1 the numbers, and unit 2 the pen's exact picture.
    gl.activeTexture(gl.TEXTURE1);
    createTexture(gl);
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA32F, ROW, ROWS);
    gl.bindSampler(1, this.#samplers.exact);
    gl.bindSampler(2, this.#samplers.exact);
    gl.activeTexture(gl.TEXTURE0);
  }

  /**
   * @param {number} shrunk
   * @param {number} enlarged
   */
  #sampler(shrunk, enlarged) {
    const gl = this.#gl;
    const sampler = gl.createSampler();
    gl.samplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, shrunk);
    gl.samplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, enlarged);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.samplerParameteri(sampler, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    return sampler;
  }

  /**
   * @param {Size} size
   * @param {Surface} [source] Its picture is stretched over the new surface.
   * @returns {Surface}
   */
  createSurface({ width, height }, source) {
    const gl = this.#gl;
    const texture = createTexture(gl);
    const buffer = gl.createFramebuffer();
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    gl.bindFramebuffer(gl.FRAMEBUFFER, buffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (source) {
      const { width: across, height: down } = source;
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, source.buffer);
      gl.blitFramebuffer(0, 0, across, down, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.LINEAR);
    }
    return { width, height, buffer, texture };
  }

  /** @param {Surface} surface */
  deleteSurface({ buffer, texture }) {
    this.#gl.deleteFramebuffer(buffer);
    this.#gl.deleteTexture(texture ?? null);
  }

  /**
   * @param {Surface} surface
   * @param {number} level 0 is transparent and 1 is white.
   */
  clear(surface, level) {
    const gl = this.#gl;
    gl.bindFramebuffer(gl.FRAMEBUFFER, surface.buffer);
    gl.clearBufferfv(gl.COLOR, 0, [level, level, level, level]);
  }

  /**
   * @param {Surface} surface
   * @param {DrawList} list
   * @param {number} from The first of the list's numbers to draw.
   * @param {{ exact?: Surface, fine?: Surface }} [pen]
   */
  draw(surface, { numbers, length, runs }, from, pen) {
    if (from === length) return;
    const gl = this.#gl;
    const top = Math.floor(from / ROW_NUMBERS);
    const rows = Math.ceil(length / ROW_NUMBERS) - top;
    gl.activeTexture(gl.TEXTURE1);
    const offset = top * ROW_NUMBERS;
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, top, ROW, rows, gl.RGBA, gl.FLOAT, numbers, offset);
    if (pen?.fine) {
      gl.activeTexture(gl.TEXTURE2);
      gl.bindTexture(gl.TEXTURE_2D, pen.exact?.texture ?? null);
    }
    gl.activeTexture(gl.TEXTURE0);
    gl.bindFramebuffer(gl.FRAMEBUFFER, surface.buffer);
    gl.viewport(0, 0, surface.width, surface.height);

    const density = surface.width / this.#stage.width;
    const { exact, smooth, bitmap } = this.#samplers;
    /** @type {ReturnType<typeof compile> | undefined} */
    let current;
    for (let index = runs.findLastIndex((run) => run.start <= from); index < runs.length; index++) {
      const { shader, start, picture, zoom = 1, isExact } = runs[index];
      if (current?.sources !== shader) {
        current = this.#programs.get(shader) ?? compile(gl, shader);
        this.#programs.set(shader, current);
        gl.useProgram(current.program);
        gl.uniform2f(current.stage, this.#stage.width, this.#stage.height);
        gl.uniform1f(current.density, density);
      }
      if (picture) this.#textures.bind(picture, zoom * density);
      else if (pen) gl.bindTexture(gl.TEXTURE_2D, (pen.fine ?? pen.exact)?.texture ?? null);
      gl.bindSampler(0, picture?.isVector === false ? bitmap : isExact ? exact : smooth);
      const begin = Math.max(start, from);
      const end = runs[index + 1]?.start ?? length;
      const quads = (end - begin) / (shader === LINE ? LINE_NUMBERS : IMAGE_NUMBERS);
      gl.uniform1i(current.first, begin / 4);
      gl.drawArrays(gl.TRIANGLES, 0, quads * 6);
    }
  }
}
