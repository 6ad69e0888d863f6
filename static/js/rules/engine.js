// What each command does to a game, as in the server's `actions.py`. A contest only knows fewer faces.

import { RUNS } from "./cards.js";
import { purposeOf } from "./kinds.js";
import { play, positionAfter } from "./position.js";

export const MAX_PLIES = 5000;

/** @type {Record<string, (game: Game, command: string) => Game | null>} */
const IN_PLAY = {
  undo: (game) => goto(game, game.ply - 1),
  redo: (game) => goto(game, game.ply + 1),
  restart,
  pause: (game) => ({ ...game, status: "paused" }),
  hint,
};

/**
 * @param {Game} game
 * @param {string} command A word of a batch: a move, `goto:PLY`, `undo` and so on.
 * @returns {Game | null} Null if the rules forbid it. The version is the server's, and stays.
 */
export function apply(game, command) {
  const next = outcome(game, command);
  return next && { ...next, clock: { ms: next.clock.ms, running: clockRuns(next) } };
}

/** @param {Command} command */
export const wordOf = (command) =>
  command.do === "move" ? command.move : command.do === "goto" ? `goto:${command.ply}` : command.do;

/** The game with other faces known. @param {Game} game @param {string} cards @returns {Game} */
export const knowing = (game, cards) =>
  cards === game.cards ? game : at({ ...game, cards }, game.ply);

/** @param {Game} game */
export const isOver = ({ status }) => status === "won" || status === "given_up";

/** Whether a restart has left a position that can be brought back. @param {Game} game */
export const hasLeftGame = ({ left_ply, start_ply }) => left_ply !== null && left_ply !== start_ply;

/** A clock that can stop stands while the game is paused or restarted. @param {Game} game */
export function clockRuns(game) {
  const begun = game.plies > game.start_ply;
  if (purposeOf(game).clock_stops)
    return begun && game.status === "playing" && game.left_ply === null;
  return !isOver(game) && (begun || game.race !== null);
}

/** @param {Game} game @param {string} command @returns {Game | null} */
function outcome(game, command) {
  if (isOver(game)) return null;
  if (command === "give_up") return giveUp(game);
  if (command === "resume") return game.status === "paused" ? { ...game, status: "playing" } : null;
  if (game.status === "paused") return null;
  if (command.startsWith("goto:")) return goto(game, Number(command.slice("goto:".length)));
  return (IN_PLAY[command] ?? move)(game, command);
}

/** @param {Game} game @param {string} notation @returns {Game | null} */
function move(game, notation) {
  const table = game.ply < MAX_PLIES && play(game, notation, game.cards);
  if (!table) return null;
  const moves = [...game.moves.slice(0, game.ply), notation];
  const status = table.completed.length === RUNS ? "won" : "playing";
  return {
    ...game,
    ...table,
    moves,
    ply: moves.length,
    plies: moves.length,
    status,
    left_ply: null,
    hinted: game.hinted.filter((ply) => ply <= game.ply),
    start_ply: Math.min(game.start_ply, game.ply),
  };
}

/** @param {Game} game @param {number} ply @returns {Game | null} */
function goto(game, ply) {
  if (ply < 0 || ply > game.plies) return null;
  if (game.left_ply === null || ply === game.start_ply)
    return { ...turned(game, ply), undos: game.undos + Number(ply < game.ply) };
  // Any step into the game that a restart left brings its clock back too.
  return { ...turned(game, ply), left_ply: null, clock: clockSet(game, game.left_ms) };
}

/** @param {Game} game @returns {Game} */
function restart(game) {
  if (game.left_ply !== null || game.plies === game.start_ply) return at(game, game.start_ply);
  const left = { left_ply: game.ply, left_ms: game.clock.ms };
  return {
    ...turned(game, game.start_ply),
    ...left,
    restarts: game.restarts + 1,
    clock: clockSet(game, 0),
  };
}

/** In a contest, a position's hint counts once. @param {Game} game @returns {Game} */
function hint(game) {
  const { hints, helps, hinted, ply } = game;
  if (!purposeOf(game).contest) return { ...game, hints: hints + 1 };
  if (hinted.includes(ply)) return game;
  return { ...game, hints: hints + 1, helps: helps + 1, hinted: ascending([...hinted, ply]) };
}

/** In a contest, each card that is covered again counts once. @param {Game} game @param {number} ply @returns {Game} */
function turned(game, ply) {
  const next = at(game, ply);
  if (!purposeOf(game).contest) return next;
  const still = shown(next);
  const covered = shown(game).filter((id) => !still.includes(id) && !game.peeked.includes(id));
  const peeked = ascending([...game.peeked, ...covered]);
  return { ...next, peeked, helps: game.helps + covered.length };
}

/** @param {Game} game */
const shown = ({ ids, completed_ids }) => [...ids, ...completed_ids].flat();

/** @param {number[]} numbers */
const ascending = (numbers) => numbers.sort((a, b) => a - b);

/** What goes into the history is the game that was played, not its fresh start. @param {Game} game @returns {Game | null} */
function giveUp(game) {
  if (!purposeOf(game).can_give_up) return null;
  const played = game.left_ply
    ? { ...at(game, game.left_ply), left_ply: null, clock: clockSet(game, game.left_ms) }
    : game;
  return { ...played, status: "given_up" };
}

/** @param {Game} game @param {number} ply @returns {Game} */
const at = (game, ply) => ({
  ...game,
  ...positionAfter(game.cards, game.moves.slice(0, ply)),
  ply,
});

/** @param {Game} game @param {number} ms */
const clockSet = (game, ms) => (purposeOf(game).clock_stops ? { ...game.clock, ms } : game.clock);
