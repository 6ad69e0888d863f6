// Looks, once the stock is empty and the player stops to think, whether only gathering is left,
// and asks the server whether the game is at a dead end, unless it plainly is not.

import { gatheringRoute, movesOnAtOnce } from "../rules/advice.js";
import { awaitsFaces } from "../rules/position.js";

/** @import { Hints } from "./hints.js" */
/** @import { Session } from "./session.js" */

const SETTLE_MS = 600;
/** @type {Outlook} */
const NOTHING = { dead_end: false, finish: null };

/** @param {Session} session @param {Hints} hints @param {(outlook: Outlook) => void} report */
export function watchOutlook(session, hints, report) {
  let timer = 0;
  let position = "";

  /** @param {Game} game */
  function look(game) {
    const finish = gatheringRoute(game);
    if (finish) report({ dead_end: false, finish });
    else if (session.settled && !movesOnAtOnce(game)) {
      session.link.send({ do: "outlook", game: game.id, version: game.version }, (reply) => {
        if (session.isAt(game) && reply.type === "outlook") report(reply);
      });
    }
  }

  session.changed.listen((game) => {
    const now = `${game.id} ${game.ply} ${game.status} ${game.ids}`;
    if (now !== position) report(NOTHING);
    position = now;
    clearTimeout(timer);
    if (game.stock === 0 && game.status === "playing" && !awaitsFaces(game))
      timer = setTimeout(look, SETTLE_MS, game);
  });
  hints.given.listen(({ dead_end }) => dead_end && report({ dead_end, finish: null }));
}
