// Takes up the unanswered commands that the first release of the client left in the browser.

import { apply, wordOf } from "../rules/engine.js";
import { hasShape, parsed } from "../storage.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session @param {Store} store */
export function takeUpReleasedQueue(session, store) {
  /** @param {Game} game */
  function takeUp(game) {
    const name = `unsent.1.${game.id}`;
    /** @type {{before: Game, commands: Command[]}} */
    const left = parsed(store.read(name));
    store.remove(name);
    if (hasShape(left, { before: { ids: [] }, commands: [{ do: "" }] }) && left.commands.length > 0)
      session.ask(...stillToPlay(game, left.before, left.commands));
  }

  // The other listeners first get to see the game as it came.
  session.advanced.listen(
    ({ game, before }) => game.id === before?.id || queueMicrotask(() => takeUp(game)),
  );
}

/** Only the first can have reached the server. @param {Game} game @param {Game} before @param {Command[]} commands */
function stillToPlay(game, before, commands) {
  const [first, ...rest] = commands;
  // Not the version, which jumps when Redis restores a game.
  const placeOf = (/** @type {Game | null} */ each) =>
    each && [each.ply, each.status, each.ids.join(";")].join("|");
  if (placeOf(game) === placeOf(before)) return commands;
  return placeOf(game) === placeOf(apply({ ...game, ...before }, wordOf(first))) ? rest : [];
}
