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
  let warning = false;

  /** @param {boolean} holds */
  function warn(holds) {
    warning = holds;
    notices.set("offline", holds && !link.troubled);
    notices.set("outage", holds && link.troubled);
  }

  function update() {
    const saving = session.settled ? "saved" : "saving";
    root.dataset.link = link.online ? saving : "offline";
    // An outage is over only when the move that it held up has been answered.
    if (timer && link.online && (session.settled || !link.troubled)) {
      clearTimeout(timer);
      timer = 0;
      warn(false);
    }
  }

  session.changed.listen(update);
  link.lost.listen(() => {
    update();
    if (warning) warn(true);
    timer ||= setTimeout(() => warn(true), GRACE_MS);
  });
  link.greeted.listen(({ protocol, saved }) => {
    update();
    notices.set("unsaved", saved === false);
    // If a reload has just failed to bring newer scripts, another would only start a loop.
    if (protocol === PROTOCOL) justReloaded = false;
    else if (justReloaded) notices.set("outdated", true);
    else location.reload();
  });
}
