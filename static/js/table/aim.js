// What a finger is pointing at. It asks the layout, not the page, so that a card which is still
// sliding already counts as being where it will land.

/** @param {Layout} layout @param {Point} point @returns {Spot} */
export function spotAt({ card, pitch, stock, label, columns }, { x, y }) {
  // The gaps belong to the nearest pile.
  const slack = (pitch - card.width) / 2 + 1;
  const within = (
    /** @type {number} */ at,
    /** @type {number} */ start,
    /** @type {number} */ length,
  ) => at >= start - slack && at <= start + length + slack;

  const onStock =
    within(x, stock.x, stock.width) && y >= stock.y && y <= stock.y + stock.height + 4;
  // The label fills its lane, and has no gap to claim.
  const onLabel =
    x >= label.x && x <= label.x + label.width && y >= label.y && y <= label.y + label.height + 4;
  if (onStock || onLabel) return "stock";
  const from = columns.findIndex((column) => within(x, column.x, card.width) && y >= column.y);
  if (from < 0) return null;
  const { places } = columns[from];
  const last = places.at(-1);
  if (!last || !within(y, 0, last.y + card.height)) return { from, count: 0 };
  return { from, count: 1 + places.filter((place) => place.y > y).length };
}

/**
 * The column that takes a group let go `dx` from where it lay: the nearest legal one that the
 * group touches. Over its own column it stays, and the nearest column is reported for a refusal.
 * @param {Layout} layout @param {Group} group @param {number} dx @param {number[]} targets
 */
export function dropColumn({ card, columns }, { from }, dx, targets) {
  const distance = (/** @type {number} */ column) =>
    Math.abs(columns[column].x - columns[from].x - dx);
  const nearestFirst = [...columns.keys()].sort((a, b) => distance(a) - distance(b));
  if (nearestFirst[0] === from) return from;
  return (
    nearestFirst.find((column) => targets.includes(column) && distance(column) < card.width) ??
    nearestFirst[0]
  );
}
