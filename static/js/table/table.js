// Draws snapshots. Moves, deals, undo, resizing and resync all take this one path: the cards are
// given their final places at once, and CSS transitions catch up. It knows nothing of the socket.

import { extras } from "../page/on-demand.js";
import { COLUMNS, DECK_SIZE, RUNS } from "../rules/cards.js";
import { Signal } from "../signal.js";
import { CardView, transformTo } from "./card.js";
import { HeldCards } from "./held.js";
import { layOut } from "./layout.js";

/** @type {Snapshot} */
const BARE_TABLE = {
  columns: Array(COLUMNS).fill({ hidden: 0, cards: [] }),
  ids: [],
  stock: 0,
  completed: [],
  completed_ids: [],
  score: 0,
};

/** @param {Snapshot} snapshot */
const isOpening = ({ stock, columns }) =>
  stock === 50 && columns.every(({ hidden, cards }, column) => cards.length === 1 && hidden === (column < 4 ? 5 : 4));

export class Table {
  snapshot = BARE_TABLE;
  surface = document.createElement("div");
  /** After every draw. @type {Signal<Layout>} */
  laidOut = new Signal();

  #stock = this.#addSlot("stock");
  #runs = Array.from({ length: RUNS }, () => this.#addSlot("run"));
  #columns = Array.from({ length: COLUMNS }, () => this.#addSlot("column"));
  #numbers = Array.from({ length: COLUMNS }, (_, column) =>
    this.surface.appendChild(Object.assign(document.createElement("b"), { className: "column-number", textContent: column + 1, hidden: true })),
  );
  #cards = Array.from({ length: DECK_SIZE }, (_, id) => new CardView(id));
  /** @type {Marks} */
  #marks = {};
  /** @type {HeldCards | null} */
  #held = null;
  #topLayer = 0;
  #size;
  #options;

  /** @param {HTMLElement} frame Gives the table its size. @param {Options} options */
  constructor(frame, options) {
    const measure = () => ({ width: frame.offsetWidth, height: frame.offsetHeight });
    this.#options = options;
    this.#size = measure();
    this.layout = layOut(this.snapshot, this.#size, options);
    this.surface.className = "surface";
    this.surface.setAttribute("aria-hidden", "true");
    this.#stock.dataset.caption = frame.dataset.stockCaption;
    frame.append(this.surface);
    this.#refit();
    new ResizeObserver(() => {
      this.#size = measure();
      this.#refit();
    }).observe(frame, { box: "border-box" });
  }

  /** @param {Snapshot} snapshot */
  show(snapshot) {
    const before = this.snapshot;
    this.snapshot = snapshot;
    if (before === BARE_TABLE) this.surface.append(...this.#cards.map(({ element }) => element));
    if (before === BARE_TABLE || before.deal !== snapshot.deal) {
      this.#refit();
      if (isOpening(snapshot)) this.#dealOut();
    } else {
      this.#draw();
      if (snapshot.completed.length === RUNS && before.completed.length < RUNS) this.#celebrate();
    }
  }

  /** @param {Options} options */
  configure(options) {
    this.#options = options;
    this.#refit();
  }

  /** Replaces all marks. @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#drawMarks();
  }

  /** Holds a group away from its place, until `release`. @param {Group} group @param {Point} offset */
  hold(group, offset) {
    this.#held ??= new HeldCards(this.surface, this.#placesOf(group).map((place) => [this.#cards[place.id], place]));
    this.#held.moveBy(offset);
  }

  release() {
    if (!this.#held) return;
    this.#held.putDown(() => ++this.#topLayer);
    this.#held = null;
    this.#draw();
  }

  #draw() {
    const layout = (this.layout = layOut(this.snapshot, this.#size, this.#options));
    this.surface.style.height = `${layout.height}px`;
    this.#stock.dataset.deals = this.snapshot === BARE_TABLE ? "" : String(this.snapshot.stock / COLUMNS);
    let beneath = 0;
    let turn = 0;
    for (const place of layout.places) {
      const view = this.#cards[place.id];
      const arrives = view.pile !== place.pile;
      // A group moves as one. Cards from the stock and cards of a run go one after another.
      const inTurn = view.pile === "stock" || place.pile.startsWith("run");
      const wait = arrives && inTurn ? Math.min(turn++, 13) : 0;
      if (arrives) view.enter(place.pile);
      // Whatever moved last is on top of everything, so it never slides under another column.
      if (arrives || (place.index > 0 && view.layer <= beneath)) view.raise(++this.#topLayer);
      beneath = view.layer;
      view.show(place, layout.card.compact);
      view.moveTo(place, wait);
    }
    this.#drawMarks();
    this.laidOut.emit(layout);
  }

  /** Row by row, as a hand would. The cards count as being in their places all the while. */
  #dealOut() {
    const { stock, columns } = this.layout;
    const slide = this.#slideMs();
    if (!slide) return;
    const frames = [{ transform: transformTo(stock), opacity: 0, offset: 0 }, { opacity: 1, offset: 0.05 }];
    for (const { id } of columns.flatMap(({ places }) => places)) {
      this.#cards[id].fly(frames, { duration: slide * 1.4, delay: (id * slide) / 18, easing: "ease-out", fill: "backwards" });
    }
  }

  async #celebrate() {
    const slide = this.#slideMs();
    if (!slide) return;
    const { celebrate } = await extras();
    if (this.snapshot.completed.length === RUNS) celebrate(this.#cards, this.layout, this.#size, slide);
  }

  /** The style sheet has the last word on speed, since it also knows of reduced motion. */
  #slideMs() {
    return parseFloat(getComputedStyle(this.surface).getPropertyValue("--slide"));
  }

  /** A new size is not a move, so nothing slides. */
  #refit() {
    const { classList, style } = this.surface;
    classList.add("still");
    this.#draw();
    const { card, stock, runs, columns } = this.layout;
    style.setProperty("--card-width", `${card.width}px`);
    style.setProperty("--card-height", `${card.height}px`);
    style.setProperty("--rank", `${card.rank}px`);
    style.setProperty("--strip", `${card.strip}px`);
    style.setProperty("--stock-width", `${stock.width}px`);
    classList.toggle("compact", card.compact);
    const points = [stock, ...runs, ...columns];
    [this.#stock, ...this.#runs, ...this.#columns].forEach((slot, index) => {
      slot.style.transform = transformTo(points[index]);
    });
    // Reading a size makes the browser apply the new places while transitions are still off.
    this.surface.getBoundingClientRect();
    classList.remove("still");
  }

  #drawMarks() {
    const { group, landed, targets = [], stock = false, suspect = false, numbered = false } = this.#marks;
    this.surface.classList.toggle("suspect", suspect);
    const { columns, places } = this.layout;
    const ends = targets.flatMap((from) => this.#placesOf({ from, count: 1 }));
    if (stock && this.snapshot.stock) ends.push(places[this.snapshot.stock - 1]);
    const marked = { chosen: this.#placesOf(group), landed: this.#placesOf(landed), target: ends };
    for (const [name, members] of Object.entries(marked)) {
      const ids = new Set(members.map(({ id }) => id));
      this.#cards.forEach(({ element }, id) => element.classList.toggle(name, ids.has(id)));
    }
    this.#columns.forEach((slot, column) => {
      slot.classList.toggle("target", targets.includes(column) && columns[column].places.length === 0);
      const { x, y } = columns[column];
      const number = this.#numbers[column];
      number.hidden = !numbered;
      if (!numbered) return;
      number.style.transform = `translate(${x}px, ${y}px)`;
      number.classList.toggle("named", column === group?.from || targets.includes(column));
    });
  }

  /** @param {Group | null | undefined} group */
  #placesOf(group) {
    return group?.count ? this.layout.columns[group.from].places.slice(-group.count) : [];
  }

  /** @param {string} kind */
  #addSlot(kind) {
    const slot = this.surface.appendChild(document.createElement("div"));
    slot.className = `slot slot-${kind}`;
    return slot;
  }
}
