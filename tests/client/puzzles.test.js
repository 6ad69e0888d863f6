import assert from "node:assert/strict";
import { test } from "node:test";

import { Attempt } from "../../static/js/puzzles/attempt.js";
import { Progress } from "../../static/js/puzzles/progress.js";
import { printedBy } from "./python.js";

const { puzzles, worked, lessons } = printedBy("tests.client.exercises");

test("every solution is solved by its last move, which shows the cards that turned", async () => {
  for (const exercise of [...puzzles, ...worked, ...Object.values(lessons).flat()]) {
    const attempt = new Attempt(exercise);
    for (const move of exercise.solution) {
      assert.equal(attempt.phase, "playing");
      await attempt.play(move);
    }
    assert.equal(attempt.phase, "solved");
    assert.ok(attempt.table.columns.every(({ cards }) => cards.every(Boolean)));
  }
});

test("a line is told at once when the composer has proved it lost, and only then", async () => {
  const seen = new Set();
  for (const exercise of puzzles) {
    const attempt = new Attempt(exercise);
    for (const [move, left] of exercise.line) {
      await attempt.play(move);
      assert.equal(attempt.phase, left ? "playing" : left === 0 ? "solved" : "missed");
      seen.add(attempt.phase);
    }
  }
  assert.equal(seen.size, 3);
});

test("an article's own mistake is a miss, and can be taken back", async () => {
  for (const exercise of worked) {
    const attempt = new Attempt(exercise);
    await attempt.play(exercise.tempting);
    assert.equal(attempt.phase, "missed");
    attempt.undo();
    assert.deepEqual([attempt.phase, attempt.table], ["playing", exercise.table]);
  }
});

function device({ full = false } = {}) {
  const items = new Map();
  const store = {
    read: (name) => items.get(name) ?? null,
    write: (name, text) => !full && Boolean(items.set(name, text)),
    remove: (name) => items.delete(name),
    names: () => [...items.keys()],
  };
  const reports = [];
  const standing = { owner: "ab", csrf: "x", level: 800, ahead: puzzles.slice(0, 20) };
  const online = async (_, __, form) =>
    form ? (reports.push(JSON.parse(form.get("report"))), "") : JSON.stringify(standing);
  const open = (connected) => new Progress(store, connected ? online : () => new Promise(() => {}));
  return { open, reports };
}

test("twenty puzzles are played offline, and a later page sends each try once", async () => {
  const { open, reports } = device();
  await open(true).sync();
  const offline = open(false);
  for (let count = 0; count < 20; count++) {
    const { id, solution } = offline.next([]);
    if (count === 0) offline.note(id, { missed: true });
    offline.note(id, { solution: solution.join(" ") });
    offline.note(id, { watched: true });
  }
  await open(true).sync();
  await open(true).sync();
  assert.equal(new Set(reports.map(({ puzzle }) => puzzle)).size, 20);
  assert.equal(reports.length, 20);
  assert.equal(reports.filter(({ misses }) => misses).length, 1);
  assert.ok(reports.every(({ watched, owner }) => !watched && owner === "ab"));
});

test("a try is sent also when storage is full", async () => {
  const { open, reports } = device({ full: true });
  await open(true).note("abc", { missed: true });
  assert.deepEqual(
    reports.map(({ puzzle, misses }) => [puzzle, misses]),
    [["abc", 1]],
  );
});
