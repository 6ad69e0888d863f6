// Where every card lies: one pure function of the snapshot, the room and the options.

import { COLUMNS, DECK_SIZE, RANKS, RUNS, hiddenId } from "../rules/cards.js";
import { groupSize } from "../rules/groups.js";

// On a phone the ten columns fix a card's width, so a larger card is taller and has a larger rank.
// `ofHeight` caps the width by the table's height. The pairs are for a full and a compact face,
// and `shape` is the least and the most height to a width: a tall table gets the most.
const CARD_SIZES = {
  small: {
    ofColumn: [0.8, 0.9],
    ofHeight: 0.145,
    rank: [0.31, 0.5],
    shape: [
      [1.4, 1.45],
      [1.4, 1.6],
    ],
  },
  normal: {
    ofColumn: [0.93, 1],
    ofHeight: 0.18,
    rank: [0.33, 0.55],
    shape: [
      [1.4, 1.5],
      [1.45, 1.95],
    ],
  },
  large: {
    ofColumn: [1.03, 1],
    ofHeight: 0.22,
    rank: [0.4, 0.66],
    shape: [
      [1.45, 1.7],
      [1.75, 2.3],
    ],
  },
};
const COMPACT_BELOW = 60;
// Width against height from which the stock and the runs go beside the columns, not above them.
const WIDE = 1.35;
// A narrower table has no width to give them.
const NARROW = 480;
const STOCK_DEALS = 5;
// A crowded column shrinks its ranks to this many pixels. Past that, the table scrolls. A tall table
// gets there only with the longest columns, but a low one too often, and a phone's ranks are small already.
const LEAST_RANK = { low: 16, tall: 12 };
const TALL = 600;
const FOOT = 3;
// Beside the columns, the stock and the runs take this many columns' width, or their label's letters.
const SIDE_LANES = 1.15;
const LABEL_LETTERS = 8.4;
// The room above the columns for their numbers, in normal text.
const NUMBERS = 15;

/** The height of the row above the columns. `--head` in table.css is the same. @param {number} width @param {number} text */
const headFor = (width, text) => Math.round(clamp(width * 0.12, 66 * text, 112));

/**
 * @param {Snapshot} snapshot @param {Room} size @param {Pick<Options, "cardSize" | "leftHanded" | "stockBelow">} options
 * @returns {Layout}
 */
