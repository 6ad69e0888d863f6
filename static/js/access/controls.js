// What the keys do on the cards. Cards are always chosen first and then given a target, since a
// player who cannot see the table would not know where one tap had sent them.

import { say } from "../language.js";
import { part } from "../page/parts.js";
import { COLUMNS } from "../rules/cards.js";
import { announceResults } from "./announcer.js";
import { spoken } from "./speech.js";

/** @import { Autoplay } from "../sync/autoplay.js" */
/** @import { Session } from "../sync/session.js" */
/** @import { Hand } from "../table/hand.js" */
/** @import { Table } from "../table/table.js" */

/** @typedef {{root: HTMLElement, session: Pick<Session, "game" | "lastDone" | "advanced">, table: Table, hand: Hand, autoplay: Pick<Autoplay, "running">}} TableUi */

const STOCK = -1;
// Room for the focus ring below a column.
const RING = 12;

/**
 * @param {TableUi} ui @param {Game | null} since The game as it was before this code had loaded.
 * @returns {(key: string) => void}
 */
export function bindControls(ui, since) {
  const { root, table, hand } = ui;
  const announce = announceResults(ui, since);
  const board = part(root, "board");
  const buttons = [...board.querySelectorAll("button")];
  const current = () => buttons.findIndex(({ tabIndex }) => tabIndex === 0) - 1;
  /** The choice whose size the player has set, which is then not ours to change. @type {Group | null} */
  let sized = null;

  /** @param {number} pile */
  function goTo(pile) {
    const button = buttons[pile + 1];
    for (const other of buttons) other.tabIndex = other === button ? 0 : -1;
    button.focus();
    // Of a column too long to fit, the free end is what matters.
    const frame = part(root, "table");
    const below =
      button.getBoundingClientRect().bottom + RING - frame.getBoundingClientRect().bottom;
    if (below > 0) frame.scrollTop += below;
  }

  /** The piles as they lie on the screen, which depends on the player's handedness. */
  function leftToRight() {
    const { stock, columns } = table.layout;
    const x = (/** @type {number} */ pile) => (pile === STOCK ? stock.x : columns[pile].x);
    const piles = [...columns.keys()].sort((a, b) => x(a) - x(b));
    return x(STOCK) <= x(piles[COLUMNS / 2]) ? [STOCK, ...piles] : [...piles, STOCK];
  }

  /** @param {number} by */
  function step(by) {
    const piles = leftToRight();
    goTo(piles[(piles.indexOf(current()) + by + piles.length) % piles.length]);
  }

  /** Shortest first. @param {number} from */
  const tails = (from) =>
    table.snapshot.columns[from].cards.map((_, index) => ({ from, count: index + 1 }));
  const movable = (/** @type {number} */ from) =>
    tails(from).filter((group) => hand.targets(group).length > 0);

  /** @param {Group} group */
  function choose(group) {
    hand.pickUp(group);
    if (hand.chosen) announce(spoken.chosen(table.snapshot, group, hand.targets(group)));
  }

  /** @param {number} from */
  function lift(from) {
    const { hinted } = hand;
    const groups = movable(from);
    // A mixed sequence costs many points, so it is never the first offer.
    const offer = groups.filter((group) => hand.isOneMove(group)).at(-1) ?? groups[0];
    if (hinted?.from === from) choose((sized = { from, count: hinted.count }));
    else if (offer) choose(offer);
    else if (table.snapshot.columns[from].cards.length === 0)
      announce(say("nothingToLift", { column: from + 1 }));
    // With nowhere to go, a tap only explains.
    else hand.tap({ from, count: 1 });
  }

  /** @param {number} column */
  function press(column) {
    const { chosen } = hand;
    goTo(column);
    if (!chosen) lift(column);
    else if (chosen.from === column) cancel();
    else {
      const fits = (/** @type {Group} */ group) => hand.targets(group).includes(column);
      // A card takes only one rank, so it tells how many cards were meant.
      const group =
        chosen === sized || fits(chosen) ? chosen : (movable(chosen.from).find(fits) ?? chosen);
      hand.place(group, column);
    }
  }

  /** @param {number} by */
  function resize(by) {
    const { chosen } = hand;
    if (!chosen) {
      if (current() !== STOCK) lift(current());
      return;
    }
    const liftable = tails(chosen.from).filter(
      (group) => hand.isOneMove(group) || hand.targets(group).length > 0,
    );
    const index = liftable.findIndex(({ count }) => count === chosen.count);
    choose((sized = liftable[index + by] ?? chosen));
  }

  function cancel() {
    if (hand.chosen) announce(say("cancelled"));
    hand.letGo();
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    arrowleft: () => step(-1),
    arrowright: () => step(1),
    arrowup: () => resize(1),
    arrowdown: () => resize(-1),
    home: () => goTo(leftToRight()[0]),
    end: () => goTo(leftToRight()[COLUMNS]),
    escape: cancel,
    n: () => hand.deal(performance.now()),
    v: () => announce(spoken.overview(table.snapshot)),
  };

  // A screen reader moves the focus by itself.
  board.addEventListener("focusin", ({ target }) => {
    for (const button of buttons) button.tabIndex = button === target ? 0 : -1;
  });
  return (key) =>
    /\d/.test(key) ? press((Number(key) + COLUMNS - 1) % COLUMNS) : keys[key.toLowerCase()]?.();
}
