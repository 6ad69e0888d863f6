// Reloads a page that is out of date, at a moment when the player loses nothing by it. A page is
// out of date after an upgrade, and so is the shell once the page that it stands in for can be had.

import { CHOICE, HOME } from "../language.js";

/** @import { Session } from "../sync/session.js" */

const KEY = "spiderpasianssi.reload.1";
const LOOK_EVERY_MS = 1000;
const IDLE_MS = 2 * 60 * 1000;
// While replicas run different releases, each reload may find the other one.
const RELOAD_GAP_MS = 5 * 60 * 1000;

/** @param {Session} session */
export function takeReleaseWhenQuiet(session) {
  const { release } = document.documentElement.dataset;
  const isShell = document.querySelector("#peli[data-shell]") !== null;
  const standsIn =
    isShell && (location.pathname !== HOME || new URLSearchParams(location.search).has(CHOICE));
  const page = `${release} ${isShell} ${location.pathname}`;
  const last = lastReload();
  // Another page came of the last reload, so the same reason may be acted on again.
  if (last.page && last.page !== page) remember({ at: last.at });

  let latest = release;
  let touchedAt = Date.now();
  let timer = 0;

  function isQuiet() {
    if (!session.link.online || !session.settled) return false;
    if (document.querySelector("dialog[open], #peli .held, #peli .card.chosen")) return false;
    return document.hidden || session.game?.plies === 0 || Date.now() - touchedAt >= IDLE_MS;
  }

  function look() {
    const inVain = last.page === page && last.wanted === latest;
    if (inVain || (latest === release && !standsIn)) return clearInterval(timer);
    if (Date.now() - last.at < RELOAD_GAP_MS || !isQuiet()) return;
    clearInterval(timer);
    // Without a memory, nothing could stop a loop.
    if (remember({ at: Date.now(), page, wanted: latest })) location.reload();
  }

  // Never at once, so that the session first gets to send what it has kept.
  function watch() {
    clearInterval(timer);
    timer = setInterval(look, LOOK_EVERY_MS);
  }

  session.link.greeted.listen(watch);
  session.link.probed.listen((answer) => {
    latest = answer.release;
    watch();
  });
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
