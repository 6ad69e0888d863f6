import assert from "node:assert/strict";
import { test } from "node:test";

import { localTimes } from "../../static/js/daily/local-time.js";

const siteZone = "Europe/Helsinki";
const shown = (daily, zone, locale = "sv") => {
  const times = localTimes({ siteZone, now: 0, ...daily }, locale, zone);
  return times && `${times.change} ${times.closing}`.replace(/\s/g, " ");
};

for (const [why, day, zone, times] of [
  ["in Finland there is nothing to add", "2026-01-15", siteZone, null],
  ["nor where clocks show the same", "2026-07-15", "Europe/Athens", null],
  ["Sweden is an hour behind in winter", "2026-01-15", "Europe/Stockholm", "23:00 01:00"],
  ["and in summer", "2026-07-15", "Europe/Stockholm", "23:00 01:00"],
  ["a zone may differ by a part of an hour", "2026-01-15", "Asia/Kathmandu", "03:45 05:45"],
  ["America is not yet in summer time", "2026-03-07", "America/New_York", "17:00 19:00"],
  ["America is in summer time before Finland", "2026-03-08", "America/New_York", "18:00 20:00"],
  ["Finland's clocks go forward later that night", "2026-03-28", "UTC", "22:00 00:00"],
  ["Finland's short day", "2026-03-29", "UTC", "21:00 23:00"],
  ["Finland's clocks go back later that night", "2026-10-24", "UTC", "21:00 23:00"],
  ["Finland's long day", "2026-10-25", "UTC", "22:00 00:00"],
  ["the reader's clocks change between the two", "2026-03-26", "Asia/Jerusalem", "00:00 03:00"],
  ["a zone without summer time agrees in winter", "2026-01-15", "Africa/Johannesburg", null],
  ["and differs in summer", "2026-07-15", "Africa/Johannesburg", "23:00 01:00"],
]) {
  test(`local time: ${why}`, () => assert.equal(shown({ day }, zone), times));
}

test("without a day it is Finland's next midnight, whatever the reader's date is", () => {
  assert.equal(
    shown({ now: Date.parse("2026-03-28T21:59:59Z") }, "America/Los_Angeles"),
    "15:00 17:00",
  );
  assert.equal(
    shown({ now: Date.parse("2026-03-28T22:00:00Z") }, "America/Los_Angeles"),
    "14:00 16:00",
  );
});

test("the time is written as the reader's language and country write it", () => {
  const daily = { day: "2026-01-15" };
  assert.equal(shown(daily, "America/New_York", "fi"), "17.00 19.00");
  assert.equal(shown(daily, "America/New_York", "en-US"), "5:00 PM 7:00 PM");
  assert.equal(shown(daily, "America/New_York", "en-GB"), "17:00 19:00");
});
