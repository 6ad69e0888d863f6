// Choosing and starting the next game. The choice never touches the running one.

import { strings } from "../strings.js";
import { part, write } from "./parts.js";

/** @import { Session } from "../live/session.js" */
/** @import { Action } from "./actions.js" */
/** @import { Notices } from "./notices.js" */

/** @param {HTMLElement} root @param {Session} session @param {Notices} notices @returns {Record<string, Action>} */
export function newGameActions(root, session, notices) {
  /** @type {HTMLSelectElement} */
  const suits = part(root, "suits");
  /** @type {HTMLDialogElement} */
  const confirmation = part(root, "give-up");

  function showChoice() {
    const label = strings.suitCount(Number(suits.value));
    write(root, "next-suits", label);
    write(confirmation, "confirmed-suits", label);
    notices.set("prepared", false);
    notices.set("prepared", Boolean(session.game) && Number(suits.value) !== session.game?.suits);
  }

  suits.addEventListener("change", showChoice);
  session.confirmed.listen(({ game, before }) => {
    if (game.id === before?.id) return;
    suits.value = String(game.suits);
    showChoice();
    // A deal's own address would bring that deal back on a reload.
    if (before && before.deal !== game.deal && root.dataset.socketQuery) history.replaceState(null, "", "/");
  });

  const start = () => session.ask({ do: "new", suits: Number(suits.value), difficulty: "random" });
  const possible = () => session.certain;
  return {
    newGame: {
      possible,
      // Giving a game up is the one thing at the table that cannot be undone.
      run: (game) => (game.plies > 0 && game.status !== "won" ? confirmation.showModal() : start()),
    },
    giveUp: { possible, run: start },
  };
}
