// Chooses what is said to a screen reader alone.

import { LANGUAGE, say } from "../language.js";
import { cardName, moveParts } from "../phrases.js";
import { changesBetween } from "../rules/changes.js";

/** @param {string[]} items @param {"conjunction" | "disjunction"} type */
const list = (items, type = "conjunction") => new Intl.ListFormat(LANGUAGE, { type }).format(items);

/** A sentence may begin with a card's name. @param {(string | false | null)[]} said */
const sentences = (said) =>
  said.flatMap((text) => (text ? text[0].toUpperCase() + text.slice(1) : [])).join(" ");

/** @param {Snapshot} before @param {Snapshot} after @param {number} moves How many it took. */
function forward(before, after, moves = 1) {
  const { move, dealt, runs, turned, emptied } = changesBetween(before, after);
  return sentences([
    move && say(move.count === 1 ? "movedCard" : "movedGroup", moveParts(before, move)),
    move && moves > 1 && say("tookMoves", { count: moves }),
    dealt.length > 0 && say("dealt", { cards: list(dealt.map(cardName)) }),
    ...runs.map((suit) => say(`run.${suit}`)),
    ...turned.map(({ column, card }) =>
      say("turned", { column: column + 1, card: cardName(card) }),
    ),
    ...emptied.map((column) => say("emptied", { column: column + 1 })),
  ]);
}

/** @param {Snapshot} undone @param {Snapshot} now */
function backward(undone, now) {
  const { move, runs } = changesBetween(now, undone);
  return sentences([
    move
      ? say(move.count === 1 ? "undoneCard" : "undoneGroup", {
          ...moveParts(now, move),
          to: move.from + 1,
        })
      : say("undoneDeal"),
    runs.length > 0 && say("runsNow", { count: now.completed.length }),
  ]);
}

export const spoken = {
  /** @param {Snapshot} table @param {Group} group @param {number[]} targets */
  chosen(table, group, targets) {
    const columns = list(
      targets.map((column) => String(column + 1)),
      "disjunction",
    );
    return sentences([
      say(
        group.count === 1 ? "chosenCard" : "chosenGroup",
        moveParts(table, { ...group, to: group.from }),
      ),
      columns ? say("fits", { columns }) : say("fitsNowhere"),
    ]);
  },

  /** @param {Snapshot} table */
  overview({ columns, completed, score }) {
    const ends = columns.map(({ cards }) =>
      cards.length > 0 ? cardName(cards.at(-1)) : say("noFreeCard"),
    );
    return sentences([
      say("freeCards", { cards: list(ends) }),
      say("runsNow", { count: completed.length }),
      say("scoreNow", { count: score }),
    ]);
  },

  /**
   * @param {Game} before @param {Game} after @param {Command} [command] None if it happened elsewhere.
   * @returns {string} Empty when nothing has changed.
   */
  result(before, after, command) {
    const plies = after.ply - before.ply;
    if (after.id !== before.id)
      return say("begun", {
        suits: say("suits", { count: after.suits }),
        difficulty: say(`difficulty.${after.difficulty}`),
      });
    if (after.status !== before.status)
      return say(after.status === "paused" ? "paused" : "resumed");
    if (plies === 0 && String(after.ids) === String(before.ids)) return "";
    if (command?.do === "move" && plies > 0) return forward(before, after, plies);
    if (command?.do === "redo" && plies === 1)
      return sentences([say("redone"), forward(before, after)]);
    if (command?.do === "undo" && plies === -1) return backward(before, after);
    return after.ply === 0 ? say("restarted") : say("jumped", { count: after.ply });
  },
};
