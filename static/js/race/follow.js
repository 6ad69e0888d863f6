// Stays in a race over reconnects, and keeps the page's lists of racers current.

import { say } from "../language.js";
import { Signal } from "../signal.js";

/** @import { Link } from "../sync/link.js" */

const RETRY_MS = 3000;

/**
 * @param {Link} link @param {string} code @param {(sentence: string) => void} refuse
 * @returns {Signal<{race: RaceReply, own: Racer | undefined}>}
 */
export function followRace(link, code, refuse) {
  /** @type {ReturnType<typeof followRace>} */
  const changed = new Signal();
  let you = 0;
  let timer = 0;

  /** @param {number} end When the race stops waiting for absent racers. */
  function countDown(end) {
    const left = end - performance.now();
    for (const time of document.querySelectorAll('[data-part="closes"]'))
      time.textContent = closing(Math.ceil(left / 1000));
    if (left > 0) timer = setTimeout(() => countDown(end), left % 1000);
  }

  /** @param {Reply} race */
  function show(race) {
    if (race.type !== "race") return;
    you = race.you ?? you;
    for (const list of document.querySelectorAll('[data-part="racers"]')) {
      list.innerHTML = race.html;
      list.querySelector(`[data-racer="${you}"]`)?.classList.add("own");
    }
    clearTimeout(timer);
    if (race.closes_in_ms !== null) countDown(performance.now() + race.closes_in_ms);
    changed.emit({ race, own: race.racers.find(({ id }) => id === you) });
  }

  function join() {
    link.send({ do: "join", race: code }, (reply) => {
      show(reply);
      if (reply.type !== "error") return;
      refuse(reply.message);
      // The race has begun without this player, filled up or expired, and its page says which.
      if (["illegal", "limit", "not_found"].includes(reply.code)) location.reload();
      else setTimeout(join, RETRY_MS);
    });
  }

  link.greeted.listen(join);
  link.pushed.listen(show);
  return changed;
}

/** @param {number} left In seconds. */
function closing(left) {
  if (left <= 0) return say("race.closesNow");
  return say(left < 60 ? "race.closesInSeconds" : "race.closesInMinutes", {
    minutes: Math.floor(left / 60),
    seconds: left % 60,
  });
}
