// Unpacks the project from the elements below, and serves its files at embedded:/ URLs.
// It is shipped as a plain script, because an import map has to be in place before any module loads.
import { expand } from "./lzma.js";

addEventListener("DOMContentLoaded", async () => {
  const ROOT = "embedded:/";
  const SIZE = Number("ARCHIVE_BYTES");

  /** Decodes the base 85 of archive.rs. @param {Element} element */
  const take = (element) => {
    element.remove();
    const text = element.textContent ?? "";
    const words = new DataView(new ArrayBuffer(Math.floor(text.length / 5) * 4));
    for (let read = 0, written = 0; written < words.byteLength; written += 4) {
      let word = 0;
      for (let digit = 0; digit < 5; digit++) {
        const code = text.charCodeAt(read++);
        word = word * 85 + (code === 126 ? 20 : code - 40);
      }
      words.setUint32(written, word);
    }
    return words;
  };

  /** @param {string} reason */
  const refuse = (reason) => {
    const notice = document.createElement("p");
    notice.role = "alert";
    notice.append(`The project cannot start. ${reason}`);
    (document.querySelector("main") ?? document.body).replaceChildren(notice);
  };

  const pieces = Array.from(document.querySelectorAll('script[type="application/gzip"]'), take);
  const packed = new Blob(pieces).slice(0, SIZE);
  if (packed.size < SIZE) return refuse("This file was cut short. Download it again.");
  if (!window.DecompressionStream) return refuse("It needs a newer browser.");
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const buffer = await new Response(stream).arrayBuffer().catch(() => {});
  if (!buffer) return refuse("This file is damaged. Download it again.");

  const sizes = new DataView(buffer);
  const start = expand(new Uint8Array(buffer, 8), sizes.getUint32(4));
  const archive = new Blob([start, new Uint8Array(buffer, 8 + sizes.getUint32(0))]);
  let offset = start.indexOf(10) + 1;
  /** @type {[string[], [path: string, size: number, type: string, isImported: boolean][]]} */
  const [scripts, index] = JSON.parse(new TextDecoder().decode(start.subarray(0, offset)));

  /** @type {Map<string, Blob>} */
  const files = new Map();
  /** @type {Record<string, string>} */
  const imports = {};
  for (const [path, size, type, isImported] of index) {
    const file = archive.slice(offset, (offset += size), type);
    files.set(path, file);
    if (isImported) imports[`~${path}`] = URL.createObjectURL(file);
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
  for (const path of scripts) await import(`~${path}`).catch(reportError);
});
