// Offers the review of a game that was just given up, until the next game's first move.

import { at, say } from "../language.js";
import { purposeOf } from "../rules/kinds.js";
import { tabStorage } from "../storage.js";
import { part } from "./parts.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Notices } from "./notices.js" */

// The two games' ids. A new game may load the page again.
const KEY = "given-up.1";
// A shorter game has nothing to teach.
const LEAST_PLIES = 10;

/** @param {{root: HTMLElement, session: Session, notices: Notices}} ui */
export function offerLastReview({ root, session, notices }) {
  const ids = () => tabStorage.read(KEY)?.split(" ") ?? [];

  function offer() {
    const { game } = session;
    notices.set("given-up", game?.plies === 0 && game.id === ids()[1]);
  }

  session.advanced.listen(({ game, before }) => {
    if (!before || before.id === game.id || before.status === "won") return;
    if (purposeOf(before).can_give_up && before.plies >= LEAST_PLIES)
      tabStorage.write(KEY, `${before.id} ${game.id}`);
    offer();
  });
  session.changed.listen(offer);
  offer();
  part(root, "review-last").addEventListener("click", () => {
    if (!session.link.online) notices.say(say("reviewNeedsLink"));
    else if (session.outbox.isEmpty) location.assign(at(`/lapikaynti/${ids()[0]}/`));
    else {
      notices.say(say("reviewWaits"));
      session.outbox.delivered.listen(
        () =>
          session.outbox.isEmpty &&
          !part(root, "given-up").hidden &&
          part(root, "review-last").click(),
      );
    }
  });
}
