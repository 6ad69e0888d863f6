// A card's face. The suits and the court figures are symbols in templates/table/art.html.

import { rankOf, suitOf } from "../rules/cards.js";

// Pips are centred on these points of a 100 × 112 picture.
const [LEFT, MIDDLE, RIGHT] = [19, 50, 81];
const pairs = (/** @type {number[]} */ ...rows) => rows.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
const singles = (/** @type {number[]} */ ...rows) => rows.map((y) => [MIDDLE, y]);

/** @type {Record<number, number[][]>} */
const PIPS = {
  2: singles(22, 90),
  3: singles(18, 56, 94),
  4: pairs(22, 90),
  5: [...pairs(20, 92), ...singles(56)],
  6: pairs(18, 56, 94),
  7: [...pairs(18, 56, 94), ...singles(37)],
  8: [...pairs(18, 56, 94), ...singles(37, 75)],
  9: [...pairs(14, 42, 70, 98), ...singles(56)],
  10: [...pairs(14, 42, 70, 98), ...singles(28, 84)],
};

/** @param {string} card @param {boolean} compact @returns {string} HTML */
export function faceOf(card, compact) {
  const rank = rankOf(card);
  const suit = suitOf(card);
  return `<b class="rank">${rank === 10 ? 10 : card[0]}</b>
    <svg class="suit"><use href="#suit-${suit}"/></svg>
    <svg class="picture" viewBox="0 0 100 112">${picture(card, compact)}</svg>`;
}

/** @param {string} card @param {boolean} compact */
function picture(card, compact) {
  const rank = rankOf(card);
  const suit = suitOf(card);
  if (rank > 10) return `<use href="#court-${card[0]}"/><g class="emblem">${pip(suit, 50, 98, 18)}</g>`;
  if (compact || rank === 1) return pip(suit, 50, 56, compact ? 88 : 72);
  return PIPS[rank].map(([x, y]) => pip(suit, x, y, rank > 8 ? 26 : 29, y > 56)).join("");
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pip(suit, x, y, size, upsideDown = false) {
  const turn = upsideDown ? ` transform="rotate(180 ${x} ${y})"` : "";
  return `<use href="#suit-${suit}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"${turn}/>`;
}
