// The `catch_up` command for the beginning of a copy's outbox. docs/protocol.md explains its fields.

import { apply } from "../rules/engine.js";
import { isPractice } from "../rules/kinds.js";
import { reading } from "./copy.js";

// Under the server's limits, with room for the other fields.
const MOST_COMMANDS = 6000;
const MOST_BYTES = 58000;

/** @param {Copy} copy @param {number} now @param {boolean} withBase The server's game is not at the copy's version. */
export function batchOf(copy, now, withBase) {
  const { base, game, owner } = copy;
  const batch = {
    do: "catch_up",
    game: base.id,
    batch: copy.batch,
    offset: copy.offset,
    version: base.version,
  };
  const line = {
    moves: base.moves.join(" "),
    ply: base.ply,
    paused: base.status === "paused",
    left_ply: base.left_ply,
    undos: base.undos,
    hints: base.hints,
    restarts: base.restarts,
    ...(isPractice(base) && { start_ply: base.start_ply }),
  };
  const timing = {
    ms: Math.round(reading(copy, now)),
    left_ms: Math.round(game.left_ms),
    ago_ms: Math.max(0, now - copy.playedAt),
  };
  const commands = fitting(copy.outbox, withBase ? line.moves.length : 0);
  return {
    ...batch,
    ...(withBase && { base: line, deal: base.deal, owner }),
    ...(withBase && !base.sealed && { cards: base.cards }),
    ...(!base.sealed && timing),
    commands: (base.sealed && !withBase ? untilACardShows(base, commands) : commands).join(" "),
  };
}

/** @param {string[]} commands @param {number} bytes Those that are taken already. */
function fitting(commands, bytes) {
  return commands
    .slice(0, MOST_COMMANDS)
    .filter((command) => (bytes += command.length + 1) <= MOST_BYTES);
}

/** In a contest, the server takes nothing after a move that turns or deals a card. @param {Game} game @param {string[]} commands */
function untilACardShows(game, commands) {
  const faceDown = (/** @type {Game} */ { columns, stock }) =>
    columns.reduce((sum, { hidden }) => sum + hidden, stock);
  const last = commands.findIndex((command) => {
    const before = faceDown(game);
    game = apply(game, command) ?? game;
    return faceDown(game) < before;
  });
  return last < 0 ? commands : commands.slice(0, last + 1);
}
