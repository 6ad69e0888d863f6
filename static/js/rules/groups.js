// Which face-up cards can move, and where to.

import { rankOf, suitOf } from "./cards.js";

/** @param {Card} card @param {Card} beneath */
export const fitsOn = (card, beneath) =>
  card !== null && beneath !== null && rankOf(card) + 1 === rankOf(beneath);

/** @param {Card} card @param {Card} beneath */
const continues = (card, beneath) =>
  card !== null && beneath !== null && fitsOn(card, beneath) && suitOf(card) === suitOf(beneath);

/** How many of a column's cards can move together. @param {Card[]} cards */
export function groupSize(cards) {
  const last = cards.length - 1;
  if (!cards[last]) return 0;
  let size = 1;
  while (size <= last && continues(cards[last - size + 1], cards[last - size])) size += 1;
  return size;
}

/** The group's highest card. @param {Snapshot} snapshot @param {Group} group */
export const headOf = ({ columns }, { from, count }) => columns[from].cards.at(-count) ?? null;

/** The columns that would take the group. @param {Snapshot} snapshot @param {Group} group */
export function targetsOf(snapshot, group) {
  if (group.count < 1 || group.count > groupSize(snapshot.columns[group.from].cards)) return [];
  const head = headOf(snapshot, group);
  return snapshot.columns.flatMap(({ cards }, to) =>
    to !== group.from && (cards.length === 0 || fitsOn(head, cards[cards.length - 1])) ? [to] : [],
  );
}

/**
 * Where one tap sends a group: to the longest run of its own suit, else onto another suit, and
 * only then to an empty column. Ties go to the next column on the right, so that tapping again
 * visits each of them.
 * @param {Snapshot} snapshot @param {Group} group @param {number[]} targets
 * @returns {number | undefined}
 */
export function tapTarget(snapshot, group, targets = targetsOf(snapshot, group)) {
  const { columns } = snapshot;
  const head = headOf(snapshot, group);
  const worth = (/** @type {number} */ to) =>
    columns[to].cards.length ? groupSize([...columns[to].cards, head]) : 0;
  const distance = (/** @type {number} */ to) =>
    (to - group.from + columns.length) % columns.length;
  return [...targets].sort((a, b) => worth(b) - worth(a) || distance(a) - distance(b))[0];
}
