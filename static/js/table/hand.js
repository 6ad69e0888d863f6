// The player's hand: choosing, carrying and putting down cards. Every way of moving ends in `#put`,
// and every refusal says why. It deals in columns and groups, so any input device can drive it.

import { say } from "../language.js";
import { cardName } from "../phrases.js";
import { STOCK_DEAL, formatMove, parseMove } from "../rules/cards.js";
import { fitsOn, groupSize, headOf, tapTarget, targetsOf } from "../rules/groups.js";
import { awaitsFaces } from "../rules/position.js";
import { dropColumn } from "./aim.js";

/** @import { planMove } from "../rules/mixed.js" */
/** @import { Table } from "./table.js" */

/**
 * @typedef {object} Dealer
 * @property {() => void} deal From the stock, perhaps after asking.
 * @property {() => boolean} ready Whether a move can be taken now.
 * @property {(...moves: string[]) => void} play
 * @property {(sentence: string) => void} say An empty one clears the last.
 */

const DOUBLE_TAP_MS = 300;

/** @param {Group} group @param {Group | null} other */
const isSame = (group, other) => group.from === other?.from && group.count === other.count;

export class Hand {
  oneTap = true;
  /** Set while a sequence of mixed suits may move in one gesture. @type {typeof planMove | null} */
  planner = null;

  /** @type {Group | null} */
  #chosen = null;
  /** Tapping the cards of a hint makes that move, not the one a tap would pick. @type {TableMove | null} */
  #hinted = null;
  #dealtAt = -Infinity;
  #position = "";
  #table;
  #dealer;

  /** @param {Table} table @param {Dealer} dealer */
  constructor(table, dealer) {
    this.#table = table;
    this.#dealer = dealer;
  }

  get chosen() {
    return this.#chosen;
  }

  get hinted() {
    return this.#hinted;
  }

