// The win: the eight runs spread over the felt as a spider's eight legs, turn, and go home.

import { RANKS, RUNS } from "../rules/cards.js";

/** @import { CardView } from "./card.js" */

/** @param {CardView[]} cards @param {Layout} layout @param {Size} felt @param {number} slide A move's time in ms. */
export function celebrate(cards, { card, places }, felt, slide) {
  const reach = Math.min(felt.width, felt.height) * 0.62;
  places.forEach(({ id, index }, order) => {
    const along = (index + 2) / (RANKS.length + 1);
    const leg = Math.floor(order / RANKS.length) / RUNS;
    const out = (/** @type {number} */ spin) =>
      `translate(${felt.width / 2}px, ${felt.height * 0.4}px) rotate(${leg + along / 7 + spin - 0.5}turn) ` +
      `translate(${-card.width / 2}px, ${-along * reach}px) scale(${0.4 + along * 0.6})`;
    const frames = [0, 0.06, 0.12].map((spin, step) => ({ transform: out(spin), offset: 0.2 + step * 0.3 }));
    // The wait lets the last run land first.
    cards[id].fly(frames, { duration: slide * 22, delay: slide * (3 + along), easing: "ease-in-out" });
  });
}
