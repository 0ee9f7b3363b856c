// Keeps a copy of one whole build, and plays that when the server does not answer. While the server
// answers, every file comes from there, so a new build shows on the first visit.
/* global BUILD */

const worker = /** @type {any} */ (self);
const { version, files } = /** @type {{ version: string, files: string[] }} */ (
  // @ts-expect-error The compiler writes this above.
  BUILD
);
const { scope } = worker.registration;
/** Other projects on the same site have caches of their own. */
const FAMILY = `transpile ${scope} `;
/** In ms. A server that takes longer to begin the page counts as out of reach. */
const PATIENCE = 3000;
/** Browsers fail requests when thousands are open. */
const AT_ONCE = 16;

/** Whether the page came from the copy. Then its files do too, so that two builds never mix. */
let isOffline = false;

/** @param {string} path */
const keyOf = (path) => scope + path.split("/").map(encodeURIComponent).join("/");

/**
 * A browser would not ask for a file again while it holds a fresh one in memory, and it cannot open
 * a page from a response that remembers a redirect.
 * @param {Response} response
 */
function plain(response) {
  const copy = new Response(response.body, response);
  copy.headers.set("cache-control", "no-cache");
  return copy;
}

/** If one file fails, so does the installation, and the earlier build stays. */
async function copyBuild() {
  const cache = await caches.open(FAMILY + version);
  const left = [...files];
  const lane = async () => {
    for (let path; (path = left.pop());) {
      const response = await fetch(keyOf(path), { cache: "no-cache" });
      if (!response.ok) throw new Error(`${path} did not load: ${response.status}`);
      await cache.put(keyOf(path), plain(response));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
  await worker.skipWaiting();
}

async function dropEarlierBuilds() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== FAMILY + version) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {Request} request */
async function answer(request) {
  const path = new URL(request.url).pathname.slice(new URL(scope).pathname.length);
  const key = keyOf(decodeURIComponent(path) || "index.html");
  const copy = await caches.match(key, { cacheName: FAMILY + version });
  if (!copy) return fetch(request);
  const isPage = request.mode === "navigate";
  if (isOffline && !isPage) return copy;

  const attempts = [fetch(request, { cache: "no-cache" }).catch(() => undefined)];
  if (isPage) attempts.push(new Promise((giveUp) => setTimeout(giveUp, PATIENCE)));
  const response = await Promise.race(attempts);
  const isAnswered = response !== undefined && response.status < 500;
  if (isPage) isOffline = !isAnswered;
  if (!isAnswered) return copy;
  return response.ok ? plain(response) : response;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(copyBuild());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(dropEarlierBuilds());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(scope)) event.respondWith(answer(request));
};
