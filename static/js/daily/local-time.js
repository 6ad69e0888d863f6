// When the daily changes, by the reader's own clock. `templates/daily/local_time.html` has the words.

const HOUR_MS = 3600000;
// As GRACE in game/engine/days.py.
const GRACE_MS = 2 * HOUR_MS;
const DAY_MS = 24 * HOUR_MS;

/** What a zone's clocks show at a moment, read as if it were UTC. @param {number} moment @param {string} [timeZone] */
function wallClock(moment, timeZone) {
  const digits = "numeric";
  const format = new Intl.DateTimeFormat("en-US", {
    timeZone,
    hourCycle: "h23",
    year: digits,
    month: digits,
    day: digits,
    hour: digits,
    minute: digits,
  });
  const shown = Object.fromEntries(
    format.formatToParts(moment).map(({ type, value }) => [type, Number(value)]),
  );
  return Date.UTC(shown.year, shown.month - 1, shown.day, shown.hour, shown.minute);
}

/**
 * The times at which a day's daily gives way to the next and its list closes, or null if the reader's clock then shows what the site's does.
 * @param {{siteZone: string, now: number, day?: string}} daily Without a day, the one that it is on the site.
 * @param {string} locale
 * @param {string} [timeZone] The reader's, which is the device's own unless given.
 * @returns {Record<string, string> | null}
 */
export function localTimes({ siteZone, now, day }, locale, timeZone) {
  const midnight =
    (day ? Date.parse(day) : Math.floor(wallClock(now, siteZone) / DAY_MS) * DAY_MS) + DAY_MS;
  const corrected = (/** @type {number} */ guess) => guess + midnight - wallClock(guess, siteZone);
  // The first guess is hours off, and the clocks may change in between.
  const change = corrected(corrected(midnight));
  const closing = change + GRACE_MS;
  if (
    [change, closing].every((moment) => wallClock(moment, timeZone) === wallClock(moment, siteZone))
  )
    return null;
  const { format } = new Intl.DateTimeFormat(locale, { timeZone, timeStyle: "short" });
  return { change: format(change), closing: format(closing) };
}

// As an element of its own, it is also filled in where a script replaces a part of the page.
globalThis.customElements?.define(
  "local-time",
  class extends HTMLElement {
    connectedCallback() {
      const { lang } = document.documentElement;
      // English is read with both a 12-hour and a 24-hour clock.
      const locale = navigator.languages.find((tag) => tag.startsWith(`${lang}-`)) ?? lang;
      const times = localTimes(
        { siteZone: this.dataset.zone ?? "", now: Date.now(), day: this.dataset.day },
        locale,
      );
      if (!times) return;
      for (const time of this.querySelectorAll("time"))
        time.textContent = times[time.dataset.at ?? ""];
      this.hidden = false;
    }
  },
);
