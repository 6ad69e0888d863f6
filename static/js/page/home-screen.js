// An iOS Home Screen app has cookies of its own, so it opens without the games played in Safari.

import { storage } from "../storage.js";
import { part } from "./parts.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Notices } from "./notices.js" */

const ANSWERED = "transfer-offer.1";

/** Until the player has a game here, or says no. @param {{root: HTMLElement, session: Session, notices: Notices}} ui */
export function offerTransfer({ root, session, notices }) {
  if (!navigator.standalone || storage.read(ANSWERED)) return;
  let answered = false;

  function look() {
    if (answered) return;
    answered = session.copies.all().some(({ game }) => game.plies > 0);
    if (answered) storage.write(ANSWERED, "1");
    notices.set("transfer", !answered);
  }

  part(root, "no-transfer").addEventListener("click", () => storage.write(ANSWERED, "1"));
  session.changed.listen(look);
  look();
}
