// Asks whether the game is at a dead end, once the stock is empty and the player stops to think.

/** @import { Session } from "./session.js" */

const SETTLE_MS = 600;

/** @param {Session} session @param {(deadEnd: boolean) => void} report */
export function watchForDeadEnd(session, report) {
  let timer = 0;
  let position = "";

  /** @param {Game} game */
  function ask({ id, version }) {
    session.link.send({ do: "outlook", game: id, version }, (reply) => {
      const current = session.settled && session.game?.id === id && session.game.version === version;
      if (current && reply.type === "outlook" && reply.dead_end) report(true);
    });
  }

  session.changed.listen((game) => {
    const now = `${game.id} ${game.ply} ${game.status}`;
    if (now !== position) report(false);
    position = now;
    clearTimeout(timer);
    if (session.settled && game.stock === 0 && game.status === "playing") timer = setTimeout(ask, SETTLE_MS, game);
  });
  session.hinted.listen(({ dead_end }) => report(dead_end));
}
