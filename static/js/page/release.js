// Reloads a page that is out of date, at a moment when the player loses nothing by it. A page is
// out of date after an upgrade, and so is the shell once the page that it stands in for can be had.

import { CHOICE, HOME } from "../language.js";
import { isContest } from "../sync/query.js";

/** @import { Session } from "../sync/session.js" */

const KEY = "spiderpasianssi.reload.1";
const LOOK_EVERY_MS = 1000;
const IDLE_MS = 2 * 60 * 1000;
// While replicas run different releases, each reload may find the other one.
const RELOAD_GAP_MS = 5 * 60 * 1000;
// A contest's page has the rivals and the results, so it is tried for as long as it takes.
const CONTEST_GAP_MS = 15 * 1000;
// The service worker would show the shell again in place of a slower page.
const PAGE_TIMEOUT_MS = 2500;

/** @param {Session} session */
export function takeReleaseWhenQuiet(session) {
  const { release } = document.documentElement.dataset;
  const isShell = document.querySelector("#peli[data-shell]") !== null;
  const standsIn =
    isShell && (location.pathname !== HOME || new URLSearchParams(location.search).has(CHOICE));
  const urgent = isShell && isContest(session.query);
  const page = `${release} ${isShell} ${location.pathname}`;
  const last = lastReload();
  // Another page came of the last reload, so the same reason may be acted on again.
  if (last.page && last.page !== page) remember({ at: last.at });

  const latest = () => session.link.release || release;
  let touchedAt = Date.now();
  let triedAt = last.page === page ? last.at : -Infinity;
  let timer = 0;

  function isQuiet() {
    if (!session.link.online || !session.settled) return false;
    // A win's dialog comes back with the page.
    const dialog = urgent ? "dialog[open]:not(.win)" : "dialog[open]";
    if (document.querySelector(`${dialog}, #peli .held, #peli .card.chosen`)) return false;
    if (urgent || document.hidden) return true;
    return session.game?.plies === 0 || Date.now() - touchedAt >= IDLE_MS;
  }

  /** Without a memory, nothing could stop a loop. */
  function reload() {
    clearInterval(timer);
    if (remember({ at: Date.now(), page, wanted: latest() })) location.reload();
  }

  async function fetchContest() {
    if (Math.abs(Date.now() - triedAt) < CONTEST_GAP_MS || !isQuiet()) return;
    triedAt = Date.now();
    const status = await fetch(location.href).then(
      (response) => response.status,
      () => 500,
    );
    if (status >= 500 || Date.now() - triedAt > PAGE_TIMEOUT_MS) return;
    if (isQuiet()) reload();
    else triedAt = -Infinity;
  }

  function look() {
    const inVain = last.page === page && last.wanted === latest();
    if (inVain || (latest() === release && !standsIn)) return clearInterval(timer);
    if (Date.now() - last.at >= RELOAD_GAP_MS && isQuiet()) reload();
  }

  // Never at once, so that the session first gets to send what it has kept.
  function watch() {
    clearInterval(timer);
    timer = setInterval(urgent ? fetchContest : look, LOOK_EVERY_MS);
  }

  session.link.greeted.listen(watch);
  watch();
  for (const type of ["pointerdown", "keydown", "wheel", "visibilitychange"]) {
    document.addEventListener(type, () => (touchedAt = Date.now()), {
      capture: true,
      passive: true,
    });
  }
}

/** @typedef {{at: number, page?: string, wanted?: string}} Reload When, from what page, and for which release. */

/** @returns {Reload} */
function lastReload() {
  try {
    return { at: -Infinity, ...JSON.parse(sessionStorage.getItem(KEY) ?? "{}") };
  } catch {
    return { at: -Infinity };
  }
}

/** Whether it could be stored. @param {Reload} reload */
function remember(reload) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(reload));
    return true;
  } catch {
    return false;
  }
}
