// The dialog of a win, which comes after the cards' celebration and can be opened again.

import { say } from "../language.js";
import { isHomeOf } from "../sync/query.js";
import { duration } from "../phrases.js";
import { showResult } from "../sharing/result.js";
import { part, write } from "./parts.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Table } from "../table/table.js" */
/** @import { Action } from "./actions.js" */
/** @import { Notices } from "./notices.js" */

const CELEBRATION_MS = 2200;

/** @param {{root: HTMLElement, session: Session, table: Table, notices: Notices}} ui @returns {Record<string, Action>} */
export function winActions({ root, session, table, notices }) {
  /** @type {HTMLDialogElement} */
  const dialog = part(root, "win");
  let unreported = "";
  let timer = 0;

  /** The server can tell of a win only when it has it. */
  function report() {
    if (!unreported || session.game?.id !== unreported) return;
    // The server may have counted time on another device.
    write(dialog, "final-time", duration(session.game.clock.ms));
    const box = part(dialog, "result");
    if (!session.settled) box.textContent = session.link.online ? "" : say("winKept");
    else {
      showResult(box, unreported);
      unreported = "";
    }
  }

  /** @param {Game} game */
  function open(game) {
    clearTimeout(timer);
    write(dialog, "final-score", game.score);
    write(dialog, "final-moves", game.ply);
    part(dialog, "final-assisted").hidden = !game.assisted;
    if (!dialog.open) dialog.showModal();
    unreported = game.id;
    report();
  }

  session.advanced.listen(({ game, before }) => {
    clearTimeout(timer);
    // Someone who comes back to the front page has come to play, and has had their congratulations.
    const old = game.status === "won" && before?.id !== game.id && isHomeOf(session.query, game);
    notices.set("won-earlier", old);
    if (game.status !== "won" || old) dialog.close();
    else if (before?.id === game.id && table.animates)
      timer = setTimeout(open, CELEBRATION_MS, game);
    else open(game);
  });
  session.changed.listen(report);
  session.link.lost.listen(report);
  return { showWin: { possible: (game) => game.status === "won", run: open } };
}
