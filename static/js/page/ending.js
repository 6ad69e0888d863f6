// The offers near a game's end: a way out of a dead end, gathering the last cards, and the review.

import { watchOutlook } from "../sync/outlook.js";
import { reviewAction } from "./review-button.js";

/** @import { Autoplay } from "../sync/autoplay.js" */
/** @import { Hints } from "../sync/hints.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Action } from "./actions.js" */
/** @import { Notices } from "./notices.js" */

const GATHERING_PACE_MS = 120;

/** @param {{session: Session, hints: Hints, autoplay: Autoplay}} ui @param {Notices} notices @returns {Record<string, Action>} */
export function endingActions({ session, hints, autoplay }, notices) {
  /** @type {string | null} */
  let route = null;
  watchOutlook(session, hints, ({ dead_end, finish }) => {
    route = finish;
    notices.set("dead-end", dead_end);
    notices.set("gathering", Boolean(finish) && !autoplay.running);
  });
  return {
    gather: { possible: () => true, run: () => route && autoplay.start(route, GATHERING_PACE_MS) },
    review: reviewAction(session, notices),
  };
}
