// The cards on the table, and what a move does to them. A face that is not known is null.

import { COLUMNS, DECK_SIZE, RANKS, STOCK_DEAL, hiddenId, parseMove, suitOf } from "./cards.js";
import { groupSize, targetsOf } from "./groups.js";

const UNSEEN = "??";
const STOCK_SIZE = 50;
const OPENING_SCORE = 500;
const MOVE_COST = 1;
const RUN_BONUS = 100;

/** @param {string} cards Two characters for each card of the deal. @param {number} id @returns {Card} */
function faceAt(cards, id) {
  const face = cards.slice(2 * id, 2 * id + 2);
  return face === UNSEEN ? null : face;
}

/** The deal with the faces that the table shows filled in. @param {string} cards @param {Snapshot} table */
export function withFacesOf(cards, { columns, ids, completed, completed_ids }) {
  const faces = cards.match(/../g) ?? [];
  columns.forEach((column, at) =>
    column.cards.forEach((card, index) => (faces[ids[at][index]] = card ?? UNSEEN)),
  );
  completed_ids.forEach((run, at) =>
    run.forEach((id, index) => (faces[id] = RANKS.at(-1 - index) + completed[at])),
  );
  return faces.join("");
}

/** The faces that either of two views of one deal knows. @param {string} cards @param {string} other */
export const withFacesIn = (cards, other) =>
  cards.replace(/\?\?/g, (_, at) => other.slice(at, at + 2));

/** Whether a card has been turned or dealt whose face has yet to come. @param {Snapshot} table */
export const awaitsFaces = ({ columns }) => columns.some(({ cards }) => cards.includes(null));

/** @param {string} cards @param {string[]} moves Legal ones. */
export function positionAfter(cards, moves) {
  /** @type {Snapshot} */
  const table = {
    columns: [],
    ids: [],
    stock: STOCK_SIZE,
    completed: [],
    completed_ids: [],
    score: OPENING_SCORE,
  };
  for (let column = 0; column < COLUMNS; column++) {
    const hidden = Math.ceil((DECK_SIZE - STOCK_SIZE - column) / COLUMNS) - 1;
    table.columns.push({ hidden, cards: [faceAt(cards, hiddenId(column, hidden))] });
    table.ids.push([hiddenId(column, hidden)]);
  }
  for (const move of moves) playOn(table, move, cards);
  return table;
}

/**
 * @param {Snapshot} before @param {string} move @param {string} cards
 * @returns {Snapshot | null} Null unless the known faces show the move to be legal.
 */
export function play({ columns, ids, stock, completed, completed_ids, score }, move, cards) {
  const copies = {
    columns: columns.map((column) => ({ ...column, cards: [...column.cards] })),
    ids: ids.map((each) => [...each]),
  };
  const table = { ...copies, stock, completed, completed_ids, score };
  return playOn(table, move, cards) ? table : null;
}

/** @param {Snapshot} table @param {string} move @param {string} cards */
function playOn(table, move, cards) {
  if (!(move === STOCK_DEAL ? deal(table, cards) : shift(table, parseMove(move), cards)))
    return false;
  table.score = Math.max(0, table.score - MOVE_COST);
  table.columns.forEach((column, from) => {
    if (column.cards.length < RANKS.length || groupSize(column.cards) < RANKS.length) return;
    const run = take(table, { from, count: RANKS.length }, cards);
    table.completed = [...table.completed, suitOf(/** @type {string} */ (run.cards[0]))];
    table.completed_ids = [...table.completed_ids, run.ids];
    table.score += RUN_BONUS;
  });
  return true;
}

/** @param {Snapshot} table @param {string} cards */
function deal(table, cards) {
  if (table.stock === 0) return false;
  for (let column = 0; column < COLUMNS; column++)
    lay(table, column, DECK_SIZE - table.stock + column, cards);
  table.stock -= COLUMNS;
  return true;
}

/** @param {Snapshot} table @param {TableMove} move @param {string} cards */
function shift(table, move, cards) {
  if (!targetsOf(table, move).includes(move.to)) return false;
  for (const id of take(table, move, cards).ids) lay(table, move.to, id, cards);
  return true;
}

/** @param {Snapshot} table @param {Group} group @param {string} cards */
function take(table, { from, count }, cards) {
  const column = table.columns[from];
  const taken = { cards: column.cards.splice(-count), ids: table.ids[from].splice(-count) };
  if (column.cards.length === 0 && column.hidden > 0)
    lay(table, from, hiddenId(from, --column.hidden), cards);
  return taken;
}

/** @param {Snapshot} table @param {number} column @param {number} id @param {string} cards */
function lay(table, column, id, cards) {
  table.columns[column].cards.push(faceAt(cards, id));
  table.ids[column].push(id);
}
