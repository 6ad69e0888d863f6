// Where every card lies: one pure function of the snapshot, the room and the options.

import { COLUMNS, DECK_SIZE, RANKS, RUNS, hiddenId } from "../rules/cards.js";

// On a phone the ten columns fix a card's width, so a larger card is taller and has a larger rank.
// `ofHeight` caps the width by the table's height; the pairs are for a full and a compact face.
const CARD_SIZES = {
  small: { ofColumn: 0.9, ofHeight: 0.135, rank: [0.28, 0.5], shape: [1.4, 1.4] },
  normal: { ofColumn: 1, ofHeight: 0.165, rank: [0.31, 0.54], shape: [1.4, 1.55] },
  large: { ofColumn: 1, ofHeight: 0.21, rank: [0.4, 0.64], shape: [1.5, 1.9] },
};
const COMPACT_BELOW = 60;
// Width against height from which the stock and the runs go beside the columns, not above them.
const WIDE = 1.35;
const STOCK_DEALS = 5;
// A crowded column shrinks its ranks to this many pixels. Past that, the table scrolls.
const LEAST_RANK = 16;

/**
 * @param {Snapshot} snapshot @param {Size} size @param {Pick<Options, "cardSize">} options
 * @returns {Layout}
 */
export function layOut(snapshot, size, options) {
  const grid = gridFor(size, options);
  const { card, pitch, margin, stock, runs } = grid;

  const columns = snapshot.columns.map(({ hidden, cards }, column) => {
    const x = Math.round(grid.left + column * pitch);
    const steps = stepsFor(hidden, cards.length, size.height - grid.top - card.height - margin, card);
    const places = [...Array(hidden).fill(null), ...cards].map((face, index) => ({
      id: index < hidden ? hiddenId(column, index) : snapshot.ids[column][index - hidden],
      card: face,
      pile: `column-${column}`,
      index,
      rank: index < hidden + cards.length - 1 ? Math.min(card.rank, Math.floor(steps.open)) : card.rank,
      x,
      y: Math.round(grid.top + Math.min(index, hidden) * steps.hidden + Math.max(0, index - hidden) * steps.open),
    }));
    return { x, y: grid.top, places };
  });

  // The last card of the deal is at the bottom, and each stock deal is a step of the fan.
  const stockPlaces = Array.from({ length: snapshot.stock }, (_, index) => {
    const along = Math.floor(index / COLUMNS) / (STOCK_DEALS - 1);
    const x = Math.round(stock.x + along * (stock.width - card.width));
    const y = Math.round(stock.y + along * (stock.height - card.height));
    return { id: DECK_SIZE - 1 - index, card: null, pile: "stock", index, rank: card.rank, x, y };
  });

  // Gathered from the ace, so that the king ends on top.
  const runPlaces = snapshot.completed_ids.flatMap((ids, run) =>
    [...ids].reverse().map((id, index) => ({
      id,
      card: RANKS[index] + snapshot.completed[run],
      pile: `run-${run}`,
      index,
      rank: card.rank,
      ...runs[run],
    })),
  );

  const places = [...stockPlaces, ...columns.flatMap((column) => column.places), ...runPlaces];
  const height = Math.max(size.height, ...places.map(({ y }) => y + card.height + margin));
  return { card, pitch, height, stock, runs, columns, places };
}

/** All that does not depend on the cards. @param {Size} size @param {Pick<Options, "cardSize">} options */
function gridFor({ width, height }, { cardSize }) {
  const scale = CARD_SIZES[cardSize];
  const wide = width > height * WIDE;
  const lanes = wide ? COLUMNS + 1.25 : COLUMNS;
  const margin = Math.round(width < 500 ? 3 : width / 100);
  const gap = width < 500 ? 2 : width / 150;
  const lane = (width - 2 * margin + gap) / lanes;
  // A low window still gets cards that a finger can hit.
  const cardWidth = Math.floor(Math.min((lane - gap) * scale.ofColumn, Math.max(height, 320) * scale.ofHeight));
  const compact = cardWidth < COMPACT_BELOW;
  const face = Number(compact);
  const card = {
    width: cardWidth,
    height: Math.round(cardWidth * scale.shape[face]),
    rank: Math.round(Math.min(cardWidth * scale.rank[face], compact ? 44 * scale.rank[face] : Infinity)),
    compact,
  };

  const pitch = Math.min(lane, cardWidth * 1.3);
  const edge = Math.round((width - (lanes - 1) * pitch - cardWidth) / 2);
  const y = Math.max(8, margin);
  const eight = (/** @type {(run: number) => Point} */ at) => Array.from({ length: RUNS }, (_, run) => at(run));
  if (!wide) {
    const stock = { x: edge, y, width: Math.round(cardWidth + pitch * 0.7), height: card.height };
    const runs = eight((run) => ({ x: Math.round(edge + (COLUMNS - RUNS + run) * pitch), y }));
    return { card, pitch, margin, stock, runs, left: edge, top: y + card.height + Math.round(card.rank * 0.8) };
  }
  const stock = { x: edge, y, width: cardWidth, height: Math.round(card.height * 1.25) };
  const first = y + stock.height + card.rank * 0.8;
  const step = Math.max(2, Math.min(card.rank * 1.3, (height - margin - first - card.height) / (RUNS - 1)));
  const runs = eight((run) => ({ x: edge, y: Math.round(first + run * step) }));
  return { card, pitch, margin, stock, runs, left: edge + pitch * 1.25, top: y };
}

/**
 * How far each card of a column lies below the last. Face-down cards give way first, having
 * nothing to show.
 * @param {number} hidden @param {number} open @param {number} room @param {CardMetrics} card
 */
function stepsFor(hidden, open, room, { rank, compact }) {
  const covered = Math.max(0, open - 1);
  const loose = rank * (compact ? 1.6 : 1.25);
  const hiddenStep = clamp((room - covered * loose) / Math.max(1, hidden), 4, rank * 0.45);
  const openStep = clamp((room - hidden * hiddenStep) / Math.max(1, covered), Math.min(rank, LEAST_RANK), loose);
  return { hidden: hiddenStep, open: openStep };
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
