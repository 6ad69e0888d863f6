// Puts an attempt on the game's own table, under its hand, its keys and its screen reader's view.

import { bindBoard } from "../access/board.js";
import { loadOptions } from "../options.js";
import { applyAppearance } from "../page/appearance.js";
import { part, write } from "../page/parts.js";
import { STOCK_DEAL, hiddenId } from "../rules/cards.js";
import { Signal } from "../signal.js";
import { Hand } from "../table/hand.js";
import { followPointer } from "../table/pointer.js";
import { Table } from "../table/table.js";

/** @import { Session } from "../sync/session.js" */
/** @import { Attempt } from "./attempt.js" */

/** Goals and solutions name the columns. */
class NumberedTable extends Table {
  numbered = true;

  /** @param {Marks} marks */
  mark(marks) {
    super.mark({ ...marks, numbered: this.numbered });
  }
}

export class Felt {
  /** @type {Attempt | null} */
  attempt = null;
  /** These three are what the screen reader's view knows of a session. @type {Game | null} */
  game = null;
  /** @type {Command | undefined} */
  lastDone;
  /** @type {Session["advanced"]} */
  advanced = new Signal();

  // While it is running, the table's changes are not spoken.
  #autoplay = { running: false };
  #shown = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    const options = loadOptions();
    applyAppearance(options);
    this.table = new NumberedTable(part(root, "table"), options);
    this.hand = new Hand(this.table, {
      ready: () => this.attempt?.phase === "playing",
      play: (move) => this.attempt?.play(move),
      deal: () => this.attempt?.play(STOCK_DEAL),
      say: (sentence) => write(root, "sentence", sentence),
    });
    this.hand.oneTap = options.oneTap;
    followPointer(this.table, this.hand);
    const { table, hand } = this;
    bindBoard({ root, table, hand, session: this, autoplay: this.#autoplay });
    table.laidOut.listen((layout) => this.#markCards(layout));
    const [frame, panel] = [part(root, "table"), part(root, "panel")];
    const observer = new ResizeObserver(() => {
      const [felt, words] = [frame, panel].map((each) => each.getBoundingClientRect());
      table.keepClear(words.left < felt.right - 1 ? Math.max(0, felt.bottom - words.top) : 0);
    });
    for (const each of [frame, panel]) observer.observe(each);
  }

  /** @param {Attempt} attempt */
  open(attempt) {
    this.attempt?.close();
    this.attempt = attempt;
    this.#shown += 1;
    attempt.changed.listen((command) => this.#show(attempt, command));
    this.#show(attempt, undefined, true);
  }

  /** @param {Attempt} attempt @param {Command} [command] */
  #show({ table, route, phase }, command, isNew = false) {
    this.hand.letGo();
    // Under another name the cards are laid out anew, and do not fly over from the last table.
    this.table.show({ ...table, deal: String(this.#shown) });
    const before = this.game;
    const game = (this.game = /** @type {Game} */ ({ ...table, ply: route.length }));
    this.lastDone = command;
    this.#autoplay.running = isNew || phase === "watching" || phase === "watched";
    this.advanced.emit({ game, before, command, midway: false });
  }

  /** Those that are not on this table are put away, and the one to be dug out is marked. @param {Layout} layout */
  #markCards({ places }) {
    if (!this.attempt) return;
    const { column, table, prompt } = this.attempt.exercise;
    const sought =
      column === null || prompt ? -1 : hiddenId(column, table.columns[column].hidden - 1);
    const present = new Set(places.map(({ id }) => id));
    for (const card of /** @type {NodeListOf<HTMLElement>} */ (
      this.table.surface.querySelectorAll(".card")
    )) {
      card.hidden = !present.has(Number(card.dataset.id));
      card.classList.toggle("sought", Number(card.dataset.id) === sought);
    }
  }
}
