// Names the cards, moves, games and times that the scripts speak of.

import { LANGUAGE, say } from "./language.js";
import { STOCK_DEAL, parseMove, suitOf } from "./rules/cards.js";
import { headOf } from "./rules/groups.js";

/** @param {Card | undefined} card */
export const cardName = (card) =>
  card
    ? say("card", { suit: say(`suit.${suitOf(card)}`), rank: say(`rank.${card[0]}`) })
    : say("awaitedCard");

/** What a sentence about a move is filled with. @param {Snapshot} table @param {TableMove} move */
export const moveParts = (table, move) => ({
  card: cardName(headOf(table, move)),
  from: move.from + 1,
  to: move.to + 1,
  count: move.count - 1,
});

/** A move that is yet to be made on the table. @param {Snapshot} table @param {string} notation */
export const moveName = (table, notation) =>
  notation === STOCK_DEAL ? say("stockDeal") : say("move", moveParts(table, parseMove(notation)));

/** @param {Snapshot} table @param {Idea | undefined} advice @param {number} rank 0 for the best. */
export function hintSaid(table, advice, rank) {
  if (!advice) return say("noHint");
  const idea = say(`idea.${rank}`);
  const deed =
    advice.move === STOCK_DEAL
      ? say("hintDeal", { idea })
      : say("hintMove", { idea, ...moveParts(table, parseMove(advice.move)) });
  return `${deed} ${advice.reason ?? ""}`.trim();
}

/** @param {Choice} choice */
export const choiceLabel = ({ suits, difficulty }) =>
  [say("suits", { count: suits }), say(`difficulty.${difficulty}`)].join(" · ");

/** @param {Game} game */
export function gameLabel(game) {
  if (game.race) return `${say("race")} · ${choiceLabel(game)}`;
  if (!game.date) return choiceLabel(game);
  const month = /** @type {"numeric" | "short"} */ (say("month"));
  const date = new Date(game.date).toLocaleDateString(LANGUAGE, {
    day: "numeric",
    month,
    year: "numeric",
    timeZone: "UTC",
  });
  return `${say("daily", { date })} · ${say("suits", { count: game.suits })}`;
}

/** With full stops it would read as a time of day in Finnish. @param {number} ms */
export function duration(ms) {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const padded = (/** @type {number} */ part) => String(part % 60).padStart(2, "0");
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${padded(minutes)}`;
  return `${head}:${padded(seconds)}`;
}
