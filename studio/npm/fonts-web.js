// Loads one of Scratch's fonts in a browser. Bundlers ship each file that the URL can name.

/** @param {string} name */
export async function loadFont(name) {
  const response = await fetch(new URL(`../../src/media/fonts/${name}`, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
