// Whether a goal has been reached, and whether it still can be. game/engine/puzzle.py has the rules.
// A column is a string with a character for each card, and a card that turns stays unknown.

import { RANKS, rankOf, suitOf } from "../rules/cards.js";

const UNKNOWN = "\0";
// Wider than a suit, so two codes differ by one only for neighbours of the same suit.
const SUIT_STEP = 16;
// No puzzle has a tenth as many before its goal. Only an ending or a worked position can have more.
const MOST_TABLES = 60000;
const TABLES_A_TURN = 300;

/** @typedef {Pick<Exercise, "goal" | "column" | "table">} Goal */

/** @param {Card} card */
const codeOf = (card) =>
  card ? String.fromCharCode("SHCD".indexOf(suitOf(card)) * SUIT_STEP + rankOf(card)) : UNKNOWN;

/** @param {Snapshot} table */
const sketchOf = ({ columns }) =>
  columns.map(({ hidden, cards }) => UNKNOWN.repeat(hidden) + cards.map(codeOf).join(""));

/** @param {string[]} sketch */
const size = (sketch) => sketch.reduce((sum, column) => sum + column.length, 0);

/** @param {Goal} goal @returns {(sketch: string[]) => boolean} */
function testFor({ goal, column, table }) {
  const cards = size(sketchOf(table));
  const turned = (/** @type {string[]} */ sketch) =>
    sketch.filter((each) => each.endsWith(UNKNOWN)).length;
  /** @type {Record<string, (sketch: string[]) => boolean>} */
  const tests = {
    card: (sketch) => turned(sketch) > 0,
    column: (sketch) => sketch.includes(""),
    run: (sketch) => size(sketch) < cards,
    win: (sketch) => size(sketch) === 0,
    dig: (sketch) => sketch[column ?? 0].endsWith(UNKNOWN),
    card_and_column: (sketch) => sketch.includes("") && turned(sketch) > 0,
    two_cards: (sketch) => turned(sketch) > 1,
    deal: (sketch) => size(sketch) > cards,
  };
  return tests[goal];
}

/** @param {Goal} goal @param {Snapshot} table */
export const isReached = (goal, table) =>
  (goal.goal === "deal") === table.stock < goal.table.stock && testFor(goal)(sketchOf(table));

/**
 * False only if it is proved. The search pauses now and then, so that the cards keep moving.
 * @param {Goal} goal @param {Snapshot} table @param {() => boolean} [wanted]
 */
export async function canReach(goal, table, wanted = () => true) {
  if (goal.goal === "deal") return true;
  if (table.stock < goal.table.stock) return false;
  const reached = testFor(goal);
  const keyOf = keysFor(goal.column);
  const start = sketchOf(table);
  const seen = new Set([keyOf(start)]);
  // By the number of groups. The tidiest first, which finds an ending's win at once.
  const waiting = [[start]];
  for (let turn = 1; seen.size < MOST_TABLES; turn++) {
    const sketch = waiting.find((tables) => tables?.length)?.pop();
    if (!sketch) return false;
    for (const end of movesFrom(sketch)) {
      const key = keyOf(end);
      if (seen.has(key)) continue;
      if (reached(end)) return true;
      seen.add(key);
      (waiting[groups(end)] ??= []).push(end);
    }
    if (turn % TABLES_A_TURN) continue;
    await new Promise((resume) => setTimeout(resume));
    if (!wanted()) break;
  }
  return true;
}

/** The same for tables that differ only in the order of the unmarked columns. @param {number | null} marked */
function keysFor(marked) {
  /** @type {Map<string, number>} */
  const numbers = new Map();
  /** @param {string} column */
  const numberOf = (column) => numbers.get(column) ?? numbers.set(column, numbers.size).size - 1;
  return (/** @type {string[]} */ sketch) =>
    Uint32Array.from(sketch, (column, at) => 2 * numberOf(column) + Number(at === marked))
      .sort()
      .join();
}

/** One empty column stands for them all. @param {string[]} sketch */
function* movesFrom(sketch) {
  const free = sketch.map((column) => column.charCodeAt(column.length - 1) % SUIT_STEP || 0);
  const empty = sketch.indexOf("");
  for (const [from, column] of sketch.entries()) {
    for (let count = groupSize(column); count > 0; count--) {
      for (let to = 0; to < sketch.length; to++) {
        if (to === empty ? count === column.length : free[to] !== free[from] + count) continue;
        const joined = sketch[to] + column.slice(-count);
        const end = [...sketch];
        end[from] = column.slice(0, -count);
        end[to] = groupSize(joined) === RANKS.length ? joined.slice(0, -RANKS.length) : joined;
        yield end;
      }
    }
  }
}

/** @param {string} column */
function groupSize(column) {
  const last = column.length - 1;
  if (last < 0 || column[last] === UNKNOWN) return 0;
  let count = 1;
  while (column.charCodeAt(last - count) === column.charCodeAt(last) + count) count += 1;
  return count;
}

/** @param {string[]} sketch */
function groups(sketch) {
  let count = 0;
  for (const column of sketch)
    for (let at = 0; at < column.length; at++)
      if (column.charCodeAt(at - 1) !== column.charCodeAt(at) + 1) count += 1;
  return count;
}
