// Moves a falling sequence of mixed suits as ordinary moves, parking its parts in empty columns.

import { fitsOn, groupSize } from "./groups.js";

/**
 * The shortest way that parks only in columns which are empty now. Parking on other cards could
 * complete a run midway and take part of the sequence away; here only the last move can.
 * @param {Snapshot} snapshot @param {TableMove} move
 * @returns {TableMove[] | null} Null if it is no sequence, does not fit, or lacks the room.
 */
export function planMove({ columns }, { from, to, count }) {
  const { cards } = columns[from];
  if (from === to || count < 1 || count > cards.length) return null;
  const sequence = cards.slice(-count);
  const target = columns[to].cards;
  const falls = sequence.every((card, index) =>
    index ? fitsOn(card, sequence[index - 1]) : card !== null,
  );
  if (!falls || (target.length > 0 && !fitsOn(sequence[0], target[target.length - 1]))) return null;

  const groups = [];
  while (sequence.length > 0) groups.push(sequence.splice(-groupSize(sequence)).length);
  const spares = [...columns.keys()].filter(
    (column) => column !== to && columns[column].cards.length === 0,
  );
  return cheapest(groups.length, spares.length).moves < Infinity
    ? carry(groups, from, to, spares)
    : null;
}

/**
 * @param {number[]} groups Their sizes, from the free end.
 * @param {number} from @param {number} to @param {number[]} spares
 * @returns {TableMove[]}
 */
function carry(groups, from, to, spares) {
  if (groups.length === 1) return [{ from, to, count: groups[0] }];
  const [spare, ...others] = spares;
  const { parked } = cheapest(groups.length, spares.length);
  return [
    ...carry(groups.slice(0, parked), from, spare, others),
    ...carry(groups.slice(parked), from, to, others),
    ...carry(groups.slice(0, parked), spare, to, others),
  ];
}

/** @type {Map<string, {moves: number, parked: number}>} */
const known = new Map();

/**
 * How many groups to park in the first spare column, and how many moves it all takes.
 * @param {number} groups @param {number} spares
 * @returns {{moves: number, parked: number}}
 */
function cheapest(groups, spares) {
  const key = `${groups} ${spares}`;
  let best = known.get(key);
  if (best) return best;
  best = { moves: groups === 1 ? 1 : Infinity, parked: 0 };
  for (let parked = 1; parked < groups && spares > 0; parked += 1) {
    const moves =
      2 * cheapest(parked, spares - 1).moves + cheapest(groups - parked, spares - 1).moves;
    if (moves < best.moves) best = { moves, parked };
  }
  known.set(key, best);
  return best;
}
