// What the browser keeps of puzzles, and its errand to the server: tries go up, puzzles come down.

import { fetchText } from "../fetching.js";
import { HOME } from "../language.js";
import { Signal } from "../signal.js";
import { hasShape, parsed } from "../storage.js";

const STANDING = "puzzles.1";
const TRY = "puzzle-try.1.";
const A_TRY = { puzzle: "", solution: "", misses: 0, watched: false, at: 0, owner: "", unsent: 0 };
const A_STANDING = { owner: "", level: 0, ahead: [{ id: "", cards: "", solution: [""] }] };
// A try that the server refuses may only have lacked a cookie, so it gets this many chances.
const SENDINGS = 3;
// Long enough for a day's puzzle to remember its misses.
const SENT_KEPT_MS = 2 * 24 * 3600000;
// How far an unsent try moves the level, until the server has rated it.
const STEP = 60;

/** @typedef {typeof A_TRY} Try */

/** @param {string} route */
const lengthOf = (route) => route.split(" ").length;

/** The server's date, as far as the device's clock can tell. @param {number} time */
export const dateOf = (time) =>
  new Date(time).toLocaleDateString("sv", { timeZone: "Europe/Helsinki" });

export class Progress {
  /** The server has answered, or has failed to. @type {Signal<void>} */
  changed = new Signal();
  /** Null until the server has answered or failed to. @type {boolean | null} */
  online = null;
  /** The player has deleted their data. */
  erased = false;
  /** For a form. The page that stands in offline has none of its own. */
  csrf = "";

  #store;
  #fetch;
  /** What storage could not take. @type {Map<string, string>} */
  #held = new Map();
  #errand = Promise.resolve();

  /** @param {Store} store */
  constructor(store, fetch = fetchText) {
    this.#store = store;
    this.#fetch = fetch;
  }

  /** As the server last told it. @returns {PuzzleStanding | null} */
  get standing() {
    return this.#read(STANDING, A_STANDING);
  }

  get unsent() {
    return this.#tries().filter(({ unsent }) => unsent > 0);
  }

  /** @param {string} puzzle @returns {Try | null} */
  tryAt(puzzle) {
    return this.#read(TRY + puzzle, A_TRY);
  }

  /** The untried one that is nearest to the player's level. @param {Exercise[]} spares @param {string} [shown] */
  next(spares, shown) {
    const { ahead = [], level = 0 } = this.standing ?? {};
    const steps = this.unsent.map(({ misses, watched }) => (misses || watched ? -STEP : STEP));
    const aim = steps.reduce((sum, step) => sum + step, level);
    const off = (/** @type {Exercise} */ { rating = 0 }) => Math.abs(rating - aim);
    const offered = [...[...ahead].sort((a, b) => off(a) - off(b)), ...spares];
    const others = offered.filter(({ id }) => id !== shown);
    const triedAt = (/** @type {Exercise} */ { id = "" }) => this.tryAt(id)?.at ?? 0;
    return others.sort((a, b) => triedAt(a) - triedAt(b)).at(0);
  }

  /** @param {string} puzzle @param {{missed?: boolean, watched?: boolean, solution?: string}} event */
  note(puzzle, { missed = false, watched = false, solution = "" }) {
    const kept = this.tryAt(puzzle);
    // One that was solved yesterday may be today's puzzle.
    const isPast = kept?.solution && !kept.unsent && dateOf(kept.at) !== dateOf(Date.now());
    const before = (isPast ? null : kept) ?? {
      ...A_TRY,
      puzzle,
      owner: this.standing?.owner ?? "",
    };
    // After the first solution only a shorter one is news.
    if (before.solution && !(solution && lengthOf(solution) < lengthOf(before.solution))) return;
    this.#write(TRY + puzzle, {
      ...before,
      solution,
      misses: Math.min(999, before.misses + Number(missed)),
      watched: before.watched || watched,
      at: before.solution ? before.at : Date.now(),
      unsent: SENDINGS,
    });
    return this.sync();
  }

  /** It waits for a connection for as long as the page is open. */
  sync() {
    return (this.#errand = this.#errand.then(async () => {
      if (!this.csrf) await this.#ask();
      else if (!this.unsent.length) return;
      const { unsent } = this;
      for (const each of unsent) await this.#send(each);
      if (unsent.length) await this.#ask();
    }));
  }

  async #ask() {
    const answer = parsed(await this.#request());
    this.online = Boolean(answer);
    if (answer) {
      const { csrf, erased, ...standing } = answer;
      [this.csrf, this.erased] = [csrf, erased];
      if (!erased) this.#write(STANDING, standing);
      else this.#held.set(STANDING, JSON.stringify(standing));
      for (const { puzzle, at, unsent } of this.#tries())
        if (!unsent && Math.abs(Date.now() - at) > SENT_KEPT_MS) this.#store.remove(TRY + puzzle);
    }
    this.changed.emit();
  }

  /** @param {Try} sent */
  async #send(sent) {
    if (!this.csrf) return;
    const { at, unsent, ...report } = sent;
    const form = new FormData();
    form.set("csrfmiddlewaretoken", this.csrf);
    const age = () => Math.max(0, Date.now() - at);
    // Each retry reads the form anew, and must tell how long it has waited by then.
    const stamp = () => form.set("report", JSON.stringify({ ...report, age_ms: age() }));
    stamp();
    const isTaken = (await this.#request(form, stamp)) !== null;
    // A try that has changed or been erased meanwhile is left as it is.
    if (JSON.stringify(this.tryAt(sent.puzzle)) === JSON.stringify(sent))
      this.#write(TRY + sent.puzzle, { ...sent, unsent: isTaken ? 0 : unsent - 1 });
  }

  /** @param {FormData} [form] */
  #request(form, beforeEach = () => {}) {
    const wanted = () => (beforeEach(), true);
    const delayed = () => {
      this.online = false;
      this.changed.emit();
    };
    return this.#fetch(`${HOME}pulmat/tilanne/`, { wanted, delayed }, form);
  }

  /** @returns {Try[]} The oldest first. */
  #tries() {
    const names = new Set([...this.#store.names(), ...this.#held.keys()]);
    const found = [...names].map((name) => name.startsWith(TRY) && this.#read(name, A_TRY));
    return found.filter(Boolean).sort((a, b) => a.at - b.at);
  }

  /** @param {string} name @param {object} sample */
  #read(name, sample) {
    const value = parsed(this.#held.get(name) ?? this.#store.read(name));
    return hasShape(value, sample) ? value : null;
  }

  /** @param {string} name @param {object} value */
  #write(name, value) {
    const text = JSON.stringify(value);
    if (!this.erased && this.#store.write(name, text)) this.#held.delete(name);
    else this.#held.set(name, text);
  }
}

/** For any other page, so that a puzzle solved offline need not wait for the next one. @param {Store} store */
export function sendTries(store) {
  const progress = new Progress(store);
  if (progress.unsent.length) progress.sync();
}
