// What the buttons and the shortcuts do, and when they can. A button names one in `data-action`.

import { RUNS, STOCK_DEAL } from "../rules/cards.js";
import { hasLeftGame } from "../rules/engine.js";

/** @import { Dealer } from "../sync/dealer.js" */
/** @import { Hints } from "../sync/hints.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Hand } from "../table/hand.js" */

/**
 * @typedef {object} Action
 * @property {(game: Game) => boolean} possible
 * @property {(game: Game, event: Event) => void} run
 */

/** In a contest, the eighth run ends play before the server has confirmed the win. @param {Game} game */
export const inPlay = (game) => game.status === "playing" && game.completed.length < RUNS;

/** The ply from which the latest stock deal was made, or −1. @param {Game} game */
const lastDeal = ({ moves, ply }) => moves.slice(0, ply).lastIndexOf(STOCK_DEAL);

/** @param {{session: Session, hand: Hand, hints: Hints, dealer: Dealer}} ui @returns {Record<string, Action>} */
export function gameActions({ session, hand, hints, dealer }) {
  /** @param {Exclude<Command["do"], "move" | "goto">} name @param {Action["possible"]} possible */
  const command = (name, possible) => ({ possible, run: () => session.ask({ do: name }) });
  return {
    undo: command("undo", (game) => inPlay(game) && game.ply > 0),
    redo: command("redo", (game) => inPlay(game) && game.ply < game.plies),
    hint: { possible: inPlay, run: () => hints.ask() },
    // A second restart would forget the game that the first one left.
    restart: {
      possible: (game) =>
        game.status === "won" ||
        (inPlay(game) &&
          (game.ply !== game.start_ply || (game.plies > game.start_ply && !hasLeftGame(game)))),
      run(game) {
        if (game.status === "won") dealer.dealAgain(game);
        else session.ask({ do: "restart" });
      },
    },
    pause: command("pause", inPlay),
    resume: command("resume", (game) => game.status === "paused"),
    deal: { possible: inPlay, run: (_, event) => hand.deal(event.timeStamp) },
    dealAnyway: { possible: inPlay, run: () => session.ask({ do: "move", move: STOCK_DEAL }) },
    beforeDeal: {
      possible: (game) => inPlay(game) && lastDeal(game) >= 0,
      run: (game) => session.ask({ do: "goto", ply: lastDeal(game) }),
    },
    bringBack: {
      possible: (game) => inPlay(game) && hasLeftGame(game),
      run: (game) => session.ask({ do: "goto", ply: game.left_ply ?? 0 }),
    },
  };
}

/**
 * @param {HTMLElement} root @param {Session} session @param {Record<string, Action>} actions
 * @returns {(name: string, event: Event) => void} Runs an action if it is possible.
 */
export function bindActions(root, session, actions) {
  /** @type {NodeListOf<HTMLElement>} */
  const buttons = root.querySelectorAll("[data-action]");

  /** @param {string} name @param {Event} event */
  function act(name, event) {
    if (session.game && actions[name].possible(session.game))
      actions[name].run(session.game, event);
  }

  for (const button of buttons) {
    button.addEventListener("click", (event) => {
      button.closest("dialog")?.close();
      act(button.dataset.action ?? "", event);
    });
  }
  // Not `disabled`, which would throw the keyboard's focus off a button as it runs out.
  session.changed.listen((game) => {
    for (const button of buttons) {
      button.setAttribute(
        "aria-disabled",
        String(!actions[button.dataset.action ?? ""].possible(game)),
      );
    }
  });
  return act;
}
