// The results under a daily's table: a list that is the same for all, and the reader's own part.

import { fetchText } from "../fetching.js";
import { at } from "../language.js";
import { part } from "../page/parts.js";
import { bindSharing } from "../sharing/share.js";

/** @import { Notices } from "../page/notices.js" */

// However many others win, one's own place is asked for at most this often.
const PLACE_EVERY_MS = 10000;
// As in game/services/dailies/board.py.
const TOP = 10;
const UNKNOWN_PLACE = "…";

/** @typedef {{html: string, won: number, voided: boolean}} Pushed */

export class Results {
  #section;
  #notices;
  #board;
  #asked = 0;
  #timer = 0;
  /** How many had won when the reader's place was last counted. */
  #won;
  /** @type {Pushed | null} */
  #pushed = null;
  /** What the server last gave for each part. @type {Map<string, string>} */
  #given = new Map();

  /** @param {HTMLElement} section @param {Notices} notices */
  constructor(section, notices) {
    this.#section = section;
    this.#notices = notices;
    this.#board = part(section, "results");
    this.#won = Number(this.#board.dataset.won);
    for (const box of this.#parts(section)) this.#given.set(box.dataset.fresh ?? "", box.innerHTML);
    bindSharing(section);
  }

  /** @param {Pushed} pushed */
  show(pushed) {
    const { html, won, voided } = pushed;
    /** @type {HTMLTableRowElement | null} */
    const own = this.#board.querySelector(".own");
    this.#pushed = pushed;
    this.#board.innerHTML = html;
    const list = this.#board.querySelector("tbody");
    const unsure = own && list && !pin(own, list) && won !== this.#won;
    this.#tellPlace();
    if (voided !== (this.#terms === "voided")) this.refresh();
    else if (unsure) this.#timer ||= setTimeout(() => this.refresh(), this.#pause(own));
  }

  /** A row that has just dropped off the list has lost its number. @param {HTMLTableRowElement} own */
  #pause(own) {
    return own.cells[0].textContent === UNKNOWN_PLACE ? 0 : PLACE_EVERY_MS;
  }

  /** The list is the one source of the reader's place. */
  #tellPlace() {
    const place = this.#board.querySelector(".own .rank")?.textContent;
    for (const told of document.querySelectorAll('[data-part="own-place"]'))
      told.textContent = place ?? told.textContent;
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#pushed = null;
    const turn = ++this.#asked;
    const wanted = () => turn === this.#asked;
    const { date, suits } = this.#board.dataset;
    const html = await fetchText(at(`/paivan-jako/${date}/${suits}/tulokset/`), {
      wanted,
      delayed: () => {},
    });
    if (html === null || !wanted()) return;
    const fresh = this.#parts(new DOMParser().parseFromString(html, "text/html"));
    for (const box of this.#parts(this.#section)) {
      const name = box.dataset.fresh ?? "";
      const next = fresh.find((each) => each.dataset.fresh === name)?.innerHTML;
      // What has not changed keeps the keyboard's focus.
      if (next === undefined || (box !== this.#board && next === this.#given.get(name))) continue;
      this.#given.set(name, next);
      box.innerHTML = next;
      bindSharing(box);
    }
    this.#won = Number(fresh.find((each) => each.dataset.won)?.dataset.won);
    this.#tellPlace();
    // A list that was pushed meanwhile may be the newer one.
    const pushed = /** @type {Pushed | null} */ (this.#pushed);
    if (pushed && pushed.won > this.#won) this.show(pushed);
    const table = /** @type {HTMLElement} */ (document.getElementById("peli"));
    table.dataset.ranking = this.#terms;
    table.dispatchEvent(new Event("terms"));
    this.#notices.set("voided", this.#terms === "voided");
    part(document, "unranked").hidden = !["late", "closed"].includes(this.#terms);
    part(document, "grace").hidden = this.#terms !== "grace";
  }

  get #terms() {
    return this.#section.querySelector("[data-terms]")?.getAttribute("data-terms") ?? "";
  }

  /** @param {ParentNode} root */
  #parts(root) {
    return [.../** @type {NodeListOf<HTMLElement>} */ (root.querySelectorAll("[data-fresh]"))];
  }
}

/**
 * Marks the reader's row on a pushed list, or adds it below.
 * @param {HTMLTableRowElement} own @param {Element} list @returns {boolean} Whether the list has it.
 */
function pin(own, list) {
  const listed = list.querySelector(`[data-result="${own.dataset.result}"]`);
  if (listed instanceof HTMLTableRowElement) {
    own.cells[0].replaceWith(listed.cells[0]);
    listed.replaceWith(own);
    return true;
  }
  const rank = /** @type {HTMLElement} */ (own.querySelector(".rank"));
  const rows = list.querySelectorAll("[data-result]").length;
  if (rows >= TOP && Number(rank.textContent) <= rows) {
    rank.textContent = UNKNOWN_PLACE;
    rank.classList.remove("first");
  }
  const expert = "beatsExpert" in own.dataset ? list.querySelector(".expert:last-child") : null;
  list.insertBefore(own, expert);
  return false;
}
