// A card's face. The ranks, suits and figures are drawn in templates/table/art.html.

import { TEXT } from "../language.js";
import { rankOf, suitOf } from "../rules/cards.js";

// Pips are centred on these points of a 100 × 118 picture, whose middle is the origin.
const pairs = (/** @type {number[]} */ ...rows) =>
  rows.flatMap((y) => [
    [-30, y],
    [30, y],
  ]);
const singles = (/** @type {number[]} */ ...rows) => rows.map((y) => [0, y]);

/** @type {Record<number, number[][]>} */
const PIPS = {
  2: singles(-34, 34),
  3: singles(-39, 0, 39),
  4: pairs(-36, 36),
  5: [...pairs(-38, 38), ...singles(0)],
  6: pairs(-40, 0, 40),
  7: [...pairs(-40, 0, 40), ...singles(-20)],
  8: [...pairs(-40, 0, 40), ...singles(-20, 20)],
  9: [...pairs(-44, -15, 15, 44), ...singles(0)],
  10: [...pairs(-44, -15, 15, 44), ...singles(-29, 29)],
};

/** A ten has two signs, and so has the Swedish jack. @param {string} rank */
export const isWide = (rank) => rank === "T" || String(TEXT[`letter.${rank}`] ?? rank).length > 1;

/** @param {string} card @param {boolean} compact @returns {string} HTML */
export function faceOf(card, compact) {
  const wide = isWide(card[0]);
  return `<svg class="rank${wide ? " wide" : ""}" viewBox="0 0 ${wide ? 96 : 68} 120" preserveAspectRatio="none"><use href="#rank-${card[0]}"/></svg>
    <svg class="suit"><use href="#suit-${suitOf(card)}"/></svg>
    <svg class="picture" viewBox="-50 -59 100 118">${compact ? compactPicture(card) : picture(card)}</svg>`;
}

/** @param {string} card */
function picture(card) {
  const rank = rankOf(card);
  const suit = suitOf(card);
  if (rank === 1) return `<use href="#ace-web"/>${pip(suit, 0, 0, 60)}`;
  if (rank > 10) {
    const half = `<use class="court" href="#court-${card[0]}"/>${pip(suit, -34, -43, 21)}`;
    // The two suits of one colour face opposite ways.
    const facing = "SH".includes(suit) ? 1 : -1;
    return `<rect class="court-panel" x="-49" y="-58.5" width="98" height="117" rx="3"/>
      <g transform="scale(${facing} 1)">${half}${turned(half)}<use class="court" href="#court-sash"/></g>`;
  }
  const size = rank > 7 ? 27 : rank > 5 ? 30 : 35;
  return PIPS[rank]
    .map(([x, y]) => (y > 0 ? turned(pip(suit, x, -y, size)) : pip(suit, x, y, size)))
    .join("");
}

/** A figure would be a smudge at this size, so the suit wears the figure's crown or cap. @param {string} card */
function compactPicture(card) {
  if (rankOf(card) <= 10) return pip(suitOf(card), 0, 0, 90);
  return `<use class="court" href="#hat-${card[0]}" transform="matrix(2.9 0 0 2.9 0 108)"/>${pip(suitOf(card), 0, 24, 70)}`;
}

/** @param {string} drawing */
const turned = (drawing) => `<g transform="rotate(180)">${drawing}</g>`;

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
const pip = (suit, x, y, size) =>
  `<use href="#suit-${suit}" x="${x - size / 2}" y="${y - size / 2}" width="${size}" height="${size}"/>`;
