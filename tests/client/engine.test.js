import assert from "node:assert/strict";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { fetched } from "../../static/js/sync/copy.js";
import { apply } from "../../static/js/rules/engine.js";
import { printedBy } from "./python.js";
import "./text.js";

test("the engine agrees with Python's on 100,000 seeded commands", () => {
  const { compared, traces } = printedBy("tests.client.traces");
  const digest = (game) =>
    game && crc32(JSON.stringify([...compared.map((name) => game[name]), game.clock.running]));
  const met = { commands: 0, refused: 0, won: 0, given_up: 0, restarted: 0 };
  for (const [index, { start, steps }] of traces.entries()) {
    let { game } = fetched(start, "", 0, null);
    for (const [step, [word, expected]] of steps.entries()) {
      const next = apply(game, word);
      assert.equal(digest(next), expected, `trace ${index}, step ${step}: ${word}`);
      met.refused += !next;
      game = next ?? game;
    }
    met.commands += steps.length;
    met.restarted += game.restarts;
    if (game.status in met) met[game.status] += 1;
  }
  assert.ok(
    met.commands >= 100_000 && Object.values(met).every((count) => count >= 10),
    JSON.stringify(met),
  );
});
