// The service worker: keeps one release's files, and stands in for pages that cannot be reached.
// It stores only what `RELEASE` lists, never the answer to a page's own request.
// game/web/views/offline.py serves this file as /sw.js and as /sv/sw.js and so on, with `RELEASE` defined in front of it.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

const PREFIX = "spiderpasianssi.release.";
const CACHE = PREFIX + RELEASE.name;
// On poor Wi-Fi a request can hang for minutes, and the game does not need the page's answer.
const PATIENCE_MS = 3000;
const GATEWAY_ERRORS = [502, 503, 504];
const LANGUAGE_PREFIX = new RegExp(`^/(${RELEASE.languages.join("|")})/`);
const TABLE_PAGE =
  /^\/((jako|peli|kisa)\/[^/]+\/|paivan-jako\/(([^/]+\/)?\d+\/)?|[124]-[a-z]+\/)?$/;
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
    if (TABLE_PAGE.test(page)) event.respondWith(tablePage(event));
    else if (!LEFT_ALONE.test(page)) event.respondWith(fetchOr(request, RELEASE.apology));
  } else if (HASHED_FILE.test(pathname)) {
    event.respondWith(stored(pathname).then((file) => file ?? fetch(request)));
  } else if (RELEASE.files.includes(pathname)) {
    // With SPIDER_DEBUG a file changes under its name, so the stored one may be out of date.
    event.respondWith(fetchOr(request, pathname));
  }
});

/** All or nothing. After a failure the release before stays, and the next visit tries again. */
async function storeRelease() {
  const paths = [RELEASE.shell, RELEASE.apology, ...RELEASE.files];
  const responses = await Promise.all(paths.map(download));
  // A release that comes back after a rollback must count as the newest.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  try {
    await Promise.all(paths.map((path, index) => cache.put(path, responses[index])));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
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
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event */
async function tablePage(event) {
  const answer = fetch(event.request);
  const usable = answer.then(
    (response) => (GATEWAY_ERRORS.includes(response.status) ? null : response),
    () => null,
  );
  // Even a late answer renews the cookie.
  event.waitUntil(usable);
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
  return (await Promise.race([usable, late])) ?? (await stored(RELEASE.shell, CACHE)) ?? answer;
}

/** @param {Request} request @param {string} standIn The stored path that answers if the network fails. */
function fetchOr(request, standIn) {
  return fetch(request).catch(async () => (await stored(standIn, CACHE)) ?? Response.error());
}

/** Storage that fails counts as empty. @param {string} path @param {string} [cacheName] By default any. */
function stored(path, cacheName) {
  return caches.match(path, { cacheName, ignoreVary: true }).catch(() => undefined);
}
