// Positions for the client's tests. The corner games come from the real engine, so the two cannot drift.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";

const cwd = new URL("../../", import.meta.url);
const python = existsSync(new URL(".venv/bin/python", cwd)) ? ".venv/bin/python" : "python3";

export const cornerGames = JSON.parse(
  execFileSync(python, ["-m", "tests.client.engine_games"], { cwd, maxBuffer: 2 ** 26 }),
).map((game) => ({ ...game, moves: game.moves.split(" ") }));

export const cornerGame = (words) => cornerGames.find(({ name }) => name.includes(words));

/** Face-up columns, each written as "7S 6H". The rest hold a king, which takes only a queen. */
export function tableOf(...written) {
  const piles = Array.from({ length: 10 }, (_, column) => (written[column] ?? "KC").split(" ").filter(Boolean));
  return {
    columns: piles.map((cards) => ({ hidden: 0, cards })),
    ids: piles.map((cards, column) => cards.map((_, index) => column + 10 * index)),
    stock: 0,
    completed: [],
    completed_ids: [],
    score: 500,
  };
}
