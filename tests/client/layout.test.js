import assert from "node:assert/strict";
import { test } from "node:test";

import { dropColumn, spotAt } from "../../static/js/table/aim.js";
import { layOut } from "../../static/js/table/layout.js";
import { cornerGame, cornerGames, tableOf } from "./games.js";

// The felt that is left on each screen when the controls have had theirs.
const PHONE = { width: 390, height: 736 };
const LAPTOP = { width: 1366, height: 656 };
const FELTS = [
  { width: 320, height: 330 },
  PHONE,
  { width: 658, height: 340 },
  { width: 768, height: 804 },
  LAPTOP,
  { ...PHONE, text: 1.38 },
  { width: 750, height: 340, text: 1.38 },
];
const CARD_SIZES = ["small", "normal", "large"];
const NORMAL = { cardSize: "normal" };
const opening = cornerGames[0].snapshots[0];

function* everyLayout() {
  for (const { snapshots } of cornerGames) {
    for (const snapshot of [snapshots[0], snapshots[snapshots.length >> 1], snapshots.at(-1)]) {
      for (const felt of FELTS) {
        for (const cardSize of CARD_SIZES)
          yield {
            felt,
            layout: layOut(snapshot, felt, {
              cardSize,
              leftHanded: snapshot.stock < 50,
              stockBelow: cardSize === "large",
            }),
          };
      }
    }
  }
}

test("each of the 104 cards has one place, within the felt's width", () => {
  for (const { felt, layout } of everyLayout()) {
    assert.deepEqual(
      layout.places.map(({ id }) => id).sort((a, b) => a - b),
      [...Array(104).keys()],
    );
    for (const { x, y, scale = 1 } of layout.places) {
      assert.ok(x >= 0 && x + layout.card.width * scale <= felt.width);
      assert.ok(y >= 0 && y + layout.card.height * scale <= layout.height);
    }
  }
});

test("every face-up card shows its rank, and a press there finds it", () => {
  for (const { layout } of everyLayout()) {
    layout.columns.forEach(({ places }, from) => {
      places.forEach(({ card, rank, x, y }, index) => {
        if (!card) return;
        assert.ok((places[index + 1]?.y ?? Infinity) - y >= rank);
        assert.ok(rank >= Math.min(12, layout.card.rank));
        assert.deepEqual(spotAt(layout, { x: x + 5, y: y + 5 }), {
          from,
          count: places.length - index,
        });
      });
    });
  }
});

test("on a phone a rank is at least 16 px, and each card size is visibly larger than the last", () => {
  const [small, normal, large] = CARD_SIZES.map(
    (cardSize) => layOut(opening, PHONE, { cardSize }).card,
  );
  assert.ok(small.rank >= 16);
  assert.ok(normal.rank >= small.rank * 1.15 && large.rank >= normal.rank * 1.15);
});

test("ordinary games need no scrolling, nor does the longest column on a laptop", () => {
  for (const felt of [PHONE, LAPTOP]) {
    for (const snapshot of cornerGame("a win with 1 suit").snapshots) {
      assert.ok(layOut(snapshot, felt, NORMAL).height <= felt.height + 1);
    }
  }
  assert.ok(
    layOut(cornerGame("39 open").snapshots.at(-1), LAPTOP, NORMAL).height <= LAPTOP.height + 1,
  );
  assert.ok(
    layOut(cornerGame("39 open").snapshots.at(-1), FELTS[2], NORMAL).height > FELTS[2].height,
  );
});

test("the stock, its label, the runs and the columns hide nothing of each other", () => {
  for (const {
    layout: { card, stock, label, runs, columns },
  } of everyLayout()) {
    const piles = [runs[0], ...columns].map(({ x, y, scale = 1 }) => ({
      x,
      y,
      width: card.width * scale,
      height: card.height * scale,
    }));
    const boxes = [stock, label, ...piles].map(({ x, y, width, height }) => [
      x,
      y,
      x + width,
      y + height,
    ]);
    const apart = (a, b) => a[2] <= b[0] || b[2] <= a[0] || a[3] <= b[1] || b[3] <= a[1];
    assert.ok(
      boxes.every((a, index) => boxes.slice(index + 1).every((b) => apart(a, b))),
      JSON.stringify(boxes),
    );
  }
});

test("a taller table gets taller cards, and a larger size wider ones where there is room", () => {
  const [low, tall] = [430, 640].map((height) => layOut(opening, { width: 390, height }, NORMAL));
  assert.ok(tall.card.height > low.card.height);
  const [small, normal, large] = CARD_SIZES.map(
    (cardSize) => layOut(opening, { width: 1180, height: 700 }, { cardSize }).card.width,
  );
  assert.ok(normal > small * 1.08 && large > normal * 1.08);
});

test("the columns close up to keep clear of a notice, and the cards keep their size", () => {
  const snapshot = cornerGame("a win with 1 suit").snapshots[50];
  const [open, covered] = [0, 250].map((height) =>
    layOut(snapshot, { ...LAPTOP, covered: height }, NORMAL),
  );
  const end = ({ card, columns }) =>
    Math.max(...columns.map(({ places }) => places.at(-1)?.y ?? 0)) + card.height;
  assert.deepEqual(covered.card, open.card);
  assert.ok(end(open) > LAPTOP.height - 250 && end(covered) <= LAPTOP.height - 250);
});

test("the cards above a column's group are blocked", () => {
  const [{ places }] = layOut(tableOf("9S 8H 7H"), LAPTOP, NORMAL).columns;
  assert.deepEqual(
    places.map(({ blocked }) => blocked),
    [true, false, false],
  );
});

test("a drop goes to the nearest legal column that it touches", () => {
  const layout = layOut(opening, LAPTOP, NORMAL);
  const drop = (columns, targets) =>
    dropColumn(layout, { from: 0, count: 1 }, columns * layout.pitch, targets);
  assert.equal(drop(3.3, [4]), 4);
  assert.equal(drop(3.3, [3, 4]), 3);
  assert.equal(drop(3.3, [7]), 3);
  assert.equal(drop(0.3, [1]), 0);
});
