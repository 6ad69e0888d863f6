// What a move will do, as far as the face-up cards tell. The server alone decides; this only lets
// the cards slide before its reply. A card that is turned or dealt stays null until then.

import { DECK_SIZE, COLUMNS, RANKS, STOCK_DEAL, hiddenId, parseMove, suitOf } from "./cards.js";
import { groupSize, targetsOf } from "./groups.js";

const MOVE_COST = 1;
const RUN_BONUS = 100;

/**
 * @template {Snapshot} S
 * @param {S} snapshot @param {string} move
 * @returns {S | null} Null unless the face-up cards show the move to be legal.
 */
export function predict(snapshot, move) {
  const next = {
    ...snapshot,
    columns: snapshot.columns.map(({ hidden, cards }) => ({ hidden, cards: [...cards] })),
    ids: snapshot.ids.map((ids) => [...ids]),
    score: Math.max(0, snapshot.score - MOVE_COST),
  };
  const legal = move === STOCK_DEAL ? deal(next) : shift(next, parseMove(move));
  return legal ? next : null;
}

/** @param {Snapshot} table */
function deal(table) {
  if (table.stock < COLUMNS) return false;
  table.columns.forEach(({ cards }, column) => {
    cards.push(null);
    table.ids[column].push(DECK_SIZE - table.stock + column);
  });
  table.stock -= COLUMNS;
  return true;
}

/** @param {Snapshot} table @param {TableMove} move */
function shift(table, move) {
  if (!targetsOf(table, move).includes(move.to)) return false;
  const group = take(table, move);
  table.columns[move.to].cards.push(...group.cards);
  table.ids[move.to].push(...group.ids);
  if (groupSize(table.columns[move.to].cards) === RANKS.length) {
    const run = take(table, { from: move.to, count: RANKS.length });
    table.completed = [...table.completed, suitOf(/** @type {string} */ (run.cards[0]))];
    table.completed_ids = [...table.completed_ids, run.ids];
    table.score += RUN_BONUS;
  }
  return true;
}

/** @param {Snapshot} table @param {Group} group */
function take(table, { from, count }) {
  const column = table.columns[from];
  const taken = { cards: column.cards.splice(-count), ids: table.ids[from].splice(-count) };
  if (column.cards.length === 0 && column.hidden > 0) {
    column.hidden -= 1;
    column.cards.push(null);
    table.ids[from].push(hiddenId(from, column.hidden));
  }
  return taken;
}
