// The way to the coach: it says first what asking means, and only then opens the panel.

import { say } from "../language.js";
import { inPlay } from "./actions.js";
import { extras } from "./on-demand.js";
import { part } from "./parts.js";

/** @import { TableUi } from "../coach/panel.js" */
/** @import { Action } from "./actions.js" */

/** @param {TableUi} ui @returns {Record<string, Action>} */
export function coachActions(ui) {
  /** @type {HTMLDialogElement} */
  const warning = part(ui.root, "coach-warning");
  const panel = part(ui.root, "coach");
  /** @type {Promise<{open: () => void, close: () => void}> | undefined} */
  let coach;
  const load = () => (coach ??= extras().then(({ bindCoach }) => bindCoach(ui)));
  const open = async () => (await load()).open();

  return {
    coach: {
      possible: inPlay,
      async run(game) {
        if (!panel.hidden) (await load()).close();
        else if (!ui.session.link.online)
          ui.session.refused.emit({ message: say("coachNeedsLink") });
        else if (game.assisted) open();
        else warning.showModal();
      },
    },
    askCoach: { possible: inPlay, run: open },
  };
}
