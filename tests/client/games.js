// Positions for the client's tests. The corner games come from the real engine, so the two cannot drift.

import { play, withFacesOf } from "../../static/js/rules/position.js";
import { printedBy } from "./python.js";

export const cornerGames = printedBy("tests.client.engine_games").map((game) => ({
  ...game,
  moves: game.moves.split(" "),
}));

export const cornerGame = (words) => cornerGames.find(({ name }) => name.includes(words));

/** Face-up columns, each written as "7S 6H". The rest hold a king, which takes only a queen. */
export function tableOf(...written) {
  const piles = Array.from({ length: 10 }, (_, column) =>
    (written[column] ?? "KC").split(" ").filter(Boolean),
  );
  return {
    columns: piles.map((cards) => ({ hidden: 0, cards })),
    ids: piles.map((cards, column) => cards.map((_, index) => column + 10 * index)),
    stock: 0,
    completed: [],
    completed_ids: [],
    score: 500,
  };
}

/** A move on a table whose hidden cards are not known. */
export const afterMove = (table, move) => play(table, move, withFacesOf("??".repeat(200), table));
