// Tells the player how the link and the saving stand.

/** @import { Session } from "../live/session.js" */
/** @import { Notices } from "./notices.js" */

const PROTOCOL = 1;
// Most breaks mend on the first retry, and are not worth alarming anyone.
const GRACE_MS = 800;

/** @param {HTMLElement} root @param {Session} session @param {Notices} notices */
export function reportConnection(root, session, notices) {
  const { link } = session;
  const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  let justReloaded = navigation?.type === "reload";
  let timer = 0;

  function label() {
    const saving = session.settled ? "saved" : "saving";
    root.dataset.link = link.online ? saving : "offline";
  }

  session.changed.listen(label);
  link.lost.listen(() => {
    label();
    timer ||= setTimeout(() => {
      notices.set("offline", !link.troubled);
      notices.set("outage", link.troubled);
    }, GRACE_MS);
  });
  link.greeted.listen(({ protocol, saved }) => {
    label();
    clearTimeout(timer);
    timer = 0;
    notices.set("offline", false);
    notices.set("outage", false);
    notices.set("unsaved", saved === false);
    // If a reload has just failed to bring newer scripts, another would only start a loop.
    if (protocol === PROTOCOL) justReloaded = false;
    else if (justReloaded) notices.set("outdated", true);
    else location.reload();
  });
}
