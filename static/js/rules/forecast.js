// The game as it will be once the server has answered the waiting commands.

import { predict } from "./predict.js";

/**
 * @param {Game} confirmed
 * @param {Command[]} commands
 * @param {Snapshot[]} seen By ply, the positions of this line that the server has shown. They let
 *   undo and redo answer at once as well.
 * @returns {{game: Game, certain: boolean}} When not certain, the cards lag behind the commands.
 */
export function forecast(confirmed, commands, seen) {
  const line = seen.slice();
  let game = confirmed;
  let certain = true;

  /** @param {number} ply @param {number | null} left_ply */
  function goto(ply, left_ply) {
    const known = line[ply];
    certain &&= Boolean(known);
    game = { ...game, ...(certain ? snapshotOf(known) : {}), ply, left_ply };
  }

  for (const command of commands) {
    if (command.do === "move") {
      const ply = game.ply + 1;
      /** @type {Game | null} */
      const next = certain ? predict(game, command.move) : null;
      certain = next !== null;
      game = { ...(next ?? game), ply, plies: ply, left_ply: null };
      line.length = ply;
      line[ply] = game;
    } else if (command.do === "undo") goto(game.ply - 1, game.left_ply);
    else if (command.do === "redo") goto(game.ply + 1, game.left_ply);
    else if (command.do === "goto") goto(command.ply, null);
    else if (command.do === "pause") game = { ...game, status: "paused" };
    else if (command.do === "resume") game = { ...game, status: "playing" };
    else if (command.do === "restart" && game.status !== "won") goto(0, game.ply || null);
    else if (command.do !== "hint") certain = false;
  }
  return { game, certain };
}

/** @param {Snapshot} game @returns {Snapshot} */
function snapshotOf({ columns, ids, stock, completed, completed_ids, score }) {
  return { columns, ids, stock, completed, completed_ids, score };
}
