// The way to the coach: it says first what asking means, and only then loads the coach's code.

import { inPlay } from "./actions.js";
import { part } from "./parts.js";

/** @import { Desk } from "../coach/panel.js" */
/** @import { Action } from "./actions.js" */

/** @param {Desk} desk @returns {Record<string, Action>} */
export function coachActions(desk) {
  /** @type {HTMLDialogElement} */
  const warning = part(desk.root, "coach-warning");
  const panel = part(desk.root, "coach");
  /** @type {Promise<{open: () => void, close: () => void}> | undefined} */
  let coach;
  const load = () => (coach ??= import("../coach/panel.js").then(({ bindCoach }) => bindCoach(desk)));
  const open = async () => (await load()).open();

  return {
    coach: {
      possible: inPlay,
      async run(game) {
        if (!panel.hidden) (await load()).close();
        else if (game.assisted) open();
        else warning.showModal();
      },
    },
    askCoach: { possible: inPlay, run: open },
  };
}
