// Draws snapshots. Moves, deals, undo, resizing and resync all take this one path: the cards are
// given their final places at once, and CSS transitions catch up. It knows nothing of the socket.

import { extras } from "../page/on-demand.js";
import { COLUMNS, DECK_SIZE, RUNS } from "../rules/cards.js";
import { Signal } from "../signal.js";
import { CardView, transformTo } from "./card.js";
import { HeldCards } from "./held.js";
import { layOut } from "./layout.js";
import { Places } from "./places.js";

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
  stock === 50 &&
  columns.every(
    ({ hidden, cards }, column) => cards.length === 1 && hidden === (column < 4 ? 5 : 4),
  );

/** A page that has things beside the stock says where that goes. @param {HTMLElement} frame @returns {Room} */
function measure(frame) {
  const style = getComputedStyle(frame);
  const at = style.getPropertyValue("--stock-at").trim();
  return {
    width: frame.offsetWidth,
    height: frame.offsetHeight,
    wide: at ? at === "side" : undefined,
    text: Number(style.getPropertyValue("--text-scale")) || 1,
  };
}

export class Table {
  snapshot = BARE_TABLE;
  surface = document.createElement("div");
  /** After every draw. @type {Signal<Layout>} */
  laidOut = new Signal();

  #cards = Array.from({ length: DECK_SIZE }, (_, id) => new CardView(id));
  /** @type {Marks} */
  #marks = {};
  /** @type {HeldCards | null} */
  #held = null;
  #topLayer = 0;
  #covered = 0;
  #frame;
  #size;
  #places;
  #options;

  /** @param {HTMLElement} frame Gives the table its size. @param {Options} options */
  constructor(frame, options) {
    this.#options = options;
    this.#frame = frame;
    this.#size = measure(frame);
    this.layout = layOut(this.snapshot, this.#size, options);
    this.surface.className = "surface";
    this.surface.setAttribute("aria-hidden", "true");
    this.surface.translate = false;
    this.#places = new Places(this.surface, frame.dataset.stockName ?? "");
    frame.append(this.surface);
    this.#refit();
    new ResizeObserver(() => this.#refit()).observe(frame, { box: "border-box" });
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

  /** The columns close up to stay above something that lies over the table's foot. @param {number} height */
  keepClear(height) {
    if (height === this.#covered) return;
    this.#covered = height;
    this.#draw();
  }

  /** @param {Group} group */
  shake(group) {
    for (const { id } of this.#placesOf(group)) this.#cards[id].shake();
  }

  /** Whether the cards move at all, as the options and the system would have it. */
  get animates() {
    return this.#slideMs() > 0;
  }

  /** Replaces all marks. @param {Marks} marks */
  mark(marks) {
    this.#marks = marks;
    this.#drawMarks();
  }

  /** Holds a group away from its place, until `release`. @param {Group} group @param {Point} offset */
  hold(group, offset) {
    this.#held ??= new HeldCards(
      this.surface,
      this.#placesOf(group).map((place) => [this.#cards[place.id], place]),
    );
    this.#held.moveBy(offset);
  }

  release() {
    if (!this.#held) return;
    this.#held.putDown(() => ++this.#topLayer);
    this.#held = null;
    this.#draw();
  }

  #draw() {
    const layout = (this.layout = layOut(
      this.snapshot,
      { ...this.#size, covered: this.#covered },
      this.#options,
    ));
    this.surface.style.height = `${layout.height}px`;
    this.#places.count(this.snapshot === BARE_TABLE ? null : this.snapshot, layout);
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
    const frames = [
      { transform: transformTo(stock), opacity: 0, offset: 0 },
      { opacity: 1, offset: 0.05 },
    ];
    for (const { id } of columns.flatMap(({ places }) => places)) {
      this.#cards[id].fly(frames, {
        duration: slide * 1.4,
        delay: (id * slide) / 18,
        easing: "ease-out",
        fill: "backwards",
      });
    }
  }

  async #celebrate() {
    const slide = this.#slideMs();
    if (!slide) return;
    const { celebrate } = await extras();
    if (this.snapshot.completed.length === RUNS)
      celebrate(this.#cards, this.layout, this.#size, slide);
  }

  /** The style sheet has the last word on speed, since it also knows of reduced motion. */
  #slideMs() {
    return parseFloat(getComputedStyle(this.surface).getPropertyValue("--slide"));
  }

  /** A new size is not a move, so nothing slides. */
  #refit() {
    const { classList, style } = this.surface;
    this.#size = measure(this.#frame);
    classList.add("still");
    this.#draw();
    const { card, stock } = this.layout;
    style.setProperty("--card-width", `${card.width}px`);
    style.setProperty("--card-height", `${card.height}px`);
    style.setProperty("--rank", `${card.rank}px`);
    style.setProperty("--strip", `${card.strip}px`);
    style.setProperty("--stock-width", `${stock.width}px`);
    style.setProperty("--stock-height", `${stock.height}px`);
    classList.toggle("compact", card.compact);
    this.#places.fit(this.layout);
    // Reading a size makes the browser apply the new places while transitions are still off.
    this.surface.getBoundingClientRect();
    classList.remove("still");
  }

  #drawMarks() {
    const { group, landed, targets = [], stock = false, suspect = false } = this.#marks;
    const { places } = this.layout;
    const ends = targets.flatMap((from) => this.#placesOf({ from, count: 1 }));
    if (stock && this.snapshot.stock) ends.push(places[this.snapshot.stock - 1]);
    const moved = this.#placesOf(group);
    const [advised, doubted] = [
      { chosen: moved, target: ends, suspect: [] },
      { chosen: [], target: [], suspect: [...moved, ...ends] },
    ];
    const marked = { ...(suspect ? doubted : advised), landed: this.#placesOf(landed) };
    for (const [name, members] of Object.entries(marked)) {
      const ids = new Set(members.map(({ id }) => id));
      this.#cards.forEach(({ element }, id) => element.classList.toggle(name, ids.has(id)));
    }
    this.#places.mark(this.#marks, this.layout);
  }

  /** @param {Group | null | undefined} group */
  #placesOf(group) {
    return group?.count ? this.layout.columns[group.from].places.slice(-group.count) : [];
  }
}
