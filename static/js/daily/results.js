// The results under a daily's table: a list that is the same for all, and the reader's own part.

import { fetchText } from "../fetching.js";
import { at } from "../language.js";
import { part } from "../page/parts.js";
import { bindSharing } from "../sharing/share.js";

/** @import { Notices } from "../page/notices.js" */

// However many others win, one's own place is asked for at most this often.
const PLACE_EVERY_MS = 10000;

export class Results {
  #section;
  #notices;
  #board;
  #asked = 0;
  #timer = 0;
  #won = -1;
  /** What the server last gave for each part. @type {Map<string, string>} */
  #given = new Map();

  /** @param {HTMLElement} section @param {Notices} notices */
  constructor(section, notices) {
    this.#section = section;
    this.#notices = notices;
    this.#board = part(section, "results");
    for (const box of this.#parts(section)) this.#given.set(box.dataset.fresh ?? "", box.innerHTML);
    bindSharing(section);
  }

  /** @param {{html: string, won: number, voided: boolean}} pushed */
  show({ html, won, voided }) {
    const own = [".everyone", ".flawless"].map((list) => ({
      list,
      row: this.#board.querySelector(`${list} .own`),
    }));
    this.#board.innerHTML = html;
    for (const { list, row } of own)
      if (row instanceof HTMLTableRowElement) pin(row, this.#board.querySelector(`${list} tbody`));
    if (voided !== (this.#terms === "voided")) this.refresh();
    else if (own[0].row && this.#won >= 0 && won !== this.#won)
      this.#timer ||= setTimeout(() => this.refresh(), PLACE_EVERY_MS);
    this.#won = won;
  }

  async refresh() {
    clearTimeout(this.#timer);
    this.#timer = 0;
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

/** Marks the reader's row on a pushed list, or adds it below. @param {HTMLTableRowElement} own @param {Element | null} list */
function pin(own, list) {
  const listed = list?.querySelector(`[data-result="${own.dataset.result}"]`);
  if (listed instanceof HTMLTableRowElement) {
    own.cells[0].replaceWith(listed.cells[0]);
    listed.replaceWith(own);
  } else list?.append(own);
}
