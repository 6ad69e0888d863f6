// The service worker: keeps one release's files, and stands in for pages that cannot be reached.
// It stores only what `RELEASE` lists, never the answer to a page's own request.
// game/web/views/offline.py serves this file as /sw.js and as /sv/sw.js and so on, with `RELEASE` defined in front of it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PREFIX = "spiderpasianssi.release.";
// Each language has its own, so that a failed change of language leaves the working one alone.
const CACHE = `${PREFIX}${RELEASE.language}.${RELEASE.name}`;
const PATHS = [RELEASE.shell, RELEASE.apology, RELEASE.puzzles, ...RELEASE.files];
// On poor Wi-Fi a request can hang for minutes, and the game does not need the page's answer.
const TABLE_PATIENCE_MS = 3000;
// Longer than the server takes to say that a store is not answering.
const PAGE_PATIENCE_MS = 12000;
const LANGUAGE_PREFIX = new RegExp(`^/(${RELEASE.languages.join("|")})/`);
const TABLE_PAGE = new RegExp(RELEASE.tables.join("|"));
const PUZZLE_PAGE = /^\/(pulmat|opettele)\/(\w+\/)?$/;
const LEFT_ALONE = /^\/(admin|omat-tiedot\/lataa|static)(\/|$)/;
const HASHED_FILE = /^\/static\/.+\.[0-9a-f]{12}\.\w+$/;

worker.addEventListener("install", (event) =>
  event.waitUntil(storeRelease().then(() => worker.skipWaiting())),
);
worker.addEventListener("activate", (event) =>
  event.waitUntil(dropOldReleases().then(() => worker.clients.claim())),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname } = new URL(request.url);
  const page = pathname.replace(LANGUAGE_PREFIX, "/");
  if (request.method !== "GET" || origin !== location.origin) return;
  if (request.mode === "navigate") {
    if (TABLE_PAGE.test(page)) event.respondWith(pageOr(event, RELEASE.shell, TABLE_PATIENCE_MS));
    else if (PUZZLE_PAGE.test(page))
      event.respondWith(pageOr(event, RELEASE.puzzles, TABLE_PATIENCE_MS));
    else if (!LEFT_ALONE.test(page))
      event.respondWith(pageOr(event, RELEASE.apology, PAGE_PATIENCE_MS));
  } else if (HASHED_FILE.test(pathname)) {
    event.respondWith(stored(pathname).then((file) => file ?? fetch(request)));
  } else if (RELEASE.files.includes(pathname)) {
    // With SPIDER_DEBUG a file changes under its name, so the stored one may be out of date.
    event.respondWith(
      fetch(request).catch(async () => (await stored(pathname, CACHE)) ?? Response.error()),
    );
  }
});

/** All or nothing. After a failure the release before stays, and the next visit tries again. */
async function storeRelease() {
  const responses = await Promise.all(PATHS.map(download));
  // A release that comes back after a rollback must count as the newest.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(PATHS.map((path, index) => cache.put(path, responses[index])));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

/** The browser or the player may empty a cache, and the same worker is never installed again. */
async function refill() {
  const cache = await caches.open(CACHE);
  const kept = (await cache.keys()).map(({ url }) => new URL(url).pathname);
  const missing = PATHS.filter((path) => !kept.includes(path));
  await Promise.all(missing.map(async (path) => cache.put(path, await download(path))));
}

/** @param {string} path */
async function download(path) {
  const isPage = !RELEASE.files.includes(path);
  const response = await fetch(path, {
    credentials: isPage ? "omit" : "same-origin",
    redirect: "error",
  });
  // Reading the body frees the connection for the next file.
  const text = await response.clone().text();
  // During an upgrade, another replica may answer with its own release's page.
  if (!response.ok || (isPage && !text.includes(`data-release="${RELEASE.name}"`))) {
    throw new Error(`${path} is not available in release ${RELEASE.name}`);
  }
  return response;
}

/** The previous release stays, for the tabs that still run it. Caches are listed oldest first. */
async function dropOldReleases() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  const previous = others.filter((name) => !name.endsWith(RELEASE.name)).pop();
  await Promise.all(others.filter((name) => name !== previous).map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event @param {string} standIn The stored path that answers if the server does not. @param {number} patience */
async function pageOr(event, standIn, patience) {
  const answer = fetch(event.request);
  // Another page's error says more than the apology would, but a table plays without the server.
  const usable = answer.then(
    (response) => (response.status >= 500 && standIn !== RELEASE.apology ? null : response),
    () => null,
  );
  // Even a late answer renews the cookie. A refill that fails is tried at the next visit.
  event.waitUntil(usable.then((response) => response && refill()).catch(() => {}));
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, patience, null));
  return (await Promise.race([usable, late])) ?? (await stored(standIn, CACHE)) ?? answer;
}

/** Storage that fails counts as empty. @param {string} path @param {string} [cacheName] By default any. */
function stored(path, cacheName) {
  return caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);
}
