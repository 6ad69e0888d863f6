// Where every card lies: one pure function of the snapshot, the room and the options.

import { COLUMNS, DECK_SIZE, RANKS, RUNS, hiddenId } from "../rules/cards.js";
import { groupSize } from "../rules/groups.js";

// On a phone the ten columns fix a card's width, so a larger card is taller and has a larger rank.
// `ofHeight` caps the width by the table's height. The pairs are for a full and a compact face,
// and `shape` is the least and the most height to a width: a tall table gets the most.
const CARD_SIZES = {
  small: { ofColumn: 0.9, ofHeight: 0.135, rank: [0.28, 0.5], shape: [[1.4, 1.45], [1.4, 1.6]] },
  normal: { ofColumn: 1, ofHeight: 0.17, rank: [0.33, 0.55], shape: [[1.4, 1.7], [1.45, 2]] },
  large: { ofColumn: 1, ofHeight: 0.21, rank: [0.42, 0.66], shape: [[1.55, 1.9], [1.75, 2.35]] },
};
const COMPACT_BELOW = 60;
// Width against height from which the stock and the runs go beside the columns, not above them.
const WIDE = 1.35;
const STOCK_DEALS = 5;
// A crowded column shrinks its ranks to this many pixels. Past that, the table scrolls.
const LEAST_RANK = 16;
// Beside the columns, the stock and the runs take this many columns' width.
const SIDE_LANES = 1.35;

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
    const firstFree = hidden + cards.length - groupSize(cards);
    const places = [...Array(hidden).fill(null), ...cards].map((face, index) => ({
      id: index < hidden ? hiddenId(column, index) : snapshot.ids[column][index - hidden],
      card: face,
      awaited: face === null && index >= hidden,
      pile: `column-${column}`,
      index,
      rank: index < hidden + cards.length - 1 ? Math.min(card.rank, Math.floor(steps.open)) : card.rank,
      blocked: index >= hidden && index < firstFree,
      x,
      y: Math.round(grid.top + Math.min(index, hidden) * steps.hidden + Math.max(0, index - hidden) * steps.open),
    }));
    return { x, y: grid.top, places };
  });

  // The last card of the deal is at the bottom, and each stock deal is a step of the fan.
  const stockPlaces = Array.from({ length: snapshot.stock }, (_, index) => {
    const along = Math.floor(index / COLUMNS) / (STOCK_DEALS - 1);
    const x = Math.round(stock.x + along * (stock.width - card.width));
    return { id: DECK_SIZE - 1 - index, card: null, pile: "stock", index, rank: card.rank, x, y: stock.y };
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

  /** @type {Place[]} */
  const places = [...stockPlaces, ...columns.flatMap((column) => column.places), ...runPlaces];
  const height = Math.max(size.height, ...places.map(({ y, scale = 1 }) => y + card.height * scale + margin));
  return { card, pitch, height, stock, runs, columns, places };
}

/** All that does not depend on the cards. @param {Size} size @param {Pick<Options, "cardSize">} options */
function gridFor({ width, height }, { cardSize }) {
  const scale = CARD_SIZES[cardSize];
  const wide = width > height * WIDE;
  const lanes = wide ? COLUMNS + SIDE_LANES : COLUMNS;
  const margin = Math.round(width < 500 ? 3 : width / 100);
  const gap = width < 500 ? 2 : width / 150;
  const lane = (width - 2 * margin + gap) / lanes;
  // A low window still gets cards that a finger can hit.
  const cardWidth = Math.floor(Math.min((lane - gap) * scale.ofColumn, Math.max(height, 320) * scale.ofHeight));
  const card = cardOf(cardWidth, height, scale);

  const pitch = Math.min(lane, cardWidth * 1.3);
  const edge = Math.round((width - (lanes - 1) * pitch - cardWidth) / 2);
  const y = Math.max(8, margin);
  // Under the stock is its count.
  const caption = Math.round(Math.max(22, card.rank * 1.1));
  const eight = Array.from({ length: RUNS }, (_, run) => run);
  if (!wide) {
    const stock = { x: edge, y, width: Math.round(cardWidth + pitch * 0.7), height: card.height };
    const runs = eight.map((run) => ({ x: Math.round(edge + (COLUMNS - RUNS + run) * pitch), y, scale: 1 }));
    return { card, pitch, margin, stock, runs, left: edge, top: y + card.height + caption };
  }
  // Two by four and small, so that none of the eight places hides another.
  const stock = { x: edge, y, width: Math.round(cardWidth * 1.2), height: card.height };
  const first = y + card.height + caption + 4;
  const small = clamp(((height - margin - first) / 4 - 4) / card.height, 0.3, (stock.width - 4) / 2 / cardWidth);
  const runs = eight.map((run) => ({
    x: Math.round(edge + (run % 2) * (stock.width - cardWidth * small)),
    y: Math.round(first + Math.floor(run / 2) * (card.height * small + 4)),
    scale: small,
  }));
  return { card, pitch, margin, stock, runs, left: edge + pitch * SIDE_LANES, top: y };
}

/** @param {number} width @param {number} tableHeight @param {typeof CARD_SIZES.normal} scale @returns {CardMetrics} */
function cardOf(width, tableHeight, scale) {
  const compact = width < COMPACT_BELOW;
  const face = Number(compact);
  const [least, most] = scale.shape[face];
  const height = Math.round(clamp(tableHeight * scale.ofHeight * 0.85, width * least, width * most));
  const rank = Math.round((compact ? Math.min(width, 44) : width) * scale.rank[face]);
  const strip = Math.round(Math.max(rank * 1.25, compact ? height - width : height - width * 1.1));
  return { width, height, rank, strip, compact };
}

/**
 * How far each card of a column lies below the last. Face-down cards give way first, having
 * nothing to show.
 * @param {number} hidden @param {number} open @param {number} room @param {CardMetrics} card
 */
function stepsFor(hidden, open, room, { rank, strip }) {
  const covered = Math.max(0, open - 1);
  const loosest = clamp(room / 18, rank * 0.45, strip * 0.75);
  const hiddenStep = clamp((room - covered * strip) / Math.max(1, hidden), 4, loosest);
  const openStep = clamp((room - hidden * hiddenStep) / Math.max(1, covered), Math.min(rank, LEAST_RANK), strip);
  return { hidden: hiddenStep, open: openStep };
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
