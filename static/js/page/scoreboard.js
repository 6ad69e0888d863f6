// The score, the moves and the clock, and the cover of a pause.

import { duration, gameLabel } from "../phrases.js";
import { purposeOf } from "../rules/kinds.js";
import { part, write } from "./parts.js";

/** @import { Clock } from "../sync/clock.js" */
/** @import { Session } from "../sync/session.js" */

/** @param {HTMLElement} root @param {Session} session @param {Clock} clock */
export function keepScore(root, session, clock) {
  const showTime = () => write(root, "time", duration(clock.ms));
  // Repainting it would cost a slow device a frame of dragging every second.
  setInterval(() => root.querySelector(".held") || showTime(), 250);

  session.changed.listen((game) => {
    showTime();
    write(root, "score", game.score);
    write(root, "moves", game.ply);
    write(root, "deal", gameLabel(game));
    part(root, "verified").hidden = !game.verified;
    part(root, "assisted").hidden = !game.assisted;
    part(root, "clock-runs").hidden = purposeOf(game).clock_stops;
    showStatus(root, game.status);
  });
}

/** Tauko is in the menu, so the focus passes between that and Jatka. @param {HTMLElement} root @param {Game["status"]} status */
function showStatus(root, status) {
  if (root.dataset.status === status) return;
  const [menu, resume] = [part(root, "open-menu"), part(root, "resume")];
  const [leaving, coming] = status === "paused" ? [menu, resume] : [resume, menu];
  const hadFocus = leaving.matches(":focus-visible");
  root.dataset.status = status;
  if (hadFocus) coming.focus();
}
