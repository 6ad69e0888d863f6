// The score, the moves and the clock; the cover of a pause; and the dialog of a win.

import { showResult } from "../sharing/result.js";
import { strings } from "../strings.js";
import { part, write } from "./parts.js";

/** @import { Clock } from "../live/clock.js" */
/** @import { Session } from "../live/session.js" */

/** @param {HTMLElement} root @param {Session} session @param {Clock} clock */
export function keepScore(root, session, clock) {
  let unreported = "";

  /** The server can tell of a win only when it has it. */
  function report() {
    if (!unreported || session.game?.id !== unreported) return;
    const box = part(part(root, "win"), "result");
    if (!session.settled) box.textContent = session.link.online ? "" : strings.winKept;
    else {
      showResult(box, unreported);
      unreported = "";
    }
  }

  const showTime = () => write(root, "time", strings.duration(clock.ms));
  // Repainting it would cost a slow device a frame of dragging every second.
  setInterval(() => root.querySelector(".held") || showTime(), 250);

  session.changed.listen((game) => {
    write(root, "score", game.score);
    write(root, "moves", game.ply);
    write(root, "deal", strings.dealLabel(game));
    part(root, "verified").hidden = !game.verified;
    part(root, "assisted").hidden = !game.assisted;
    showStatus(root, game.status);
  });

  session.advanced.listen(({ game, before }) => {
    showTime();
    /** @type {HTMLDialogElement} */
    const dialog = part(root, "win");
    if (game.status !== "won") dialog.close();
    else if (before?.id !== game.id || before.status !== "won") {
      write(dialog, "final-score", game.score);
      write(dialog, "final-moves", game.ply);
      write(dialog, "final-time", strings.duration(game.clock.ms));
      write(dialog, "par", game.par ?? "");
      part(dialog, "final-par").hidden = game.par === null;
      part(dialog, "final-assisted").hidden = !game.assisted;
      if (!dialog.open) dialog.showModal();
      unreported = game.id;
      report();
    }
  });
  session.changed.listen(report);
  session.link.lost.listen(report);
}

/** Tauko and Jatka take each other's place, so the focus passes between them. @param {HTMLElement} root @param {Game["status"]} status */
function showStatus(root, status) {
  const [pause, resume] = [part(root, "pause"), part(root, "resume")];
  const [leaving, coming] = status === "paused" ? [pause, resume] : [resume, pause];
  const hadFocus = leaving.matches(":focus-visible");
  root.dataset.status = status;
  if (hadFocus) coming.focus();
}
