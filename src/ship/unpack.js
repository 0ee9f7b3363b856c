// Unpacks the project from the elements above, and serves its files at embedded:/ URLs.
// It is no module, because an import map has to be in place before the first one loads.
addEventListener("DOMContentLoaded", () => unpack().catch(reportError));

async function unpack() {
  const ROOT = "embedded:/";
  // Browsers tell the other types from the bytes.
  const TYPES = new Map([
    ["html", "text/javascript"], // The page's own module script.
    ["js", "text/javascript"],
    ["mjs", "text/javascript"],
    ["json", "application/json"],
    ["svg", "image/svg+xml"],
    ["wasm", "application/wasm"],
  ]);

  /** @param {Element} element */
  function take(element) {
    element.remove();
    const text = atob(element.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }

  const pieces = Array.from(document.querySelectorAll('script[type="application/gzip"]'), take);
  const stream = new Blob(pieces).stream().pipeThrough(new DecompressionStream("gzip"));
  const archive = new Uint8Array(await new Response(stream).arrayBuffer());
  let offset = archive.indexOf(10) + 1;
  /** @type {[path: string, size: number, isImported: boolean][]} */
  const index = JSON.parse(new TextDecoder().decode(archive.subarray(0, offset)));

  /** @type {Map<string, Blob>} */
  const files = new Map();
  /** @type {Record<string, string>} */
  const imports = {};
  for (const [path, size, isImported] of index) {
    const type = TYPES.get(path.slice(path.lastIndexOf(".") + 1));
    const file = new Blob([archive.subarray(offset, (offset += size))], { type });
    files.set(path, file);
    if (isImported) {
      imports[ROOT + path.split("/").map(encodeURIComponent).join("/")] = URL.createObjectURL(file);
    }
  }

  const networkFetch = fetch;
  window.fetch = async (resource, options) => {
    const { href, pathname } = new URL(resource instanceof Request ? resource.url : resource, ROOT);
    if (!href.startsWith(ROOT)) return networkFetch(resource, options);
    const file = files.get(decodeURIComponent(pathname.slice(1)));
    return new Response(file, { status: file ? 200 : 404 });
  };

  const map = document.createElement("script");
  map.type = "importmap";
  map.text = JSON.stringify({ imports });
  document.head.append(map);
  await import(`${ROOT}index.html`);
}
