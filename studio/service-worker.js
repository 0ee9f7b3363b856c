// Keeps the studio's own files, so that it works offline. The build fills in the two constants.
const FILES = /** @type {string[]} */ (JSON.parse("FILES_OF_THE_BUILD"));
const VERSION = "VERSION_OF_THE_BUILD";

/** Few projects need the fonts, so they wait until the first project has started. */
const FONTS = FILES.filter((name) => /\.[ot]tf$/.test(name));

const worker = /** @type {any} */ (self);
/** Several studios may share an origin. */
const PREFIX = `transpile-studio ${worker.registration.scope} `;
const CACHE = PREFIX + VERSION;

// A new version waits until no page of the old one is open, as such a page may still load a file.
worker.addEventListener("install", (/** @type {any} */ event) => {
  // The other files have their contents' hash in their names, so the browser's own copy will do.
  const page = new Request("./", { cache: "reload" });
  const files = FILES.filter((name) => !FONTS.includes(name));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll([page, ...files])));
});

worker.addEventListener("message", (/** @type {any} */ event) => {
  const complete = async (/** @type {Cache} */ cache) =>
    (await cache.match(FONTS[0], { ignoreVary: true })) ?? cache.addAll(FONTS);
  event.waitUntil(caches.open(CACHE).then(complete));
});

worker.addEventListener("activate", (/** @type {any} */ event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(PREFIX) && name !== CACHE;
  const cleared = caches
    .keys()
    .then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(cleared.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const url = event.request.url.replace(/\/index\.html(?=$|[?#])/, "/");
  const kept = caches.match(url, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