  /** @param {Group} group */
  isOneMove({ from, count }) {
    return count <= groupSize(this.#table.snapshot.columns[from].cards);
  }

  /** The columns that one gesture can take the cards to. @param {Group} group */
  targets(group) {
    const { snapshot } = this.#table;
    if (this.isOneMove(group)) return targetsOf(snapshot, group);
    return [...snapshot.columns.keys()].filter((to) => this.planner?.(snapshot, { ...group, to }));
  }

  /** Lets go if the cards have moved, but not for a reply that only confirms them. @param {Game} game */
  follow(game) {
    const position = JSON.stringify([game.id, game.status, game.ids]);
    if (position !== this.#position) this.letGo();
    else if (this.#chosen) this.#markChosen(this.#chosen);
    this.#position = position;
  }

  /** @param {Group | null} spot @returns {boolean} Whether it was a one-tap move. */
  tap(spot) {
    const chosen = this.#chosen;
    const hinted = this.#hinted;
    this.letGo();
    if (!spot || !this.#dealer.ready()) return false;
    const { snapshot } = this.#table;
    if (chosen && spot.from !== chosen.from) {
      // Pressing another group that the chosen one does not fit on is a change of mind.
      const movable = this.targets(spot).length > 0;
      if (!movable || this.targets(chosen).includes(spot.from)) {
        this.#put(chosen, spot.from, true);
        return false;
      }
    }
    if (isSame(spot, chosen) || !this.#canLift(spot)) return false;

    const to = isSame(spot, hinted) ? hinted?.to : tapTarget(snapshot, spot, this.targets(spot));
    if (to === undefined)
      this.#refuse(
        spot,
        awaitsFaces(snapshot)
          ? say("targetWaits")
          : say("noTarget", { card: cardName(this.#head(spot)) }),
      );
    else if (this.oneTap) this.#put(spot, to, true);
    else this.#markChosen((this.#chosen = spot));
    return this.oneTap && to !== undefined;
  }

  /** @param {Group} group */
  pickUp(group) {
    this.letGo();
    if (this.#dealer.ready() && this.#canLift(group)) this.#markChosen((this.#chosen = group));
  }

  /** @param {Point} offset */
  carry(offset) {
    if (this.#chosen) this.#table.hold(this.#chosen, offset);
  }

  /** @param {number} dx How far sideways the group was carried. */
  drop(dx) {
    const group = this.#chosen;
    if (!group) return;
    const to = dropColumn(this.#table.layout, group, dx, this.targets(group));
    this.letGo();
    if (to !== group.from && this.#dealer.ready()) this.#put(group, to, false);
  }

  /** @param {Group} group @param {number} to */
  place(group, to) {
    this.letGo();
    if (this.#dealer.ready()) this.#put(group, to, true);
  }

  letGo() {
    this.#chosen = this.#hinted = null;
    this.#table.release();
    this.#table.mark({});
    this.#dealer.say("");
  }

  /** @param {number} time When the player asked. */
  deal(time) {
    if (time - this.#dealtAt < DOUBLE_TAP_MS || !this.#dealer.ready()) return;
    if (this.#table.snapshot.stock === 0) {
      this.#dealer.say(say("stockEmpty"));
      return;
    }
    this.#dealtAt = time;
    this.#dealer.deal();
  }

  /** Marks a move without making it. @param {string | null} move @param {boolean} [suspect] It is a bad move. */
  show(move, suspect = false) {
    this.letGo();
    if (move === STOCK_DEAL) this.#table.mark({ stock: true, suspect });
    else if (move)
      this.#table.mark({
        group: parseMove(move),
        targets: [parseMove(move).to],
        suspect,
        numbered: true,
      });
  }

  /** Marks a move, which a tap on its cards then makes. @param {string | null} move */
  suggest(move) {
    this.show(move);
    if (move && move !== STOCK_DEAL) this.#hinted = parseMove(move);
  }

  /** @param {Group} group @param {number} to @param {boolean} markLanding */
  #put(group, to, markLanding) {
    const before = this.#table.snapshot;
    const move = { ...group, to };
    if (!this.targets(group).includes(to)) {
      const reason = this.isOneMove(group)
        ? say(this.#head(group).startsWith("K") ? "kingsTarget" : "wrongTarget")
        : say("noRoom");
      this.#refuse(group, before.columns[to].cards.at(-1) === null ? say("cardWaits") : reason);
      return;
    }
    this.#dealtAt = -Infinity;
    this.#dealer.play(...(this.planner?.(before, move) ?? [move]).map(formatMove));
    const runLeft = this.#table.snapshot.completed.length > before.completed.length;
    if (markLanding && !runLeft) this.#table.mark({ landed: { from: to, count: group.count } });
  }

  /** Explains when it cannot. @param {Group} group */
  #canLift({ from, count }) {
    const { cards } = this.#table.snapshot.columns[from];
    const free = groupSize(cards);
    if (cards.at(-1) === null) this.#dealer.say(say("cardWaits"));
    if (count === 0 || free === 0) return false;
    if (count <= free || this.targets({ from, count }).length > 0) return true;
    const pressed = cards.slice(-count);
    const inOrder = pressed.slice(1).every((card, index) => fitsOn(card, pressed[index]));
    const mixed = this.planner ? say("noRoom") : say("mixedSuits");
    const reason = inOrder ? mixed : say("brokenOrder");
    this.#refuse({ from, count }, count > cards.length ? say("faceDown") : reason);
    this.#table.mark({ group: { from, count: free } });
    return false;
  }

  /** @param {Group} group @param {string} sentence */
  #refuse(group, sentence) {
    this.#table.shake(group);
    this.#dealer.say(sentence);
  }

  /** @param {Group} group */
  #markChosen(group) {
    this.#table.mark({ group, targets: this.targets(group) });
  }

  /** @param {Group} group One whose cards are known. */
  #head(group) {
    return /** @type {string} */ (headOf(this.#table.snapshot, group));
  }
}
