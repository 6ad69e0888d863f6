import assert from "node:assert/strict";
import { test } from "node:test";

import { spoken } from "../../static/js/access/speech.js";
import { formatMove } from "../../static/js/rules/cards.js";
import { changesBetween } from "../../static/js/rules/changes.js";
import { tuneFor } from "../../static/js/sound.js";
import { afterMove, cornerGames, tableOf } from "./games.js";
import "./text.js";

const at = (snapshot, ply) => ({ ...snapshot, id: "game", status: "playing", ply });

for (const { name, moves, snapshots } of cornerGames) {
  test(`every move is recognised and told in whole sentences: ${name}`, () => {
    moves.forEach((move, ply) => {
      const [before, after] = [at(snapshots[ply], ply), at(snapshots[ply + 1], ply + 1)];
      const changes = changesBetween(before, after);
      assert.equal(changes.move ? formatMove(changes.move) : "d", move);
      assert.equal(changes.dealt.filter(Boolean).length, move === "d" ? 10 : 0);
      assert.match(spoken.result(before, after, { do: "move", move }), /^([A-Z][^.{]+\. ?)+$/);
      assert.match(
        spoken.result(after, before, { do: "undo" }),
        /^(Siirto|Jako pakasta) kumottiin[^.{]*\.( Valmiita sarjoja on \d\.)?$/,
      );
    });
  });
}

test("a run is told with all that it caused, and has a sound of its own", () => {
  const before = at(tableOf("2S AS", "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S"), 0);
  const after = at(afterMove(before, "0>1:2"), 1);
  assert.equal(
    spoken.result(before, after, { do: "move" }),
    "Patakakkonen ja yksi muu kortti siirtyivät riviltä 1 riville 2. Patasarja valmistui. Rivi 1 tyhjeni. Rivi 2 tyhjeni.",
  );
  assert.deepEqual(
    [tuneFor(before, after), tuneFor(after, before), tuneFor(after, after)],
    ["run", "back", null],
  );
});

test("a state that changes nothing is not announced", () => {
  assert.equal(spoken.result(at(tableOf(), 3), at(tableOf(), 3)), "");
});
