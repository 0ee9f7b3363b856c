// Loads a folder's modules from memory. It is the only script of a sandboxed frame, and of the
// workers that such a frame starts. src/web/modules.rs cuts the modules into the pieces used here.
addEventListener(
  "message",
  async ({ data, ports: [port] }) => {
    const ROOT = "project:/";
    /** @type {import("../src/sandbox.js").Load} */
    const { modules, files, entry, input, workerCode } = data;

    if (workerCode) {
      const worker = new Worker(URL.createObjectURL(new Blob([workerCode])));
      worker.postMessage({ modules, files, entry, input }, [port]);
      // The frame answers for as long as its process lives, which tells a hang from a crash.
      addEventListener("message", ({ ports: [echo] }) => echo?.postMessage(true));
      return;
    }

    /** @param {string} path */
    const address = (path) => ROOT + path.split("/").map(encodeURIComponent).join("/");
    /** @param {string | URL} name @param {string} base */
    const pathOf = (name, base) => decodeURIComponent(new URL(name, base).pathname.slice(1));
    const hasImportMaps = typeof document !== "undefined";
    /** `undefined` marks a module that is being linked. @type {Map<string, string | undefined>} */
    const blobs = new Map();

    /** @param {string} path @returns {string} */
    function blobOf(path) {
      if (!Object.hasOwn(modules, path)) throw new Error(`there is no file ${path}`);
      const known = blobs.get(path);
      if (known) return known;
      if (blobs.has(path))
        throw new Error(`${path} imports itself in a circle, which a worker cannot load`);
      blobs.set(path, undefined);
      const base = JSON.stringify(address(path));
      const code = modules[path].map((piece) => {
        if (piece === "dynamicImport") return `importFrom(${base})`;
        if (piece === "importMeta") return `({ url: ${base} })`;
        return "code" in piece ? piece.code : JSON.stringify(specifier(piece.specifier));
      });
      const blob = new Blob([...code, `\n//# sourceURL=${address(path)}`], {
        type: "text/javascript",
      });
      const url = URL.createObjectURL(blob);
      blobs.set(path, url);
      return url;
    }

    /** @param {string} path */
    const specifier = (path) => (hasImportMaps ? `~${path}` : blobOf(path));
    const contents = new Map(files.map(({ path, bytes }) => [path, bytes]));
    const ownFetch = fetch;
    Object.assign(globalThis, {
      importFrom: (/** @type {string} */ base) => async (/** @type {string} */ name) =>
        import(specifier(pathOf(name, base))),
      /** @param {RequestInfo | URL} resource @param {RequestInit} [options] */
      async fetch(resource, options) {
        const url = new URL(resource instanceof Request ? resource.url : resource, ROOT);
        if (!url.href.startsWith(ROOT)) return ownFetch(resource, options);
        const bytes = /** @type {Uint8Array<ArrayBuffer>} */ (contents.get(pathOf(url, ROOT)));
        return new Response(bytes, { status: bytes ? 200 : 404 });
      },
    });

    try {
      if (hasImportMaps) {
        const imports = Object.keys(modules).map((path) => [specifier(path), blobOf(path)]);
        const text = JSON.stringify({ imports: Object.fromEntries(imports) });
        document.head.append(
          Object.assign(document.createElement("script"), { type: "importmap", text }),
        );
      }
      await (await import(specifier(entry))).default(input, port);
    } catch (error) {
      port.postMessage({
        failure: String(error),
        stack: error instanceof Error ? error.stack : "",
      });
    }
  },
  { once: true },
);
