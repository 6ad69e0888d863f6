import assert from "node:assert/strict";
import { test } from "node:test";

import { formatMove } from "../../static/js/rules/cards.js";
import { forecast } from "../../static/js/rules/forecast.js";
import { tapTarget, targetsOf } from "../../static/js/rules/groups.js";
import { predict } from "../../static/js/rules/predict.js";
import { cornerGame, cornerGames, tableOf } from "./games.js";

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
  return [...moves, ...(predict(snapshot, "d") ? ["d"] : [])].sort();
}

for (const { name, moves, snapshots, legal, legal_by_ply } of cornerGames) {
  test(`predictions agree with the engine and guess no face: ${name}`, () => {
    moves.forEach((move, ply) => {
      const [before, after] = [snapshots[ply], snapshots[ply + 1]];
      const untouched = structuredClone(before);
      const predicted = predict(before, move);
      assert.deepEqual(before, untouched);
      if (move === "d" && after.completed.length > before.completed.length) {
        assert.deepEqual(predicted.completed, before.completed, "only the server knows what was dealt");
      } else {
        assert.deepEqual(predicted, withoutNews(before, after), `ply ${ply}`);
      }
    });
  });

  test(`exactly the legal moves are offered: ${name}`, () => {
    snapshots.forEach((snapshot, ply) => assert.deepEqual(offered(snapshot), legal_by_ply[ply].sort()));
    assert.deepEqual(offered(snapshots.at(-1)), legal.sort());
  });
}

test("nothing moves from or onto a card that is not known yet", () => {
  const dealt = predict(cornerGame("five deals").snapshots[0], "d");
  assert.deepEqual(offered(dealt), ["d"]);
  assert.equal(predict(dealt, "0>1:1"), null);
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

const { snapshots, moves } = cornerGame("a win with 1 suit");
const atPly = (ply) => ({ ...snapshots[ply], status: "playing", ply, plies: ply, left_ply: null });

test("undo answers at once with a position that has been seen", () => {
  const { game, certain } = forecast(atPly(3), [{ do: "undo" }, { do: "undo" }], snapshots.slice(0, 4));
  assert.ok(certain);
  assert.deepEqual(game, { ...atPly(1), plies: 3 });
});

test("undo to an unseen position leaves the cards alone and takes no moves", () => {
  const { game, certain } = forecast(atPly(3), [{ do: "undo" }], []);
  assert.equal(certain, false);
  assert.deepEqual(game, { ...atPly(3), ply: 2 });
});

test("a new move replaces what could have been redone", () => {
  assert.notEqual(moves[0], "d");
  const commands = [{ do: "move", move: "d" }, { do: "undo" }, { do: "redo" }];
  const { game } = forecast({ ...atPly(0), plies: 3 }, commands, snapshots.slice(0, 4));
  assert.deepEqual([game.stock, game.plies], [40, 1]);
});
