// A daily's count of helps, and the word on what they cost before the first one.

import { part, write } from "../page/parts.js";
import { apply, wordOf } from "../rules/engine.js";
import { storage } from "../storage.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Notices } from "../page/notices.js" */

// The deals whose cost has been told, the latest first.
const TOLD = "helps-told.1";
const DAILIES_KEPT = 6;

// A daily's own page begins at once, and the others with the scripts that load later.
let isFollowing = false;

/** @param {{root: HTMLElement, session: Session, notices: Notices}} ui */
export function followHelps({ root, session, notices }) {
  // Only the pages that can show a daily carry it.
  /** @type {HTMLDialogElement | null} */
  const dialog = root.querySelector('[data-part="help-warning"]');
  if (!dialog || isFollowing) return;
  isFollowing = true;
  let told = storage.read(TOLD)?.split(" ") ?? [];
  /** @type {(() => void) | null} */
  let waiting = null;

  /** A daily's own page knows more than the game does. @param {Game} game */
  const counts = (game) => game.date !== null && !root.hasAttribute("data-by-score");
  /** @param {Game} game */
  const competes = (game) =>
    counts(game) && game.sealed && ["open", "grace"].includes(root.dataset.ranking ?? "open");

  function show() {
    const { game } = session;
    if (!game) return;
    write(root, "helps", game.helps);
    // The helps take the place of the moves, and once the contest is over, of the clock.
    const untimed = game.date !== null && !game.sealed;
    const hidden = {
      helps: !counts(game),
      moves: counts(game) && !untimed,
      time: untimed,
      "final-time": untimed,
    };
    for (const [name, hides] of Object.entries(hidden))
      part(root, name).parentElement?.toggleAttribute("hidden", hides);
    notices.set("contest", competes(game) && game.plies === 0 && game.helps === 0);
  }

  session.holdsBack = (command, goOn) => {
    const { game } = session;
    if (!game || !competes(game) || game.helps > 0 || told.includes(game.deal)) return false;
    if (!apply(game, wordOf(command))?.helps) return false;
    told = [game.deal, ...told].slice(0, DAILIES_KEPT);
    storage.write(TOLD, told.join(" "));
    waiting = goOn;
    dialog.returnValue = "";
    dialog.showModal();
    return true;
  };
  dialog.addEventListener("close", () => dialog.returnValue && waiting?.());
  session.changed.listen(show);
  root.addEventListener("terms", show);
  show();
}
