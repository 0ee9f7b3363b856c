// Fetches the files of a built folder, and counts them for the loading bar.

/** Browsers fail requests when thousands are open. */
const AT_ONCE = 32;

/** @param {unknown} error */
export function reasonOf(error) {
  return error instanceof Error ? error.message : String(error);
}

export class Files {
  #asked = 0;
  #done = 0;
  /** @type {Promise<unknown>[]} */
  #lanes = [];
  /** @type {Map<string, Promise<any>>} */
  #assets = new Map();
  #locate;
  #signal;
  #onProgress;

  /**
   * @param {(path: string) => string | URL} locate
   * @param {AbortSignal} signal
   * @param {(fraction: number) => void} onProgress
   */
  constructor(locate, signal, onProgress) {
    this.#locate = locate;
    this.#signal = signal;
    this.#onProgress = onProgress;
  }

  /** @param {string} path */
  #fetch(path) {
    const lane = this.#asked++ % AT_ONCE;
    const bytes = Promise.resolve(this.#lanes[lane]).then(async () => {
      const response = await fetch(this.#locate(path), { signal: this.#signal });
      if (!response.ok) throw new Error(`the server answered ${response.status}`);
      return response.arrayBuffer();
    });
    const count = () => this.#onProgress(++this.#done / this.#asked);
    this.#lanes[lane] = bytes.then(count, count);
    return bytes;
  }

  /** A file that the project cannot do without. @param {string} path */
  read(path) {
    return this.#fetch(path).catch((cause) => {
      throw new Error(`${path} did not load: ${reasonOf(cause)}.`, { cause });
    });
  }

  /**
   * A costume or a sound, decoded once however many use it. A bad one gives a warning and nothing.
   * @template T
   * @param {string} path
   * @param {(bytes: ArrayBuffer) => Promise<T>} decode
   * @returns {Promise<T | undefined>}
   */
  asset(path, decode) {
    const asset =
      this.#assets.get(path) ??
      this.#fetch(path)
        .then(decode)
        .catch((error) => {
          if (!this.#signal.aborted) console.warn(`${path} did not load: ${reasonOf(error)}.`);
        });
    this.#assets.set(path, asset);
    return asset;
  }
}
