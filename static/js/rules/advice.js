// The advice that needs no server: a simple sensible move, and the route that gathers the last cards.

import { DECK_SIZE, RUNS, STOCK_DEAL, formatMove, suitOf } from "./cards.js";
import { fitsOn, groupSize, headOf, targetsOf } from "./groups.js";
import { play, withFacesOf } from "./position.js";

const MOST_POSITIONS = 200;

/**
 * Each move that it offers joins cards or uncovers one, so following it never goes in circles.
 * @param {Snapshot} table @returns {string | null}
 */
export function simpleHint(table) {
  const worths = wholeMoves(table).map((move) => ({ move, worth: worthOf(table, move) }));
  const [best] = worths.filter(({ worth }) => worth > 0).sort((a, b) => b.worth - a.worth);
  if (best) return formatMove(best.move);
  return table.stock > 0 ? STOCK_DEAL : null;
}

/**
 * A win made only of joining whole groups in suit and lifting them onto empty columns.
 * @param {Snapshot} start @returns {string | null}
 */
export function gatheringRoute(start) {
  if (
    start.completed.length === RUNS ||
    start.stock > 0 ||
    start.columns.some(({ hidden }) => hidden > 0)
  )
    return null;
  const cards = withFacesOf("??".repeat(DECK_SIZE), start);
  const seen = new Set();
  const waiting = [{ table: start, route: /** @type {string[]} */ ([]) }];
  for (let next; (next = waiting.pop()) && seen.size < MOST_POSITIONS;) {
    const { table, route } = next;
    if (table.completed.length === RUNS) return route.join(" ");
    if (seen.has(table.ids.join("|"))) continue;
    seen.add(table.ids.join("|"));
    for (const move of gatheringMoves(table).map(formatMove)) {
      waiting.push({
        table: /** @type {Snapshot} */ (play(table, move, cards)),
        route: [...route, move],
      });
    }
  }
  return null;
}

/** Whether one move turns a card or empties a column, so that the table is no dead end. @param {Snapshot} table */
export function movesOnAtOnce(table) {
  return wholeMoves(table).some(({ from, to, count }) => {
    const { cards, hidden } = table.columns[from];
    return count === cards.length && (hidden > 0 || table.columns[to].cards.length > 0);
  });
}

/** The moves that take all of a column's last group. @param {Snapshot} table @returns {TableMove[]} */
function wholeMoves(table) {
  return table.columns.flatMap(({ cards }, from) => {
    const group = { from, count: groupSize(cards) };
    return targetsOf(table, group).map((to) => ({ ...group, to }));
  });
}

/** @param {Snapshot} table @param {TableMove} move */
function joinsSuit(table, move) {
  const [head, onto] = [headOf(table, move), table.columns[move.to].cards.at(-1)];
  return Boolean(head && onto && suitOf(head) === suitOf(onto));
}

/** @param {Snapshot} table @param {TableMove} move */
function worthOf(table, move) {
  const { cards, hidden } = table.columns[move.from];
  const bares = move.count === cards.length;
  const inSuit = joinsSuit(table, move);
  if (!inSuit && fitsOn(headOf(table, move), cards.at(-move.count - 1) ?? null)) return 0;
  // An empty column is spent last, and never on a group that has a column to itself.
  if (table.columns[move.to].cards.length === 0) return bares ? 2 * Number(hidden > 0) : 1;
  return 3 + 20 * Number(inSuit) + (bares ? 10 - hidden : 0);
}

/** The joins come last, to be tried first. @param {Snapshot} table */
function gatheringMoves(table) {
  const moves = wholeMoves(table);
  const empty = table.columns.findIndex(({ cards }) => cards.length === 0);
  const lifts = moves.filter(
    ({ from, to, count }) => to === empty && count < table.columns[from].cards.length,
  );
  return [...lifts, ...moves.filter((move) => joinsSuit(table, move))];
}
