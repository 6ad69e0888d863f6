import assert from "node:assert/strict";
import { test } from "node:test";

import { RANKS, formatMove } from "../../static/js/rules/cards.js";
import { planMove } from "../../static/js/rules/mixed.js";
import { afterMove, tableOf } from "./games.js";

function played(table, plan) {
  return plan.reduce(
    (now, move) => afterMove(now, formatMove(move)) ?? assert.fail(formatMove(move)),
    table,
  );
}

test("one suit moves in one move, and two need an empty column and three moves", () => {
  const move = { from: 0, to: 1, count: 3 };
  assert.deepEqual(planMove(tableOf("7S 6S 5S", "8H"), move), [move]);
  assert.equal(planMove(tableOf("7S 6H 5H", "8H"), move), null);
  assert.deepEqual(planMove(tableOf("7S 6H 5H", "8H", ""), move).map(formatMove), [
    "0>2:2",
    "0>1:1",
    "2>1:2",
  ]);
});

test("an empty target is no parking place", () => {
  assert.equal(planMove(tableOf("7S 6H", ""), { from: 0, to: 1, count: 2 }), null);
});

test("cards out of order, unknown cards and a wrong target have no plan", () => {
  const table = tableOf("7S 5H", "8H", "", "", "7S 6H");
  assert.equal(planMove(table, { from: 0, to: 1, count: 2 }), null);
  assert.equal(planMove(table, { from: 4, to: 5, count: 2 }), null);
  assert.equal(planMove(table, { from: 4, to: 1, count: 3 }), null);
  assert.equal(
    planMove(afterMove({ ...table, stock: 10 }, "d"), { from: 2, to: 3, count: 1 }),
    null,
  );
});

test("each empty column doubles the reach, and every plan is legal and changes nothing else", () => {
  const queenDown = [...RANKS.slice(0, 12)].reverse().map((rank, index) => rank + "SH"[index % 2]);
  for (let empty = 0; empty <= 8; empty += 1) {
    for (let count = 1; count <= queenDown.length; count += 1) {
      const cards = queenDown.slice(0, count);
      const table = tableOf(cards.join(" "), "KD", ...Array(empty).fill(""));
      const plan = planMove(table, { from: 0, to: 1, count });
      assert.equal(plan !== null, count <= 2 ** empty);
      if (!plan) continue;
      const after = played(table, plan);
      assert.deepEqual(
        after.columns,
        tableOf("", `KD ${cards.join(" ")}`, ...Array(empty).fill("")).columns,
      );
      assert.equal(after.score, 500 - plan.length);
      if (empty >= count - 1) assert.equal(plan.length, 2 * count - 1);
    }
  }
});

test("no part is parked where it would complete a run and leave", () => {
  const table = tableOf("2H AS", "3D", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S", "");
  const after = played(table, planMove(table, { from: 0, to: 1, count: 2 }));
  assert.deepEqual([after.columns[1].cards, after.completed], [["3D", "2H", "AS"], []]);
});
