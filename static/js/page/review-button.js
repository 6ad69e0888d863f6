// The way from the table to the review, which can only be of moves that the server has.

import { at, say } from "../language.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Action } from "./actions.js" */
/** @import { Notices } from "./notices.js" */

/** @param {Session} session @param {Notices} notices @returns {Action} */
export function reviewAction(session, notices) {
  /** The table at which the review was asked for. Playing on cancels the request. @type {Game | null} */
  let asked = null;

  /** @param {Game} game */
  function openIfSettled(game) {
    if (asked?.deal !== game.deal || asked.ply !== game.ply) asked = null;
    if (!asked || !session.settled) return;
    asked = null;
    location.assign(at(`/lapikaynti/${game.id}/`));
  }

  session.changed.listen(openIfSettled);
  session.link.lost.listen(() => {
    if (asked) notices.say(say("reviewNeedsLink"));
    asked = null;
  });
  return {
    possible: (game) => !game.sealed && game.plies > 0,
    run(game) {
      if (!session.link.online) return notices.say(say("reviewNeedsLink"));
      if (!session.settled) notices.say(say("reviewWaits"));
      openIfSettled((asked = game));
    },
  };
}
