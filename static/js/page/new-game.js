// Choosing and starting the next game. The choice never touches the running one.

import { HOME, at, here } from "../language.js";
import { FRONT_PAGE, isHomeOf } from "../sync/query.js";
import { choiceLabel } from "../phrases.js";
import { isPractice, purposeOf } from "../rules/kinds.js";
import { tabStorage } from "../storage.js";
import { part, write } from "./parts.js";

/** @import { Dealer } from "../sync/dealer.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Action } from "./actions.js" */
/** @import { Notices } from "./notices.js" */

/** @param {{root: HTMLElement, session: Session, dealer: Dealer, notices: Notices}} ui @param {TableConfig["onSuits"]} onSuits @returns {Record<string, Action>} */
export function newGameActions({ root, session, dealer, notices }, onSuits) {
  /** @type {HTMLDialogElement} */
  const picker = part(root, "next-game");
  const { suits, difficulty } = /** @type {HTMLFormElement} */ (picker.querySelector("form"));
  /** @type {HTMLDialogElement} */
  const confirmation = part(root, "give-up");
  const choice = () => ({ suits: Number(suits.value), difficulty: difficulty.value });

  let outdated = false;
  let guest = false;

  /** A guest's game would not survive it, and one that is under way is not interrupted. */
  function renewPage() {
    if (outdated && !guest && session.settled && session.link.online && session.game?.plies === 0)
      location.reload();
  }

  /** @param {string} address @param {string} query */
  function moveTo(address, query) {
    history.replaceState(null, "", address);
    session.query = query;
  }

  function showChoice() {
    const label = choiceLabel(choice());
    write(root, "next-choice", label);
    write(confirmation, "confirmed-choice", label);
    notices.set("bank-empty", false);
    notices.set("prepared", false);
    notices.set("prepared", session.game !== null && label !== choiceLabel(session.game));
  }

  /** An untouched table has nothing to lose, so the choice is dealt at once. */
  function choose() {
    const { game } = session;
    if (!game) return;
    if (onSuits) {
      if (choice().suits !== game.suits) onSuits(choice().suits);
      // Back may restore this page.
      suits.value = game.suits;
      return;
    }
    showChoice();
    const isSame = choiceLabel(choice()) === choiceLabel(game);
    if (isSame || game.plies > 0 || !purposeOf(game).can_give_up) return;
    notices.set("prepared", false);
    start();
  }

  // Not on every change, since an arrow key passes over the choices on its way.
  picker.addEventListener("close", choose);
  session.advanced.listen(({ game, before }) => {
    if (game.id === before?.id) return;
    suits.value = String(game.suits);
    difficulty.value = game.difficulty;
    showChoice();
    // Another page is about one deal or other suits, and a reload would bring its own game back.
    const moved = before && before.deal !== game.deal && !isHomeOf(session.query, game);
    if (before && isPractice(game)) moveTo(at(`/peli/${game.id}/`), `game=${game.id}`);
    else if (moved) moveTo(HOME, FRONT_PAGE);
    root.toggleAttribute("data-practice", isPractice(game));
    // The other pages lead back here.
    tabStorage.write("table.1", here());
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

  const possible = (/** @type {Game} */ game) => !isPractice(game);
  return {
    choose: { possible, run: () => picker.showModal() },
    goBack: { possible: isPractice, run: ({ origin }) => location.assign(origin ?? HOME) },
    newGame: {
      possible,
      // Giving a game up is the one thing at the table that cannot be undone.
      run: (game) =>
        purposeOf(game).can_give_up && game.plies > 0 && game.status !== "won"
          ? confirmation.showModal()
          : start(),
    },
    giveUp: { possible, run: () => start() },
    randomGame: { possible, run: () => start({ ...choice(), difficulty: "random" }) },
  };
}
