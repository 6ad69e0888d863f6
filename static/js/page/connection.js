// Tells the player how the link and the saving stand.

import { say } from "../language.js";
import { RUNS } from "../rules/cards.js";
import { awaitsFaces } from "../rules/position.js";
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

  session.changed.listen(update);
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
    if (reason !== "parted" && reason !== "dropped") return;
    part(root, "conflict-says").textContent = message;
    notices.set("conflict", false);
    notices.set("conflict", true);
  });
  session.erased.listen(() => {
    clearTimeout(timer);
    root.dataset.erased = "";
    notices.set("erased", true);
  });
}
