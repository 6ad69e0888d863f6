// Choosing and starting the next game. The choice never touches the running one.

import { strings } from "../strings.js";
import { part, write } from "./parts.js";

/** @import { Dealer } from "../live/dealer.js" */
/** @import { Session } from "../live/session.js" */
/** @import { Action } from "./actions.js" */
/** @import { Notices } from "./notices.js" */

/** @param {HTMLElement} root @param {Session} session @param {Dealer} dealer @param {Notices} notices @returns {Record<string, Action>} */
export function newGameActions(root, session, dealer, notices) {
  /** @type {HTMLSelectElement} */
  const suits = part(root, "suits");
  /** @type {HTMLSelectElement} */
  const difficulty = part(root, "difficulty");
  /** @type {HTMLDialogElement} */
  const confirmation = part(root, "give-up");
  const choice = () => ({ suits: Number(suits.value), difficulty: difficulty.value });

  let outdated = false;
  let guest = false;

  /** A guest's game would not survive it, and one that is under way is not interrupted. */
  function renewPage() {
    if (outdated && !guest && session.settled && session.link.online && session.game?.plies === 0) location.reload();
  }

  function showChoice() {
    const label = strings.choice(choice());
    write(root, "next-choice", label);
    write(confirmation, "confirmed-choice", label);
    notices.set("bank-empty", false);
    notices.set("prepared", false);
    notices.set("prepared", session.game !== null && label !== strings.choice(session.game));
  }

  suits.addEventListener("change", showChoice);
  difficulty.addEventListener("change", showChoice);
  session.advanced.listen(({ game, before }) => {
    if (game.id === before?.id) return;
    suits.value = String(game.suits);
    difficulty.value = game.difficulty;
    showChoice();
    // Another page is about one deal, and a reload would bring that deal back.
    const moved = before && before.deal !== game.deal && location.pathname !== "/";
    if (moved) history.replaceState(null, "", "/");
    outdated ||= Boolean(moved || before?.race);
    renewPage();
  });
  session.changed.listen(renewPage);
  session.link.greeted.listen(({ saved }) => (guest = !saved));
  session.refused.listen(({ reason }) => {
    if (reason !== "bank_empty") return;
    notices.set("prepared", false);
    notices.set("bank-empty", true);
  });

  function start(chosen = choice()) {
    notices.set("bank-empty", false);
    dealer.deal(chosen);
  }

  const possible = () => true;
  return {
    newGame: {
      possible,
      // Giving a game up is the one thing at the table that cannot be undone.
      run: (game) => (game.kind === "casual" && game.plies > 0 && game.status !== "won" ? confirmation.showModal() : start()),
    },
    giveUp: { possible, run: () => start() },
    randomGame: { possible, run: () => start({ ...choice(), difficulty: "random" }) },
  };
}
