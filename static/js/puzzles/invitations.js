// At the game's table: the offer of a lesson before the first move, and of the next step after a win.

import { part } from "../page/parts.js";
import { purposeOf } from "../rules/kinds.js";
import { storage } from "../storage.js";
import { isKnown, noteKnown } from "./known.js";
import { sendTries } from "./progress.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Notices } from "../page/notices.js" */

/** @param {{root: HTMLElement, session: Session, notices: Notices}} ui */
export function offerLessons({ root, session, notices }) {
  // The most suits of a game that has been played here.
  let most = 0;

  /** @param {Game} game */
  function look(game) {
    if (game.plies > 0) most = Math.max(most, game.suits);
    const isOffered = game.plies === 0 && purposeOf(game).front_page;
    if (isOffered || game.plies === 1 || game.status === "won") {
      if (most > 0) noteKnown("first");
      if (most > 1) noteKnown("suits");
    }
    const isNewcomer = !most && !isKnown("first");
    notices.set("learn", isOffered && isNewcomer);
    const isMixed = game.suits > 1 && most < 2 && !isKnown("suits");
    notices.set("learn-suits", isOffered && isMixed && !isNewcomer);
    if (game.status !== "won") return;
    const next = !purposeOf(game).front_page ? "" : most > game.suits ? "4" : String(game.suits);
    for (const step of part(root, "next-step").querySelectorAll("a"))
      step.hidden = step.dataset.after !== next;
  }

  for (const { game } of session.copies.all())
    if (game.plies > 0) most = Math.max(most, game.suits);
  session.changed.listen(look);
  if (session.game) look(session.game);
  sendTries(storage);
}
