import assert from "node:assert/strict";
import { test } from "node:test";

import { gatheringRoute, movesOnAtOnce, simpleHint } from "../../static/js/rules/advice.js";
import { formatMove } from "../../static/js/rules/cards.js";
import { tapTarget, targetsOf } from "../../static/js/rules/groups.js";
import { play, positionAfter } from "../../static/js/rules/position.js";
import { afterMove, cornerGame, cornerGames, tableOf } from "./games.js";

/** The position after a move, with every face blanked that the player had not seen before it. */
function withoutNews(before, after) {
  const known = new Set(before.ids.flat());
  const columns = after.columns.map(({ hidden, cards }, column) => ({
    hidden,
    cards: cards.map((card, index) => (known.has(after.ids[column][index]) ? card : null)),
  }));
  return { ...after, columns };
}

function offered(snapshot) {
  const moves = snapshot.columns.flatMap(({ hidden, cards }, from) =>
    Array.from({ length: hidden + cards.length + 1 }, (_, count) =>
      targetsOf(snapshot, { from, count }).map((to) => formatMove({ from, to, count })),
    ).flat(),
  );
  return [...moves, ...(afterMove(snapshot, "d") ? ["d"] : [])].sort();
}

for (const { name, moves, snapshots, legal, legal_by_ply } of cornerGames) {
  test(`a sealed table agrees with the engine and guesses no face: ${name}`, () => {
    moves.forEach((move, ply) => {
      const [before, after] = [snapshots[ply], snapshots[ply + 1]];
      const untouched = structuredClone(before);
      const predicted = afterMove(before, move);
      assert.deepEqual(before, untouched);
      if (move === "d" && after.completed.length > before.completed.length) {
        assert.deepEqual(
          predicted.completed,
          before.completed,
          "only the server knows what was dealt",
        );
      } else {
        assert.deepEqual(predicted, withoutNews(before, after), `ply ${ply}`);
      }
    });
  });

  test(`exactly the legal moves are offered: ${name}`, () => {
    snapshots.forEach((snapshot, ply) =>
      assert.deepEqual(offered(snapshot), legal_by_ply[ply].sort()),
    );
    assert.deepEqual(offered(snapshots.at(-1)), legal.sort());
  });
}

test("nothing moves from or onto a card that is not known yet", () => {
  const dealt = afterMove(cornerGame("five deals").snapshots[0], "d");
  assert.deepEqual(offered(dealt), ["d"]);
  assert.equal(afterMove(dealt, "0>1:1"), null);
});

test("a tap prefers its own suit, then another suit, then an empty column", () => {
  const six = { from: 0, count: 1 };
  assert.equal(tapTarget(tableOf("6H", "", "7S", "7H"), six), 3);
  assert.equal(tapTarget(tableOf("6H", "7H", "8H 7H"), six), 2);
  assert.equal(tapTarget(tableOf("6H", "", "7S"), six), 2);
  assert.equal(tapTarget(tableOf("6H", ""), six), 1);
  assert.equal(tapTarget(tableOf("6H"), six), undefined);
});

test("tapping again moves on to the next equally good column", () => {
  assert.equal(tapTarget(tableOf("7S", "7S 6H", "7S"), { from: 1, count: 1 }), 2);
});

test("following the simple hint never repeats a position, and it ends at a deal or at nothing", () => {
  for (const { deal } of cornerGames) {
    const seen = new Set();
    let table = positionAfter(deal, []);
    for (let move; (move = simpleHint(table)); table = play(table, move, deal)) {
      assert.ok(!seen.has(table.ids.join("|")));
      seen.add(table.ids.join("|"));
    }
    assert.equal(table.stock, 0);
  }
});

test("the simple hint joins a suit before it builds on another", () => {
  assert.equal(simpleHint(tableOf("6H", "7S", "7H")), "0>2:1");
  assert.equal(simpleHint(tableOf("7C 6H", "7S")), null);
});

test("only emptying a column or turning a card rules out a dead end", () => {
  assert.equal(movesOnAtOnce(tableOf("6H", "7S")), true);
  assert.equal(movesOnAtOnce(tableOf("7C 6H", "9S 7S")), false);
  // It could only go to another empty column.
  assert.equal(movesOnAtOnce(tableOf("6H", "")), false);
});

test("the gathering route is the server's", () => {
  let found = 0;
  for (const { snapshots, finish_by_ply } of cornerGames) {
    assert.deepEqual(snapshots.map(gatheringRoute), finish_by_ply);
    found += finish_by_ply.filter(Boolean).length;
  }
  assert.ok(found > 0);
});
