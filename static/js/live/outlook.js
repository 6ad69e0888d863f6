// Asks, once the stock is empty and the player stops to think, whether the game is at a dead end
// or has only gathering left.

/** @import { Session } from "./session.js" */

const SETTLE_MS = 600;
/** @type {Outlook} */
const NOTHING = { dead_end: false, finish: null };

/** @param {Session} session @param {(outlook: Outlook) => void} report */
export function watchOutlook(session, report) {
  let timer = 0;
  let position = "";

  /** @param {Game} game */
  function ask(game) {
    session.link.send({ do: "outlook", game: game.id, version: game.version }, (reply) => {
      if (session.isAt(game) && reply.type === "outlook") report(reply);
    });
  }

  session.changed.listen((game) => {
    const now = `${game.id} ${game.ply} ${game.status} ${game.ids}`;
    if (now !== position) report(NOTHING);
    position = now;
    clearTimeout(timer);
    if (session.settled && game.stock === 0 && game.status === "playing") timer = setTimeout(ask, SETTLE_MS, game);
  });
  session.hinted.listen(({ dead_end }) => dead_end && report({ dead_end, finish: null }));
}