export function layOut(snapshot, size, options) {
  const grid = gridFor(size, options);
  const { card, pitch, stock, label, runs } = grid;

  const { covered = 0 } = size;
  const least = size.height < TALL || card.compact ? LEAST_RANK.low : LEAST_RANK.tall;
  const columns = snapshot.columns.map(({ hidden, cards }, column) => {
    const x = Math.round(grid.left + column * pitch);
    const steps = stepsFor(
      hidden,
      cards.length,
      size.height - covered - grid.top - card.height - FOOT,
      card,
      least,
    );
    const firstFree = hidden + cards.length - groupSize(cards);
    const places = [...Array(hidden).fill(null), ...cards].map((face, index) => ({
      id: index < hidden ? hiddenId(column, index) : snapshot.ids[column][index - hidden],
      card: face,
      awaited: face === null && index >= hidden,
      pile: `column-${column}`,
      index,
      rank:
        index < hidden + cards.length - 1 ? Math.min(card.rank, Math.floor(steps.open)) : card.rank,
      blocked: index >= hidden && index < firstFree,
      x,
      y: Math.round(
        grid.top +
          Math.min(index, hidden) * steps.hidden +
          Math.max(0, index - hidden) * steps.open,
      ),
    }));
    return { x, y: grid.top, places };
  });

  // The last card of the deal is at the bottom, and each stock deal is a step of the fan.
  const stockPlaces = Array.from({ length: snapshot.stock }, (_, index) => {
    const along = Math.floor(index / COLUMNS) / (STOCK_DEALS - 1);
    const x = Math.round(stock.x + along * (stock.width - card.width * stock.scale));
    return {
      id: DECK_SIZE - 1 - index,
      card: null,
      pile: "stock",
      index,
      rank: card.rank,
      x,
      y: stock.y,
      scale: stock.scale,
    };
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
  const height = Math.max(
    size.height,
    ...places.map(({ y, scale = 1 }) => y + card.height * scale + FOOT + covered),
  );
  return { card, pitch, height, stock, label, runs, columns, places };
}

/** All that does not depend on the cards. @param {Room} size @param {Pick<Options, "cardSize" | "leftHanded" | "stockBelow">} options */
function gridFor(
  { width, height, wide = width > Math.max(height * WIDE, NARROW), text = 1 },
  { cardSize, leftHanded, stockBelow },
) {
  const scale = CARD_SIZES[cardSize];
  const letter = clamp(width / (wide ? 90 : 32), 11, 13) * text;
  const margin = Math.round(width < 500 ? 3 : width / 130);
  const gap = width < 500 ? 2 : width / 200;
  const room = width - 2 * margin + gap;
  const leastSide = wide ? letter * LABEL_LETTERS : 0;
  const lane = Math.min(room / (COLUMNS + (wide ? SIDE_LANES : 0)), (room - leastSide) / COLUMNS);
  const ofColumn = scale.ofColumn[Number(lane - gap < COMPACT_BELOW + 4)];
  // A low window still gets cards that a finger can hit.
  const cardWidth = Math.floor(
    Math.min((lane - gap) * ofColumn, Math.max(height, 320) * scale.ofHeight),
  );
  const card = cardOf(cardWidth, height, scale);

  const pitch = Math.min(lane, cardWidth * 1.3);
  const side = wide ? Math.max(pitch * SIDE_LANES, leastSide) : 0;
  const edge = Math.round((width - (COLUMNS - 1) * pitch - side - cardWidth) / 2);
  const lettering = { letter, text };
  const piles = wide
    ? pilesBeside(
        card,
        { x: width - edge - side + 3, width: side - 3, height: height - margin },
        lettering,
        stockBelow,
      )
    : pilesAbove(card, width, edge + 2, lettering);
  /** @template {Point} P @param {P} pile @param {number} across */
  const handed = (pile, across) =>
    leftHanded ? { ...pile, x: Math.round(width - pile.x - across) } : pile;
  return {
    ...{ card, pitch, top: piles.top },
    left: leftHanded ? edge + side : edge,
    stock: handed(piles.stock, piles.stock.width),
    label: {
      ...handed(piles.label, piles.label.width),
      side: wide ? "center" : leftHanded ? "left" : "right",
    },
    runs: piles.runs.map((run) => handed(run, cardWidth * run.scale)),
  };
}

/** @typedef {{letter: number, text: number}} Lettering The size of the label's letters, and the text's scale. */

/** The stock at the right with its label, and all the runs in one pile at the left. @param {CardMetrics} card @param {number} width @param {number} edge @param {Lettering} lettering */
function pilesAbove(card, width, edge, { letter, text }) {
  const top = headFor(width, text);
  const scale = Math.min(1, (top - 2 - NUMBERS * text) / card.height);
  const across = Math.round(card.width * scale * 1.4);
  const stock = {
    x: width - edge - across,
    y: 2,
    width: across,
    height: card.height * scale,
    scale,
  };
  // The score has the rest of the row.
  const room = Math.round(width * (text > 1 ? 0.53 : 0.42) - edge - across - 6);
  const label = {
    x: stock.x - 6 - room,
    y: stock.y,
    width: room,
    height: stock.height,
    size: letter,
  };
  return { top, stock, label, runs: Array(RUNS).fill({ x: edge, y: stock.y, scale }) };
}

/**
 * The stock with its label at one end of the lane, and the runs with each king in view.
 * @param {CardMetrics} card @param {{x: number} & Size} lane @param {Lettering} lettering @param {boolean} stockBelow
 */
function pilesBeside(card, lane, { letter, text }, stockBelow) {
  const [top, scale] = [Math.ceil(NUMBERS * text), 0.84];
  const height = card.height * scale;
  const labelHeight = letter * 4.7;
  const taken = height + labelHeight + 8;
  const stock = {
    x: Math.round(lane.x + (lane.width - card.width) / 2),
    y: stockBelow ? Math.floor(lane.height - height) : top,
    width: card.width,
    height,
    scale,
  };
  const y = stockBelow ? stock.y - labelHeight - 2 : top + height + 2;
  const label = { ...lane, y, height: labelHeight, size: letter };
  const first = stockBelow ? top : top + taken;
  const step = clamp(
    (lane.height - top - taken - height) / (RUNS - 1),
    0,
    card.rank * scale * 1.15,
  );
  const x = Math.round(stock.x + (card.width * (1 - scale)) / 2);
  const runs = Array.from({ length: RUNS }, (_, run) => ({
    x,
    y: Math.round(first + run * step),
    scale,
  }));
  return { top, stock, label, runs };
}

/** @param {number} width @param {number} tableHeight @param {typeof CARD_SIZES.normal} scale @returns {CardMetrics} */
function cardOf(width, tableHeight, scale) {
  const compact = width < COMPACT_BELOW;
  const face = Number(compact);
  const [least, most] = scale.shape[face];
  const height = Math.round(
    clamp(tableHeight * scale.ofHeight * 0.85, width * least, width * most),
  );
  const rank = Math.round((compact ? Math.min(width, 44) : width) * scale.rank[face]);
  const strip = Math.round(Math.max(rank * 1.25, compact ? height - width : height - width * 1.1));
  return { width, height, rank, strip, compact };
}

/**
 * How far each card of a column lies below the last. Face-down cards give way first, having
 * nothing to show.
 * @param {number} hidden @param {number} open @param {number} room @param {CardMetrics} card @param {number} least
 */
function stepsFor(hidden, open, room, { rank, strip }, least) {
  const covered = Math.max(0, open - 1);
  const hiddenStep = clamp(
    (room - covered * strip) / Math.max(1, hidden),
    3,
    clamp(rank * 0.38, 7, 12),
  );
  const openStep = clamp(
    (room - hidden * hiddenStep) / Math.max(1, covered),
    Math.min(rank, least),
    strip,
  );
  return { hidden: hiddenStep, open: openStep };
}

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));
