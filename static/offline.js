// The static build's service worker. It keeps one whole release, for when the network is away.
// scripts/build-static puts it beside the page, and fills in RELEASE and FILES.

const RELEASE = "";
/** @type {string[]} */
const FILES = [];

/**
 * @typedef {Event & { waitUntil: (work: Promise<unknown>) => void }} Stage
 * @typedef {Event & { request: Request, respondWith: (response: Promise<Response>) => void }} Fetch
 */

/** How long a reload waits for a new release before it takes the one it has. */
const TIMEOUT_MS = 3000;
const home = new URL("./", location.href).href;
/** Other sites may share this origin, and its caches. */
const family = `soliterm ${home} `;
const worker = /** @type {typeof self & { skipWaiting: () => Promise<void> }} */ (self);

async function keepRelease() {
  const page = await fetch(home, { cache: "reload" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the page is of another release");
  const cache = await caches.open(family + RELEASE);
  await cache.addAll(FILES.map((file) => `assets/${RELEASE}/${file}`));
  await cache.put(home, page);
  await worker.skipWaiting();
}

async function dropOtherReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== family + RELEASE);
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** @param {Request} request @returns {Promise<Response>} */
async function answer(request) {
  const cache = await caches.open(family + RELEASE);
  const isPage = [home, `${home}index.html`].includes(request.url.split(/[?#]/)[0]);
  const kept = await cache.match(isPage ? home : request);
  if (!kept) return fetch(request);
  if (!isPage) return kept;
  const fresh = await fetch(home, { cache: "no-cache", signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(() => null);
  return fresh?.ok ? fresh : kept;
}

addEventListener("install", (event) => /** @type {Stage} */ (event).waitUntil(keepRelease()));
addEventListener("activate", (event) => /** @type {Stage} */ (event).waitUntil(dropOtherReleases()));
addEventListener("fetch", (event) => {
  const asked = /** @type {Fetch} */ (event);
  asked.respondWith(answer(asked.request));
});
