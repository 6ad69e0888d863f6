// What happened between two positions, told from the ids of their cards.

import { COLUMNS, DECK_SIZE, RANKS } from "./cards.js";

/**
 * @typedef {object} Changes
 * @property {TableMove | null} move The net effect, however many moves it took.
 * @property {string[]} dealt From left to right.
 * @property {string[]} runs The suits of the runs that left.
 * @property {{column: number, card: string}[]} turned
 * @property {number[]} emptied
 */

/** @param {Snapshot} before @param {Snapshot} after One gesture later. @returns {Changes} */
export function changesBetween(before, after) {
  const known = before.completed.length;
  const newRuns = after.completed_ids.slice(known);
  const columns = [...after.columns.keys()];

  /** A run that left lay where its king was. @param {number} id */
  function columnOf(id) {
    const run = newRuns.find((ids) => ids.includes(id));
    return run
      ? before.ids.findIndex((ids) => ids.includes(run[0]))
      : after.ids.findIndex((ids) => ids.includes(id));
  }

  /** @param {number} column */
  function dealtTo(column) {
    const id = DECK_SIZE - before.stock + column;
    const run = newRuns.findIndex((ids) => ids.includes(id));
    return run < 0 ? freeCard(column) : RANKS[0] + after.completed[known + run];
  }

  const freeCard = (/** @type {number} */ column) => after.columns[column].cards.at(-1) ?? "";
  const leavers = before.ids.map((ids, column) => ids.filter((id) => columnOf(id) !== column));
  const from = leavers.findIndex((ids) => ids.length > 0);
  return {
    move: from < 0 ? null : { from, to: columnOf(leavers[from][0]), count: leavers[from].length },
    dealt: before.stock - after.stock === COLUMNS ? columns.map(dealtTo) : [],
    runs: after.completed.slice(known),
    turned: columns
      .filter((column) => after.columns[column].hidden < before.columns[column].hidden)
      .map((column) => ({ column, card: freeCard(column) })),
    emptied: columns.filter(
      (column) => before.ids[column].length > 0 && after.ids[column].length === 0,
    ),
  };
}
