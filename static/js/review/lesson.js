// One moment on the table. The player tries to find a better move, is told how it did, and can
// watch the line. The moves are played here on the faces in view, so a new card stays blank.

import { fetchText } from "../fetching.js";
import { say } from "../language.js";
import { loadOptions } from "../options.js";
import { part, write } from "../page/parts.js";
import { moveName } from "../phrases.js";
import { DECK_SIZE, STOCK_DEAL, formatMove } from "../rules/cards.js";
import { targetsOf } from "../rules/groups.js";
import { play, withFacesOf } from "../rules/position.js";
import { Hand } from "../table/hand.js";
import { followPointer } from "../table/pointer.js";
import { percent, says } from "./sentences.js";

/** @import { Viewer } from "../replay/viewer.js" */

const PACE_MS = 2200;
/** The buttons of each phase. */
const CHOICES = {
  trying: ["answer"],
  judging: ["answer"],
  missed: ["again", "answer"],
  solved: ["watch", "onward"],
  watching: ["watch", "onward"],
};

export class Lesson {
  /** @type {Moment | null} */
  moment = null;

  /** @type {keyof typeof CHOICES} */
  #phase = "trying";
  /** The moves that lead from the moment to the table in view. @type {string[]} */
  #route = [];
  #timer = 0;
  #root;
  #viewer;
  #hand;
  #shown;

  /** @param {HTMLElement} root @param {Viewer} viewer @param {(table: Snapshot, route: string[]) => void} shown */
  constructor(root, viewer, shown) {
    this.#root = root;
    this.#viewer = viewer;
    this.#shown = shown;
    this.#hand = new Hand(viewer.table, {
      ready: () => this.moment !== null && this.#phase === "trying",
      play: (move) => this.#try(move),
      deal: () => this.#try(STOCK_DEAL),
      say(sentence) {
        // The red is for the game's own move, not for the cards in the hand.
        part(root, "table").dataset.move = "played";
        if (sentence) write(root, "caption", sentence);
      },
    });
    this.#hand.oneTap = loadOptions().oneTap;
    followPointer(viewer.table, this.#hand);
    part(root, "again").addEventListener("click", () => this.moment && this.open(this.moment));
    for (const name of ["answer", "watch"])
      part(root, name).addEventListener("click", () => this.#watch());
  }

  /** @param {Moment} moment */
  open(moment) {
    const { table, played, ply, before, after } = (this.moment = moment);
    const root = this.#root;
    this.#hand.letGo();
    write(root, "title", says.title(moment));
    write(root, "fall", say("review.fall", { before: percent(before), after: percent(after) }));
    write(root, "principle", `${moment.name}.`);
    write(root, "why", moment.why);
    if (moment.mistake) {
      const frame = { ...table, move: played[0] };
      this.#enter("trying", say("review.yourTurn"));
      this.#show([], frame.move, says.caption(frame, ply, this.#viewer.plies), "suspect");
    } else {
      this.#enter("watching", "");
      this.#showStep(0);
    }
    part(root, "title").focus({ preventScroll: true });
  }

  close() {
    clearInterval(this.#timer);
    this.moment = null;
    delete this.#root.dataset.phase;
    if (part(this.#root, "lesson").contains(document.activeElement))
      part(this.#root, "ply").focus({ preventScroll: true });
    part(this.#root, "lesson").hidden = true;
    part(this.#root, "legal").replaceChildren();
  }

  /** Along the line, if one is being watched. @param {number} by */
  step(by) {
    if (!this.moment || this.#phase !== "watching") return false;
    clearInterval(this.#timer);
    this.#showStep(Math.max(0, Math.min(this.moment.line.length, this.#route.length + by)));
    return true;
  }

  /** @param {string} move */
  async #try(move) {
    const route = [...this.#route, move];
    this.#enter("judging", say("try.judging"));
    this.#show(route, null, "");
    const query = new URLSearchParams({ ply: String(this.moment?.ply), route: route.join(" ") });
    const wanted = () => this.moment !== null && this.#route === route;
    const text = await fetchText(`${this.#root.dataset.try}?${query}`, {
      wanted,
      delayed: () => write(this.#root, "says", say("review.delayed")),
    });
    if (!wanted()) return;
    const { grade, chance } = text ? JSON.parse(text) : { grade: "failed", chance: 0 };
    const phase = grade === "best" ? "solved" : grade === "on_track" ? "trying" : "missed";
    this.#enter(phase, say(`try.${grade}`, { chance: percent(chance) }), grade);
    this.#listMoves();
  }

  #watch() {
    scrollTo(0, 0);
    this.#hand.letGo();
    this.#enter("watching", "");
    this.#showStep(0);
    this.#timer = setInterval(() => {
      const next = this.#route.length + 1;
      if (next === this.moment?.line.length) clearInterval(this.#timer);
      this.#showStep(next);
    }, PACE_MS);
  }

  /** @param {number} done How many of the line's moves have been made. */
  #showStep(done) {
    const line = this.moment?.line ?? [];
    const route = line.slice(0, done).map(({ move }) => move);
    if (done === line.length) return this.#show(route, null, say("review.lineEnd"));
    const { move, reason } = line[done];
    const name = moveName(this.#tableAfter(route), move);
    this.#show(route, move, `${say("replay.next", { move: name })} ${reason}`, "advised");
  }

  /** @param {keyof typeof CHOICES} phase @param {string} sentence */
  #enter(phase, sentence, grade = "") {
    const root = this.#root;
    const hadFocus = document.activeElement?.closest(".lesson-choices, [data-part=legal]");
    clearInterval(this.#timer);
    root.dataset.phase = this.#phase = phase;
    part(root, "says").dataset.grade = grade;
    write(root, "says", sentence);
    part(root, "lesson").hidden = false;
    part(root, "fall").hidden = !this.moment?.mistake;
    part(root, "explanation").hidden = phase !== "solved" && phase !== "watching";
    for (const name of ["again", "answer", "watch", "onward"])
      part(root, name).hidden = !CHOICES[phase].includes(name);
    if (hadFocus) part(root, "title").focus({ preventScroll: true });
  }

  /** @param {string[]} route @param {string | null} move The one to mark. @param {string} caption @param {"suspect" | "advised"} [kind] */
  #show(route, move, caption, kind) {
    const table = this.#tableAfter((this.#route = route));
    this.#viewer.draw({ ...table, move }, caption, kind);
    this.#shown(table, route);
    this.#listMoves();
  }

  /** @param {string[]} route Legal moves. */
  #tableAfter(route) {
    const { table } = /** @type {Moment} */ (this.moment);
    const cards = withFacesOf("??".repeat(DECK_SIZE), table);
    return route.reduce((before, move) => play(before, move, cards) ?? before, table);
  }

  /** The way to try a move with a keyboard or a screen reader. */
  #listMoves() {
    const table = this.#viewer.table.snapshot;
    const buttons = (this.#phase === "trying" ? movesOn(table) : []).map((move) => {
      const button = document.createElement("button");
      button.textContent = moveName(table, move);
      button.addEventListener("click", () => this.#try(move));
      return button;
    });
    part(this.#root, "legal").replaceChildren(...buttons);
  }
}

/** @param {Snapshot} table */
function movesOn(table) {
  const groups = table.columns.flatMap(({ cards }, from) =>
    cards.map((_, index) => ({ from, count: index + 1 })),
  );
  const moves = groups.flatMap((group) =>
    targetsOf(table, group).map((to) => formatMove({ ...group, to })),
  );
  return table.stock ? [...moves, STOCK_DEAL] : moves;
}
