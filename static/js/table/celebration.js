// The win: each run flies out over the felt, opens into a fan like a hand of cards, sways, and goes home.

import { RANKS, RUNS } from "../rules/cards.js";
import { transformTo } from "./card.js";

/** @import { CardView } from "./card.js" */

// In card widths, how far below a card's top its fan turns, and the room that an open fan takes.
// With this many degrees between them, every card shows its rank, which is wider on a compact card.
const FULL_FAN = { pivot: 2.5, width: 4.7, height: 2.9, step: 8 };
const COMPACT_FAN = { pivot: 3.1, width: 5.9, height: 3.4, step: 9 };
// The fans must be open well before the dialog comes, so the speed option does not slow them.
const DURATION = 4200;

/** @param {CardView[]} cards @param {Layout} layout @param {Size} felt @param {number} slide A move's time in ms. */
export function celebrate(cards, { card, places }, felt, slide) {
  const fan = card.compact ? COMPACT_FAN : FULL_FAN;
  const across = felt.width > felt.height ? 4 : 2;
  const down = RUNS / across;
  const cell = felt.width / across;
  const width = Math.min(cell / fan.width, felt.height / down / fan.height, card.width * 1.2);
  const top = (felt.height - down * fan.height * width) / 3 + width / 4;

  places.forEach((place, order) => {
    const run = Math.floor(order / RANKS.length);
    const x = ((run % across) + 0.5) * cell;
    const y = top + (Math.floor(run / across) * fan.height + fan.pivot) * width;
    const open = (place.index - (RANKS.length - 1) / 2) * fan.step;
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
