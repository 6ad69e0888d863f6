// The notation of cards and moves, and what the ids of face-down cards are.

export const COLUMNS = 10;
export const RUNS = 8;
export const DECK_SIZE = 104;
export const RANKS = "A23456789TJQK";
export const STOCK_DEAL = "d";

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const suitOf = (card) => card[1];

/** @param {number} column @param {number} index */
export const hiddenId = (column, index) => column + COLUMNS * index;

/** @param {TableMove} move */
export const formatMove = ({ from, to, count }) => `${from}>${to}:${count}`;

/** @param {string} move Any move but the stock deal. @returns {TableMove} */
export function parseMove(move) {
  const [from, to, count] = move.split(/[>:]/).map(Number);
  return { from, to, count };
}
