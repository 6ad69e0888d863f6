// Tells the player how the link and the saving stand.

import { say } from "../language.js";
import { RUNS } from "../rules/cards.js";
import { awaitsFaces } from "../rules/position.js";
import { CONFLICTS } from "../sync/session.js";
import { part } from "./parts.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Notices } from "./notices.js" */

// Most breaks mend on the first retry, and are not worth alarming anyone.
const GRACE_MS = 800;

/** @param {HTMLElement} root @param {Session} session @param {Notices} notices */
export function reportConnection(root, session, notices) {
  const { link } = session;
  const mark = part(root, "link");
  let timer = 0;
  let warning = false;
  let explained = false;
  let riskTimer = 0;

  function update() {
    const { game } = session;
    const saving = session.settled ? "saved" : "saving";
    if (game || !link.online) root.dataset.link = link.online ? saving : "offline";
    // An outage is over only when the move that it held up has been answered.
    if (link.online && (session.settled || !link.troubled)) {
      clearTimeout(timer);
      [timer, warning] = [0, false];
    }
    const word = warning ? say(link.troubled ? "troubled" : "offline") : "";
    if (mark.textContent !== word) mark.textContent = word;
    root.toggleAttribute("data-warning", warning);
    notices.set("unreachable", warning && !game && "shell" in root.dataset);

    const heldUp =
      warning &&
      game?.sealed &&
      (awaitsFaces(game) ? say("cardWaits") : game.completed.length === RUNS && say("winWaits"));
    if (heldUp && !explained) notices.say(heldUp);
    else if (!heldUp && explained) notices.say("");
    explained = Boolean(heldUp);
  }

  /** A move that storage could not take is safe if the server confirms it soon. @param {boolean} waited */
  function showRisk(waited = false) {
    clearTimeout(riskTimer);
    const { atRisk } = session.copies;
    if (!atRisk || waited || !link.online) notices.set("not-kept", atRisk);
    else riskTimer = setTimeout(showRisk, GRACE_MS, true);
  }

  session.changed.listen(update);
  session.changed.listen(() => showRisk());
  session.outbox.delivered.listen(() => showRisk());
  link.lost.listen(() => {
    update();
    timer ||= setTimeout(() => {
      warning = true;
      update();
    }, GRACE_MS);
  });
  link.greeted.listen(({ saved }) => {
    update();
    notices.set("unsaved", saved === false);
  });
  session.refused.listen(({ message, reason }) => {
    if (!CONFLICTS.some((conflict) => conflict === reason)) return;
    part(root, "conflict-says").textContent = message;
    notices.set("conflict", false);
    notices.set("conflict", true);
  });
  session.erased.listen(() => {
    clearTimeout(timer);
    warning = false;
    update();
    showRisk();
    root.dataset.erased = "";
    notices.set("erased", true);
  });
}
