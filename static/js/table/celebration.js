// The win: each run flies out over the felt, opens into a fan like a hand of cards, sways, and goes home.

import { RANKS } from "../rules/cards.js";
import { transformTo } from "./card.js";
import { isWide } from "./faces.js";

/** @import { CardView } from "./card.js" */

// In card widths, how far below a card's top its fan turns, and the room that an open fan takes.
// With this many degrees between them, every card shows its rank, which is wider on a compact card.
const FULL_FAN = { pivot: 2.5, width: 4.9, height: 2.6, step: 8 };
const COMPACT_FAN = { pivot: 3.1, width: 6.1, height: 3.4, step: 9 };
// The fans' cells in a grid. On a wide table they make a ring around the dialog.
const RING = { across: 3, down: 3, cells: [0, 1, 2, 5, 8, 7, 6, 3] };
const ROWS = { across: 2, down: 4, cells: [0, 1, 2, 3, 4, 5, 6, 7] };
// The fans must be open well before the dialog comes, so the speed option does not slow them.
const DURATION = 4200;

/** In steps. A rank of two signs needs more room before the next card covers it. @param {number} index */
const extraBefore = (index) => 0.4 * [...RANKS.slice(0, index)].filter(isWide).length;

/** @param {CardView[]} cards @param {Layout} layout @param {Size} felt @param {number} slide A move's time in ms. */
export function celebrate(cards, { card, places }, felt, slide) {
  const fan = card.compact ? COMPACT_FAN : FULL_FAN;
  const { across, down, cells } = felt.width > felt.height ? RING : ROWS;
  const cell = { width: felt.width / across, height: felt.height / down };
  const width = Math.min(cell.width / fan.width, cell.height / fan.height, card.width * 1.2);

  places.forEach((place, order) => {
    const run = Math.floor(order / RANKS.length);
    const x = ((cells[run] % across) + 0.5) * cell.width;
    const y =
      (Math.floor(cells[run] / across) + 0.5) * cell.height +
      (fan.pivot - fan.height * 0.45) * width;
    const open =
      (place.index + extraBefore(place.index) - 6 - extraBefore(RANKS.length) / 2) * fan.step;
    const sway = run % 2 ? 4 : -4;
    const at = (/** @type {number} */ degrees) =>
      `translate(${x}px, ${y}px) rotate(${degrees}deg) scale(${width / card.width}) ` +
      `translate(${-card.width / 2}px, ${-fan.pivot * card.width}px)`;
    const home = transformTo(place);
    const frames = [
      { offset: 0, transform: home },
      { offset: 0.08, transform: at(open / 12) },
      { offset: 0.18, transform: at(open * 1.06) },
      { offset: 0.36, transform: at(open + sway) },
      { offset: 0.58, transform: at(open - sway) },
      { offset: 0.78, transform: at(open) },
      { offset: 0.88, transform: at(0) },
      { offset: 1, transform: home },
    ].map((frame) => ({ ...frame, easing: "ease-in-out" }));
    // The last run goes last, which lets it land first.
    cards[place.id].fly(frames, { duration: DURATION, delay: slide * 1.2 + run * 45 });
  });
}
