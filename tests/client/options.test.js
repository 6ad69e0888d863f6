import assert from "node:assert/strict";
import { test } from "node:test";

import { loadOptions, validOptions } from "../../static/js/options.js";
import { duration } from "../../static/js/phrases.js";

const DEFAULTS = {
  cardSize: "normal",
  textSize: "normal",
  theme: "green",
  speed: "normal",
  back: "web",
  askToDeal: false,
  sameRank: false,
  vibration: false,
  fourColours: false,
  dimBlocked: true,
  leftHanded: false,
  stockBelow: false,
  hideClock: false,
  oneTap: true,
  mixedMoves: false,
  sound: false,
};

test("unknown options and values give way to the defaults", () => {
  const given = { cardSize: "vast", oneTap: false, colour: "red" };
  assert.deepEqual(validOptions(given), { ...DEFAULTS, oneTap: false });
});

test("without storage the defaults apply", () => {
  assert.deepEqual(loadOptions(), DEFAULTS);
});

test("a clock cannot be read as a time of day", () => {
  assert.deepEqual([0, 61_900, 3_725_000].map(duration), ["0:00", "1:01", "1:02:05"]);
});
