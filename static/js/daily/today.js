// What day it is on the server, how the player stands with its dailies, and the site's notice.

import { fetchText } from "../fetching.js";
import { at, say } from "../language.js";
import { bindSiteNotice } from "../page/site-notice.js";
import { parsed } from "../storage.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Notices } from "../page/notices.js" */
/** @import { SiteNotice } from "../page/site-notice.js" */

/** @typedef {{date: string, ms_to_change: number, state: "new" | "begun" | "won", streak: number, notice: SiteNotice | null}} Today */

// Every open page asks at midnight, so they spread their questions over this long.
const SPREAD_MS = 4000;

/** Each answer is also sent as the event `today` on `root`. @param {{root: HTMLElement, session: Session, notices: Notices}} ui */
export function followToday({ root, session, notices }) {
  // Nothing should draw a racer away.
  if (session.game?.race) return;
  let due = 0;
  let asking = false;
  let firstDate = "";
  let { owner } = session;
  const showSiteNotice = bindSiteNotice(root, notices);

  /** @param {Today} today */
  function show({ date, state, streak }) {
    firstDate ||= date;
    const played = session.game?.date;
    const isPast = played ? played < date : false;
    const isOver = isPast && !session.game?.sealed && session.game?.status !== "won";
    const holds = (date !== firstDate && played !== date) || isPast;
    if (isOver) root.querySelector('[data-part="unranked"]')?.removeAttribute("hidden");
    notices.set("new-day", isOver || (holds && state === "new"));
    const link = root.querySelector(".today");
    if (!(link instanceof HTMLElement)) return;
    link.dataset.state = state;
    const [words, days, count] = link.querySelectorAll("[data-says]");
    words.textContent = say(`today.${state}`);
    days.toggleAttribute("hidden", streak === 0);
    count.textContent = String(streak);
  }

  async function look() {
    if (asking || document.hidden || !session.link.online || Date.now() < due) return;
    [asking, due] = [true, Infinity];
    const text = await fetchText(at("/tanaan/"), { wanted: () => true, delayed: () => {} });
    /** @type {Today | null} */
    const today = parsed(text);
    asking = false;
    if (!today) return;
    const lasts = Math.min(today.ms_to_change, today.notice?.ms_left ?? Infinity);
    due = Math.min(due, Date.now() + lasts + Math.random() * SPREAD_MS);
    showSiteNotice(today.notice);
    show(today);
    root.dispatchEvent(new Event("today"));
  }

  function lookAnew() {
    due = 0;
    look();
  }

  // One long timeout would stand still while the device sleeps.
  setInterval(look, 1000);
  // The daily may have been played in another tab, or on the page that Back has just left.
  document.addEventListener("visibilitychange", lookAnew);
  session.link.greeted.listen(() => {
    // A stored copy may not have known that its contest is over.
    if (session.owner !== owner || session.game?.date) lookAnew();
    ({ owner } = session);
  });
  look();
}
