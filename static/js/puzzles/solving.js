// Puzzles that count: choosing the next, noting each try, and the player's rating and day.

import { LANGUAGE, at, say } from "../language.js";
import { part, write } from "../page/parts.js";
import { bindSharing } from "../sharing/share.js";
import { ERASED, storage } from "../storage.js";
import { Progress, dateOf } from "./progress.js";

/** @import { Attempt } from "./attempt.js" */
/** @import { Panel } from "./panel.js" */

// Past this many, the text to send does not show each miss.
const MOST_SQUARES = 5;

/**
 * @param {Panel} panel @param {string} asked A puzzle's name, "paivan" for the day's, or empty for any.
 * @param {{exercise?: Exercise, starters?: Exercise[]}} given
 */
export function solve(panel, asked, { exercise, starters = [] }) {
  const { root } = panel;
  const progress = new Progress(storage);
  /** @type {Exercise | undefined} */
  let shown;
  /** The rating before the shown puzzle. @type {number | null} */
  let rated = null;

  /** What was fetched on an earlier day is not today's. */
  function today() {
    const day = progress.standing?.today;
    return day && (progress.online || day.date === dateOf(Date.now())) ? day : null;
  }

  function wanted() {
    if (asked === "paivan") return exercise ?? today()?.puzzle;
    const held = [exercise, today()?.puzzle, ...(progress.standing?.ahead ?? []), ...starters];
    if (asked) return exercise ?? held.find((each) => each?.id === asked);
    return progress.next(progress.online === false ? starters : [], shown?.id);
  }

  /** @param {Exercise} [puzzle] */
  function open(puzzle) {
    if (puzzle) {
      [shown, rated] = [puzzle, progress.standing?.rating ?? null];
      let noted = "";
      panel.open(puzzle, "", (attempt) => {
        // Each move of a solution that is being watched is a change too.
        if (attempt.phase !== noted) note(attempt);
        noted = attempt.phase;
        return praise(attempt);
      });
    } else if (!shown)
      write(root, "goal", say(progress.online === null ? "puzzle.loading" : "puzzle.needsLink"));
    showStanding();
  }

  /** @param {Attempt} attempt */
  function note({ phase, route, exercise: { id = "" } }) {
    if (phase === "missed") progress.note(id, { missed: true });
    if (phase === "watching") progress.note(id, { watched: true });
    if (phase === "solved") progress.note(id, { solution: route.join(" ") });
    queueMicrotask(showStanding);
  }

  /** @param {Attempt} attempt */
  function praise({ phase, route, exercise: { id = "", solution } }) {
    if (phase !== "solved" || progress.tryAt(id)?.watched) return "";
    const [moves, shortest] = [route.length, solution.length];
    return moves > shortest ? say("puzzle.longer", { moves, shortest }) : say("puzzle.shortest");
  }

  /** The server's word, or else this browser's. */
  function dayResult() {
    const day = today();
    const own = day && progress.tryAt(day.puzzle.id ?? "");
    if (day?.result || !own?.solution || dateOf(own.at) !== day?.date) return day?.result;
    const shortest = !own.watched && own.solution.split(" ").length === day?.puzzle.solution.length;
    return { ...own, shortest };
  }

  function showStanding() {
    const { rating = null, streak = 0, mistake = null } = progress.standing ?? {};
    const [day, result] = [today(), dayResult()];
    const isDaily = day ? day.puzzle.id === shown?.id : asked === "paivan";
    write(root, "title", say(isDaily ? "puzzle.daily" : "puzzle.title"));
    const change = rating !== null && rated !== null ? rating - rated : 0;
    const signed = change ? ` (${change > 0 ? "+" : "−"}${Math.abs(change)})` : "";
    write(root, "rating", rating === null ? "" : say("puzzle.rating", { rating }) + signed);
    const waits = progress.online === false && progress.unsent.length > 0;
    const days = isDaily && day?.result ? say("puzzle.streak", { count: streak }) : "";
    write(root, "aside", waits ? say("puzzle.unsent") : days);
    part(root, "erased").hidden = !progress.erased;
    part(root, "daily").hidden = isDaily;
    part(root, "daily").dataset.done = String(Boolean(result));
    /** @type {HTMLFormElement} */
    const form = part(root, "mistake");
    form.hidden = !mistake || !progress.online;
    const fields = { ...mistake, csrfmiddlewaretoken: progress.csrf };
    for (const [name, value] of Object.entries(fields)) form[name].value = value;
    const words = isDaily && day && result ? dayText(day.date, result) : say("puzzle.share");
    const link = location.origin + at(`/pulmat/${shown?.id}/`);
    part(root, "share").dataset.share = `${words}\n${link}`;
    part(root, "share").hidden = !shown;
    write(root, "share", say(isDaily && result ? "puzzle.sendResult" : "puzzle.send"));
  }

  part(root, "next").addEventListener("click", () => {
    history.replaceState(null, "", at("/pulmat/"));
    asked = "";
    const next = wanted();
    if (!next) shown = undefined;
    open(next);
  });
  progress.changed.listen(() => {
    if (progress.erased && storage.names().length) import("../erased.js");
    if (shown) showStanding();
    else open(wanted());
  });
  storage.watch((name) => name === ERASED && location.reload());
  bindSharing(root);
  open(wanted());
  progress.sync();
}

/** It shows no card and no number of moves. @param {string} date @param {PuzzleResult} result */
function dayText(date, { misses, watched, shortest }) {
  const day = new Date(date).toLocaleDateString(LANGUAGE, { dateStyle: "medium", timeZone: "UTC" });
  const squares = "🟥".repeat(Math.min(misses, MOST_SQUARES)) + (watched ? "💡" : "") + "🟩";
  return `${say("puzzle.shareDay", { date: day })}\n${squares}${shortest ? "⭐" : ""}`;
}
